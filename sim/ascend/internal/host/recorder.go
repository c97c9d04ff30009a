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
	"slices"
	"strings"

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
	// Failure is the first error of a file that does not build, and BadLines are its own lines that have or lead to one.
	Failure  string
	BadLines []int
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

// maxPrunings bounds the builds of one file. A missing header takes one for itself.
const maxPrunings = 4

// record leaves out the tests that do not build, as long as the errors lie in tests.
func (r *recorder) record(ctx context.Context, file string) (recordedFile, error) {
	original := filepath.Join(r.job.Root, file)
	text, err := os.ReadFile(original)
	if err != nil {
		return recordedFile{}, err
	}
	lines, source := strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n"), original
	var lost []string
	for prunings := 0; ; prunings++ {
		recorded, err := r.recordSource(ctx, file, source)
		if err != nil || recorded.Failure == "" {
			recorded.Notes = append(firstFew(lost), recorded.Notes...)
			return recorded, err
		}
		tests, ok := prune(lines, recorded.BadLines)
		if !ok || prunings == maxPrunings {
			return recordedFile{Notes: []string{file + " gives no cases: " + recorded.Failure}}, nil
		}
		for _, test := range tests {
			lost = append(lost, fmt.Sprintf("the test %s gives no case, since it does not build; the file's first error is %s", test, recorded.Failure))
		}
		// The copy lies beside the file, and so finds the same headers.
		source = original + ".pruned"
		if err := os.WriteFile(source, fmt.Appendf(nil, "#line 1 %q\n%s", original, strings.Join(lines, "\n")), 0o600); err != nil {
			return recorded, err
		}
		defer os.Remove(source)
	}
}

func (r *recorder) recordSource(ctx context.Context, file, source string) (recordedFile, error) {
	u, err := r.preprocess(ctx, r.flags, source)
	if err != nil {
		return r.failed(file, err)
	}
	// A folder makes a second revision wait for the first, and not build the same test too.
	dir, err := r.job.Cache.Folder(ctx, cache.NewKey(slices.Concat([]string{"tiling tests", string(u.key)}, r.tables)...), func(dir string) error {
		recorded, err := r.run(ctx, u, file)
		if err != nil {
			return err
		}
		text, err := json.Marshal(recorded)
		return errors.Join(err, os.WriteFile(filepath.Join(dir, "calls"), text, 0o600))
	})
	if unfinished, ok := errors.AsType[*unfinishedError](err); ok {
		return unfinished.recordedFile, nil
	} else if err != nil {
		return recordedFile{}, err
	}
	var recorded recordedFile
	text, err := os.ReadFile(filepath.Join(dir, "calls"))
	return recorded, errors.Join(err, json.Unmarshal(text, &recorded))
}

// unfinishedError keeps out of the cache a recording that met a limit, which may be the machine's load.
type unfinishedError struct{ recordedFile }

func (*unfinishedError) Error() string { return "the tiling tests did not finish" }

// failed describes a [cxx.CompileError], and returns any other error.
func (r *recorder) failed(file string, err error) (recordedFile, error) {
	failure, ok := errors.AsType[*cxx.CompileError](err)
	if !ok {
		return recordedFile{}, err
	}
	first := r.explain(failure).Findings[0]
	recorded := recordedFile{Failure: fmt.Sprintf("%s:%d: %s", first.File, first.Line, first.Message)}
	for _, d := range failure.Errors {
		// The outermost place is in the test that uses a helper's template or macro.
		for _, at := range slices.Backward(d.Places) {
			if at.File == filepath.Join(r.job.Root, file) {
				recorded.BadLines = append(recorded.BadLines, at.Line)
				break
			}
		}
	}
	return recorded, nil
}

// run builds and runs one test file.
func (r *recorder) run(ctx context.Context, u unit, file string) (recorded recordedFile, err error) {
	dir, err := os.MkdirTemp(r.job.Scratch, "record")
	if err != nil {
		return recorded, err
	}
	defer os.RemoveAll(dir)
	// A test that calls the host code's own functions crashes there, after any call that it has recorded.
	link := []string{"-lgtest", "-pthread", "-no-pie", "-Wl,--unresolved-symbols=ignore-all", "-o", "tests"}
	if err := cxx.Run(ctx, r.Compiler, dir, slices.Concat(u.args, []string{"-x", "none"}, r.objects, link)...); err != nil {
		return r.failed(file, err)
	}
	command := proc.Command{Args: []string{filepath.Join(dir, "tests")}, Dir: filepath.Join(r.job.Root, path.Dir(file)), Home: dir}
	reports, exit, err := exchange[testReport](ctx, r.job, command, nil)
	if err != nil {
		return recorded, err
	}
	metLimit := exit.Exceeded != ""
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
		metLimit = metLimit || report.TimedOut
		if report.End && !report.Finished && len(report.drafts) == 0 {
			lost = append(lost, fmt.Sprintf("the test %s in %s gives no case, since it %s", report.Test, file, report.death()))
		}
	}
	recorded.Notes = append(recorded.Notes, firstFew(lost)...)
	if metLimit {
		return recorded, &unfinishedError{recorded}
	}
	return recorded, nil
}

// firstFew keeps a file of a thousand tests from filling the report.
func firstFew(notes []string) []string {
	const shown = 3
	if len(notes) > shown+1 {
		return append(notes[:shown], fmt.Sprintf("%d further tests of that file give no case", len(notes)-shown))
	}
	return notes
}
