// Package gitcmd runs the git program, for the few layouts that cannot be read without it.
package gitcmd

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNotInstalled means that there is no git on PATH.
var ErrNotInstalled = errors.New("reading this needs the git program, which is not on PATH")

// Git runs git in one repository.
type Git struct {
	Dir string
	// IndexFile is the index to read, if any.
	IndexFile string
}

// Command prepares git so that it neither prompts nor refreshes the index.
func (g Git) Command(args ...string) (*exec.Cmd, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, ErrNotInstalled
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = g.Dir
	// A hook inherits these, and they may describe another repository than Dir.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1")
	if g.IndexFile != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+g.IndexFile)
	}
	return cmd, nil
}

// Output returns what git prints, less the final newline.
func (g Git) Output(args ...string) (string, error) { return g.Filter("", args...) }

// Filter is Output with a standard input.
func (g Git) Filter(input string, args ...string) (string, error) {
	cmd, err := g.Command(args...)
	if err != nil {
		return "", err
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
