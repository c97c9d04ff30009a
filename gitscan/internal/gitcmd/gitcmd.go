// Package gitcmd runs the git program, for what cannot be read without it.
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
	// GitDir, WorkTree and IndexFile are each left to git to find if they are empty.
	GitDir, WorkTree, IndexFile string
}

// Command prepares git so that it neither prompts nor refreshes the index.
func (g Git) Command(args ...string) (*exec.Cmd, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, ErrNotInstalled
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = g.Dir
	places := map[string]string{"GIT_DIR": g.GitDir, "GIT_WORK_TREE": g.WorkTree, "GIT_INDEX_FILE": g.IndexFile}
	// A hook inherits these, and they may describe another repository than Dir.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, isPlace := places[name]
		return isPlace
	})
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0")
	for name, value := range places {
		if value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd, nil
}

// Output returns what git prints, less the final newline.
func (g Git) Output(args ...string) (string, error) { return g.Filter("", args...) }

// Filter is Output with a standard input.
func (g Git) Filter(input string, args ...string) (string, error) {
	out, err := g.Run(input, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// Run returns every byte that git prints.
func (g Git) Run(input string, args ...string) ([]byte, error) {
	cmd, err := g.Command(args...)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %.200s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
