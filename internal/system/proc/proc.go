// Package proc runs code from a merge request in a child process: in the sandbox, with few
// environment variables, with limits on time, memory and output, and with no survivors.
package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/owners/owners/internal/system/sandbox"
)

// Limits bound one child and its descendants. A zero field means no limit.
type Limits struct {
	Time time.Duration
	// Memory is the resident size in bytes.
	Memory int64
	// Output is the number of bytes on standard output and standard error together.
	Output int64
}

// Command is a child to run.
type Command struct {
	// Args starts with the program.
	Args []string
	Dir  string
	// Home is a scratch folder, which the child sees as HOME and TMPDIR.
	Home string
	// Allow is what the child may use besides the system, its own program, Home and the policy of
	// the context.
	Allow sandbox.Policy
	// PassEnv names variables to take from our environment; Env holds further NAME=VALUE pairs.
	PassEnv, Env []string
	Limits       Limits

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Files become descriptors 3 and up. Run closes them once the child has its own copies, so
	// that the reader of a pipe sees its end when the child is gone.
	Files []*os.File
}

// Limit names the limit that ended a child.
type Limit string

// The limits that a child can exceed.
const (
	TimeLimit   Limit = "time"
	MemoryLimit Limit = "memory"
	OutputLimit Limit = "output"
)

// Exit says how a child ended.
type Exit struct {
	// Code is the exit status, or -1 after a signal.
	Code int
	// Signal describes the signal that killed the child, if one did.
	Signal string
	// Exceeded is set if we killed the child.
	Exceeded Limit
	// Tail is the end of what the child printed, on both streams.
	Tail string
}

// OK reports whether the child ended by itself with status 0.
func (e Exit) OK() bool { return e.Code == 0 && e.Exceeded == "" }

// String completes a sentence that starts with the child's name.
func (e Exit) String() string {
	switch {
	case e.Exceeded != "":
		return fmt.Sprintf("exceeded its %s limit", e.Exceeded)
	case e.Signal != "":
		return "died: " + e.Signal
	default:
		return fmt.Sprintf("exited with status %d", e.Code)
	}
}

// pipeGrace is how long a descendant may hold the child's output open after the child has ended.
const pipeGrace = 200 * time.Millisecond

type exceededError Limit

func (e exceededError) Error() string { return string(e) + " limit" }

// Run runs the command and ends whatever it started. The error is for a command that could not
// start or was killed from outside, and for a cancelled context; a child's failure is in the Exit.
func Run(ctx context.Context, c Command) (Exit, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	exceed := func(limit Limit) { stop(exceededError(limit)) }

	family := newFamily()
	output := &capture{limit: c.Limits.Output, overflow: func() { exceed(OutputLimit) }}
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.ExtraFiles = c.Dir, append(environment(c), family.variable()), c.Files
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, output.tee(c.Stdout), output.tee(c.Stderr)
	cmd.WaitDelay = pipeGrace
	release, err := family.start(cmd, policy(ctx, c, cmd.Path))
	for _, file := range c.Files {
		_ = file.Close() // Only our copy of a descriptor: nothing is lost if this fails.
	}
	if err != nil {
		return Exit{}, fmt.Errorf("cannot start %s: %w", c.Args[0], err)
	}
	defer release()
	if c.Limits.Time > 0 {
		defer time.AfterFunc(c.Limits.Time, func() { exceed(TimeLimit) }).Stop()
	}
	if c.Limits.Memory > 0 {
		go family.watchMemory(limited, c.Limits.Memory, func() { exceed(MemoryLimit) })
	}
	err = cmd.Wait()
	family.kill()

	if ctx.Err() != nil {
		return Exit{}, ctx.Err()
	}
	if cmd.ProcessState == nil {
		return Exit{}, fmt.Errorf("waiting for %s: %w", c.Args[0], err)
	}
	exit := Exit{Code: cmd.ProcessState.ExitCode(), Tail: output.tail()}
	signal := signalOf(cmd.ProcessState)
	if signal != 0 {
		exit.Signal = signal.String()
	}
	if limit, ok := errors.AsType[exceededError](context.Cause(limited)); ok {
		exit.Exceeded = Limit(limit)
		return exit, nil
	}
	return exit, KilledBy(filepath.Base(c.Args[0]), signal)
}

func policy(ctx context.Context, c Command, program string) sandbox.Policy {
	own := sandbox.Policy{Read: []string{program}, Write: []string{c.Home}}
	if dir := filepath.Dir(program); filepath.Base(dir) == "bin" {
		own.Read = append(own.Read, sandbox.Installation(dir)...)
	}
	return sandbox.From(ctx).Plus(c.Allow).Plus(own)
}

// CompilerVariables tell a compiler where its own files are. Every child sees them, as it does
// PATH, since none holds a secret.
var CompilerVariables = slices.Concat([]string{"SDKROOT", "DEVELOPER_DIR"}, sandbox.SearchVariables)

func environment(c Command) []string {
	env := []string{"LC_ALL=C.UTF-8", "TZ=UTC"}
	if c.Home != "" {
		env = append(env, "HOME="+c.Home, "TMPDIR="+c.Home)
	}
	for _, names := range [][]string{{"PATH"}, CompilerVariables, c.PassEnv} {
		for _, name := range names {
			if value, ok := os.LookupEnv(name); ok {
				env = append(env, name+"="+value)
			}
		}
	}
	return append(env, c.Env...)
}
