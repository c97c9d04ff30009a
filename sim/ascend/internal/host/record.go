package host

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/sim/internal/cxx"
)

// Record runs the chip's tiling tests, with a tiling function that only notes how it is called.
func (p *Program) Record(ctx context.Context) (Recording, error) {
	var recording Recording
	if len(p.chip.TilingTests) == 0 {
		return recording, nil
	}
	r, err := p.newRecorder(ctx)
	if missing, ok := errors.AsType[*cxx.CompileError](err); ok && len(missing.Errors) > 0 {
		recording.Notes = []string{"the tiling tests give no cases, because GoogleTest is not installed (on Debian: apt-get install libgtest-dev)"}
		return recording, nil
	} else if err != nil {
		return recording, err
	}
	files := make([]recordedFile, len(p.chip.TilingTests))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range p.chip.TilingTests {
		group.Go(func() (err error) {
			files[i], err = r.record(ctx, file)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return recording, err
	}
	for _, file := range files {
		recording.Notes = append(recording.Notes, file.Notes...)
		for _, d := range file.Drafts {
			p.addRecorded(&recording, d)
		}
	}
	return recording, nil
}
