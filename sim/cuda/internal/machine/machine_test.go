package machine

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

const (
	blocks, threads = 40, 40
	dataSize        = 4 * (2 + blocks*threads)
)

// observed is all that a user could see of a launch.
type observed struct {
	Ending   Ending
	Findings []finding.Finding
	Counters check.Counters
	Printed  string
	Data     []byte
}

var errNoKernel = errors.New("there is no kernel k")

// run launches the kernel k, with a pointer to zeros at the start of its parameters.
func run(ctx context.Context, text string, launch Launch) (observed, error) {
	module, err := ptx.Parse(text)
	if err != nil {
		return observed{}, err
	}
	device := memory.NewDevice(64 << 20)
	data, _ := device.Allocate("data", ptx.Global, dataSize)
	data.Defined = nil
	locate := func(at ptx.Position) program.Place { return program.Place{File: "k.ptx", Line: at.Line} }
	if launch.Program, err = program.New(program.Source{Module: module, Locate: locate}, device); err != nil {
		return observed{}, err
	}
	if launch.Kernel = launch.Program.Kernel("k"); launch.Kernel == nil {
		return observed{}, errNoKernel
	}
	launch.Params = make([]byte, max(launch.Kernel.ParamBytes, 8))
	memory.Store(launch.Params, 8, data.Base)
	launch.Block, launch.SharedBytes, launch.SharedLimit, launch.maxSteps = check.Dim{threads, 1, 1}, 64, MaxStaticShared, 2000
	result, err := Run(ctx, launch)
	if err != nil {
		return observed{}, err
	}
	seen := observed{result.Ending, result.Findings.List(), result.Counters, string(result.Stdout) + string(result.Stderr), data.Data}
	if seen.Ending != Completed {
		seen.Data = nil
	}
	return seen, nil
}

// onAnyCores runs a fixture on one core and on several, and requires the same of all.
func onAnyCores(t *testing.T, name string) observed {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var first observed
	for workers := 1; workers <= 9; workers++ {
		seen, err := run(t.Context(), string(text), Launch{Grid: check.Dim{blocks, 1, 1}, maxWorkers: workers})
		if err != nil {
			t.Fatal(err)
		}
		if workers == 1 {
			first = seen
		} else if diff := cmp.Diff(first, seen); diff != "" {
			t.Fatalf("%d cores differ from one:\n%s", workers, diff)
		}
	}
	return first
}

func TestAtomicsHappenInTheOrderOfBlocks(t *testing.T) {
	seen := onAnyCores(t, "ticket.ptx")
	if len(seen.Findings) > 0 {
		t.Errorf("the findings are %+v", seen.Findings)
	}
	for thread := range blocks * threads {
		if ticket := memory.Load(seen.Data[8+4*thread:], 4); ticket != uint64(thread) {
			t.Fatalf("thread %d has ticket %d", thread, ticket)
		}
	}
}

func TestARaceBetweenBlocksIsRepeatable(t *testing.T) {
	seen := onAnyCores(t, "chain.ptx")
	if f := seen.Findings; len(f) != 1 || f[0].Rule != finding.Race || f[0].Line != 8 || f[0].Related[0].Line != 10 || f[0].Count != blocks-1 {
		t.Errorf("the findings are %+v", f)
	}
	if last := memory.Load(seen.Data[4*blocks:], 4); last != blocks {
		t.Errorf("the chain ends at %d", last)
	}
}

func TestTheStepBudgetEndsALoop(t *testing.T) {
	seen := onAnyCores(t, "endless.ptx")
	want := finding.Timeout.At("k.ptx", 6, "thread (0,0,0) of block (3,0,0) is still running here after its block's budget of 2000 warp instructions")
	want.Subject = "k"
	if diff := cmp.Diff([]finding.Finding{want}, seen.Findings); diff != "" || seen.Ending != Abandoned {
		t.Errorf("the ending is %d: %s", seen.Ending, diff)
	}
}

func TestEveryKindOfInstructionRuns(t *testing.T) {
	if seen := onAnyCores(t, "tour.ptx"); seen.Ending != Completed || seen.Printed == "" {
		t.Errorf("the tour ends early: %+v", seen.Findings)
	}
}

func fixtures(tb testing.TB) []string {
	tb.Helper()
	names, _ := filepath.Glob("testdata/*.ptx")
	var texts []string
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// survive requires that PTX, however wrong, neither makes the interpreter fail nor gives a result
// that depends on the number of cores. It reports whether the kernel ran to its end.
func survive(t *testing.T, text string) (completed bool) {
	t.Helper()
	alone, err := run(t.Context(), text, Launch{Grid: check.Dim{3, 1, 1}, maxWorkers: 1})
	_, mistake := errors.AsType[*ptx.Error](err)
	if _, refused := errors.AsType[*ConfigurationError](err); mistake || refused || errors.Is(err, memory.ErrFull) || errors.Is(err, errNoKernel) {
		return false
	}
	together, otherErr := run(t.Context(), text, Launch{Grid: check.Dim{3, 1, 1}, maxWorkers: 3})
	if err := errors.Join(err, otherErr); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if !reflect.DeepEqual(alone, together) {
		t.Fatalf("three cores differ from one:\n%s\n%s", cmp.Diff(alone, together), text)
	}
	return alone.Ending == Completed
}

func FuzzRun(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { survive(t, text) })
}

var mutations = flag.Int("mutations", 2000, "how many mutants of the fixtures to run")

// TestMutantsNeverBreakTheInterpreter swaps words for others of their kind, so that far more of its
// inputs get past the parser than of the fuzzer's.
func TestMutantsNeverBreakTheInterpreter(t *testing.T) {
	texts, random := fixtures(t), rand.New(rand.NewPCG(3, 4))
	pool := strings.Join(texts, "") + " .f16x2 .s8 .u16 .f64 .pred .v4 .local .arrive 0 7 1000000 4294967295"
	kinds := []*regexp.Regexp{
		regexp.MustCompile(`%[a-z]\w*`), regexp.MustCompile(`\b\d+\b`), regexp.MustCompile(`\.[bsuf]\d+\w*|\.pred`),
		regexp.MustCompile(`\.[a-z]\w+`), regexp.MustCompile(`\b[a-z]{3,}\b`), regexp.MustCompile(`(?m)^  [a-z@{].*$`),
	}
	words := make([][]string, len(kinds))
	for i, kind := range kinds {
		words[i] = kind.FindAllString(pool, -1)
	}
	var completed int
	for range *mutations {
		original := texts[random.IntN(len(texts))]
		text := original
		for range 1 + random.IntN(4) {
			kind := random.IntN(len(kinds))
			if places := kinds[kind].FindAllStringIndex(text, -1); len(places) > 0 {
				at := places[random.IntN(len(places))]
				text = text[:at[0]] + words[kind][random.IntN(len(words[kind]))] + text[at[1]:]
			}
		}
		if survive(t, text) && withoutComments(text) != withoutComments(original) {
			completed++
		}
	}
	// A mutant that is refused, or that differs only in a comment, tests nothing in the interpreter.
	if completed < *mutations/10 {
		t.Errorf("only %d of %d mutants differ from their fixture and ran to their end", completed, *mutations)
	}
}

var commentPattern = regexp.MustCompile(`//.*`)

func withoutComments(text string) string { return commentPattern.ReplaceAllString(text, "") }
