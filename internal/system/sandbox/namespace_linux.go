package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// Without Landlock, the child gets a file system of its own that holds only what it may use. Go runs
// no code between fork and exec, so this program starts again under helperName to do the mounting.
const helperName = "owners-sandbox"

// plan is the helper's first argument. The child's own arguments follow.
type plan struct {
	// Program is empty for a trial.
	Program, Dir string
	Mounts       []mount
	Links        map[string]string
	Policy       Policy
	Mark         Mark
	Seccomp      bool
	// Failures is a descriptor for the reason why the program could not be started.
	Failures int
}

func init() {
	if len(os.Args) < 2 || os.Args[0] != helperName {
		return
	}
	runtime.LockOSThread()
	var p plan
	if json.Unmarshal([]byte(os.Args[1]), &p) != nil {
		os.Exit(1)
	}
	if err := p.enter(os.Args[2:]); err != nil {
		fmt.Fprint(os.NewFile(uintptr(p.Failures), "failures"), err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (p plan) enter(args []string) error {
	syscall.CloseOnExec(p.Failures)
	carry(p.Mark)
	if err := changeRoot(p.Mounts, p.Links); err != nil {
		return fmt.Errorf("making the sandbox's file system: %w", err)
	}
	if err := (layers{namespaces: true, seccomp: p.Seccomp}).confineThread(p.Policy); err != nil || p.Program == "" {
		return err
	}
	if err := os.Chdir(p.Dir); err != nil {
		return err
	}
	return syscall.Exec(p.Program, args, os.Environ())
}

func (l layers) startInNamespaces(cmd *exec.Cmd, policy Policy, mark Mark) error {
	if cmd.Err != nil {
		return cmd.Err
	}
	p := plan{
		Program: cmd.Path, Dir: cmd.Dir, Policy: Policy{Network: policy.Network, Links: policy.Links},
		Mark: mark, Seccomp: l.seccomp, Failures: 3 + len(cmd.ExtraFiles),
	}
	if p.Dir == "" {
		p.Dir = "/"
	}
	p.Mounts, p.Links = policy.fileSystem()
	encoded, err := json.Marshal(p)
	if err != nil {
		return err
	}
	failures, failuresOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer failures.Close()
	cmd.Path, cmd.Args = "/proc/self/exe", append([]string{helperName, string(encoded)}, cmd.Args...)
	cmd.ExtraFiles = append(slices.Clip(cmd.ExtraFiles), failuresOut)
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	attr := cmd.SysProcAttr
	attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS
	if !policy.Network {
		attr.Cloneflags |= unix.CLONE_NEWNET | unix.CLONE_NEWIPC
	}
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
	if err := errors.Join(cmd.Start(), failuresOut.Close()); err != nil {
		return err
	}
	if reason, _ := io.ReadAll(failures); len(reason) > 0 {
		_ = cmd.Wait() // The reason says more than the status.
		return errors.New(string(reason))
	}
	return nil
}

// hasNamespaces tries all the steps, since some systems allow a user namespace but no mount in it.
func hasNamespaces() bool {
	trial := &exec.Cmd{}
	return layers{namespaces: true}.startInNamespaces(trial, Policy{}, 0) == nil && trial.Wait() == nil
}
