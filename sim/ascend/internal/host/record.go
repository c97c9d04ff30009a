package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/cxx"
)

// testReport is what recorder/main.cpp says of one test.
type testReport struct {
	ending
	Test, File               string
	Line                     int
	Call                     *draft
	ExpectsRefusal, Finished bool

	drafts []draft
}

func (t *testReport) absorb() bool {
	if t.Call != nil {
		t.drafts, t.Call = append(t.drafts, *t.Call), nil
	}
	if t.ExpectsRefusal && len(t.drafts) > 0 {
		t.drafts[len(t.drafts)-1].Refused = true
	}
	t.ExpectsRefusal = false
	return t.ending.absorb()
}

// recordedFile is all that one test file gives. It does not depend on the host code's sources, so
// revisions share it.
type recordedFile struct {
	Drafts []draft
	Notes  []string
}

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

// recorder builds and runs tiling tests.
type recorder struct {
	*compiler
	flags, objects []string
	// tables are the contents of the CSV files that tests may read.
	tables []string
}

// newRecorder returns a [cxx.CompileError] if GoogleTest is missing.
func (c *compiler) newRecorder(ctx context.Context) (*recorder, error) {
	if err := cxx.Run(ctx, c.Compiler, c.job.Scratch, "-std=gnu++17", "-M", "-MF", os.DevNull, "-include", "gtest/gtest_prod.h", "-x", "c++", os.DevNull); err != nil {
		return nil, err
	}
	flags, err := c.precompiled(ctx, "recorder/owners_recorder.h")
	if err != nil {
		return nil, err
	}
	main, mainErr := c.object(ctx, flags, "recorder/main.cpp")
	api, apiErr := c.object(ctx, c.hostFlags, runtimeSources)
	r := &recorder{compiler: c, flags: append(flags, "-g0"), objects: []string{main, api}}
	walkErr := filepath.WalkDir(filepath.Join(c.job.Root, c.job.Dir), func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !cann.IsTilingTestData(filepath.ToSlash(file)) {
			return err
		}
		text, err := os.ReadFile(file)
		r.tables = append(r.tables, strings.TrimPrefix(file, c.job.Root), string(text))
		return err
	})
	return r, errors.Join(mainErr, apiErr, walkErr)
}

func (r *recorder) record(ctx context.Context, file string) (recorded recordedFile, err error) {
	u, err := r.preprocess(ctx, r.flags, filepath.Join(r.job.Root, file))
	if err == nil {
		// The folder makes a second revision wait for the first, and not build the same test too.
		key := cache.NewKey(slices.Concat([]string{"tiling tests", string(u.key)}, r.tables)...)
		var dir string
		if dir, err = r.job.Cache.Folder(ctx, key, func(dir string) error { return r.run(ctx, u, file, filepath.Join(dir, "calls")) }); err == nil {
			return readRecorded(filepath.Join(dir, "calls"))
		}
	}
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		first := r.explain(failure).Findings[0]
		return recordedFile{Notes: []string{fmt.Sprintf("%s gives no cases: %s:%d: %s", file, first.File, first.Line, first.Message)}}, nil
	}
	return recorded, err
}

// run builds one test file, and writes what it records to a file.
func (r *recorder) run(ctx context.Context, u unit, file, to string) error {
	dir, err := os.MkdirTemp(r.job.Scratch, "record")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// A test that calls the host code's own functions crashes there, after any call that it has recorded.
	link := []string{"-lgtest", "-pthread", "-no-pie", "-Wl,--unresolved-symbols=ignore-all", "-o", "tests"}
	if err := cxx.Run(ctx, r.Compiler, dir, slices.Concat(u.args, []string{"-x", "none"}, r.objects, link)...); err != nil {
		return err
	}
	command := proc.Command{Args: []string{filepath.Join(dir, "tests")}, Dir: filepath.Join(r.job.Root, path.Dir(file)), Home: dir}
	reports, exit, err := exchange[testReport](ctx, r.job, command, nil)
	if err != nil {
		return err
	}
	var recorded recordedFile
	if !exit.OK() {
		recorded.Notes = append(recorded.Notes, fmt.Sprintf("the program of %s %s, so its further tests give no cases", file, exit))
	}
	var lost []string
	for _, report := range reports {
		for i, d := range report.drafts {
			d.Name, d.File = report.Test, file
			if name, ok := cxx.Relative(r.job.Root, report.File); ok {
				d.File, d.Line = name, report.Line
			}
			if i > 0 {
				d.Name += fmt.Sprintf("#%d", i+1)
			}
			recorded.Drafts = append(recorded.Drafts, d)
		}
		if report.End && !report.Finished && len(report.drafts) == 0 {
			lost = append(lost, fmt.Sprintf("the test %s in %s gives no case, since it %s", report.Test, file, report.death()))
		}
	}
	recorded.Notes = append(recorded.Notes, firstFew(lost)...)
	return writeRecorded(to, recorded)
}

// firstFew keeps a file of a thousand tests from filling the report.
func firstFew(notes []string) []string {
	const shown = 3
	if len(notes) > shown+1 {
		return append(notes[:shown], fmt.Sprintf("%d further tests of that file give no case", len(notes)-shown))
	}
	return notes
}

func writeRecorded(file string, recorded recordedFile) error {
	text, err := json.Marshal(recorded)
	return errors.Join(err, os.WriteFile(file, text, 0o600))
}

func readRecorded(file string) (recorded recordedFile, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &recorded)
	}
	return recorded, err
}
