// Package demo shows the gate at work: it makes a scratch repository, changes it, and runs the real
// commands on it.
package demo

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/owners/owners/internal/system/toolchain"
)

const (
	interleave       = "index/repeat_interleave"
	interleaveHeader = interleave + "/op_kernel/repeat_interleave.h"
	scaleShift       = "math/scale_shift"
	matmul           = "math/matmul"
	retiredFile      = "index/common/legacy_copy.h"
)

const ownershipFile = `index@demo:
  committer: [index-lead]
  src:
    release:
      style:
        - ops/demo/index/repeat_interleave/
        - ops/demo/index/common/legacy_copy.h   # kept for the old chips
math@demo:
  committer: [math-lead]
  src:
    release:
      style:
        - ops/demo/math/
`

// Command runs `owners` with the given arguments, and returns its exit status.
type Command func(args ...string) int

// stage plays the scenes. After a failure it does nothing more.
type stage struct {
	*scratch
	out    io.Writer
	owners Command
	scenes int
	err    error
}

// Run plays the demo. It fails if a command does not come to the verdict that the story tells of.
func Run(ctx context.Context, out io.Writer, owners Command) error {
	var tools toolchain.Tools
	if _, err := tools.CXX(ctx); err != nil {
		return fmt.Errorf("the demo runs a kernel, but %w", err)
	}
	dir, err := os.MkdirTemp("", "owners-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := &stage{out: out, owners: owners}
	s.scratch, s.err = newScratch(dir,
		map[string]string{interleave: "repeat_interleave", scaleShift: "scale_shift", matmul: "matmul"},
		map[string]string{"classify_rule.yaml": ownershipFile, retiredFile: "#pragma once\n"})

	s.scene("A change deletes a file, and forgets its ownership entry.")
	s.do("rm "+retiredFile, func() error { return os.Remove(s.path(retiredFile)) })
	s.expect(blocked, "gate")
	s.expect(passed, "prune")
	s.expect(passed, "gate")
	s.do("git commit -a", s.commit)

	s.scene("An \"optimisation\" stops splitting a piece at the end of a tile.")
	s.edit(interleaveHeader, "Smaller(kRegisterBytes / sizeof(T), tile_ - filled_)", "Smaller(kRegisterBytes / sizeof(T), tile_)")
	s.expect(blocked, "gate")
	s.do("git restore .", s.revert)

	s.scene("A sound change gives the queues more buffers.")
	s.edit(interleaveHeader, "kBuffers = 2", "kBuffers = 4")
	s.expect(passed, "gate")
	s.do("git commit -a", s.commit)

	s.scene("Host code rounds the number of cores down. No shape in the operator's table shows the fault.")
	s.edit(scaleShift+"/op_host/scale_shift_tiling.cpp", "SetBlockDim(CeilDiv(tiling->total, tiling->perCore))", "SetBlockDim(std::max<int64_t>(tiling->total / tiling->perCore, 1))")
	s.expect(blocked, "gate")
	s.do("git restore .", s.revert)

	if _, err := tools.Clang(ctx); err != nil {
		s.scene("The CUDA scene is left out: " + err.Error())
		return s.err
	}
	s.scene("A CUDA kernel drops a barrier that seems to do nothing.")
	s.edit(matmul+"/matmul.cu", "    __syncthreads();  // The tiles may be overwritten.\n", "")
	s.expect(blocked, "gate")
	return s.err
}

// The exit statuses that a scene may expect.
const (
	passed  = 0
	blocked = 1
)

func (s *stage) scene(title string) {
	if s.scenes++; s.err == nil {
		fmt.Fprintf(s.out, "== %d. %s\n\n", s.scenes, title)
	}
}

func (s *stage) do(shown string, action func() error) {
	if s.err == nil {
		fmt.Fprintf(s.out, "$ %s\n", shown)
		s.err = action()
		fmt.Fprintln(s.out)
	}
}

func (s *stage) edit(file, old, replacement string) {
	shown := fmt.Sprintf("edit %s\n- %s", file, strings.TrimSpace(old))
	if replacement != "" {
		shown += "\n+ " + replacement
	}
	s.do(shown, func() error { return s.replace(file, old, replacement) })
}

func (s *stage) expect(want int, args ...string) {
	shown := "owners " + strings.Join(args, " ")
	s.do(shown, func() error {
		if got := s.owners(append(args, "-C", s.dir)...); got != want {
			return fmt.Errorf("the demo expected `%s` to exit with status %d, but it gave %d", shown, want, got)
		}
		return nil
	})
}
