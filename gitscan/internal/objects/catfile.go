package objects

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/owners/owners/gitscan/internal/gitcmd"
)

// catFile is a `git cat-file --batch` that starts when it is first needed.
type catFile struct {
	git gitcmd.Git

	mu       sync.Mutex
	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	stderr   bytes.Buffer
}

func (c *catFile) start() error {
	cmd, err := c.git.Command("cat-file", "--batch")
	if err != nil {
		return err
	}
	c.stderr.Reset()
	cmd.Stderr = &c.stderr
	if c.requests, err = cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.cmd, c.answers = cmd, bufio.NewReader(answers)
	return nil
}

func (c *catFile) read(id ID) (Object, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cmd == nil {
		if err := c.start(); err != nil {
			return Object{}, err
		}
	}
	object, found, err := c.ask(id)
	if err != nil {
		c.stop()
		return Object{}, fmt.Errorf("git cat-file: %w: %s", err, bytes.TrimSpace(c.stderr.Bytes()))
	}
	if !found {
		return Object{}, ErrMissing
	}
	return object, nil
}

func (c *catFile) ask(id ID) (object Object, found bool, err error) {
	if _, err := fmt.Fprintln(c.requests, id); err != nil {
		return Object{}, false, err
	}
	header, err := c.answers.ReadString('\n')
	if err != nil || strings.HasSuffix(header, " missing\n") {
		return Object{}, false, err
	}
	var name, kind string
	var size int
	if _, err := fmt.Sscan(header, &name, &kind, &size); err != nil {
		return Object{}, false, err
	}
	dataAndNewline := make([]byte, size+1)
	if _, err := io.ReadFull(c.answers, dataAndNewline); err != nil {
		return Object{}, false, err
	}
	object.Data = dataAndNewline[:size]
	object.Type, err = plumbing.ParseObjectType(kind)
	return object, true, err
}

// stop ends git. Its exit status adds nothing to the answers that it gave.
func (c *catFile) stop() {
	if c.cmd != nil {
		_ = c.requests.Close()
		_, _ = io.Copy(io.Discard, c.answers)
		_ = c.cmd.Wait()
		c.cmd = nil
	}
}

func (c *catFile) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stop()
}
