package coverage

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/reach"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/cxx"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(name string) ([]byte, error) { return os.ReadFile(filepath.Join("testdata", name)) }

type program struct {
	path   string
	probes Probes
}

// buildFixture compiles each unit under a root of its own, as if the first came from the cache.
func buildFixture(t *testing.T, compiler toolchain.Compiler) program {
	t.Helper()
	ctx, scratch := t.Context(), t.TempDir()
	store, err := cache.Open(t.TempDir())
	check(t, err)
	link, err := Runtime(ctx, compiler, store)
	check(t, err)
	var built model.Coverage
	var root string
	for i, unit := range []string{"flow.cpp", "main.cpp"} {
		root = filepath.Join(t.TempDir(), "a root, 根")
		check(t, os.CopyFS(root, os.DirFS("testdata")))
		args := []string{"-std=gnu++17", "-w", "-gdwarf-4", "-g1", filepath.Join(root, unit)}
		if i == 0 {
			args = append(args, Portable(root)...)
		}
		check(t, cxx.Run(ctx, compiler, scratch, append(args, "-c", "-o", unit+".o")...))
		lines, err := Preprocess(ctx, compiler, root, scratch, args...)
		check(t, err)
		built, link = built.Merge(lines), append(link, unit+".o")
	}
	p := program{path: filepath.Join(scratch, "program")}
	check(t, cxx.Run(ctx, compiler, scratch, append(link, "-o", p.path)...))
	p.probes, err = Load(p.path, root, scratch, built)
	check(t, err)
	return p
}

func (p program) run(t *testing.T, status int, args ...string) model.Coverage {
	t.Helper()
	record := filepath.Join(t.TempDir(), "record")
	command := exec.CommandContext(t.Context(), p.path, args...)
	command.Env = p.probes.Env(record)
	if output, err := command.CombinedOutput(); command.ProcessState.ExitCode() != status {
		t.Fatalf("%v, want status %d\n%s", err, status, output)
	}
	covered, err := p.probes.Read(record)
	check(t, err)
	return covered
}

var (
	expectation = regexp.MustCompile(`/[/*] (Ran|Unknown|NotReached|NoCode|Unused|Skipped)\b`)
	states      = map[string]reach.State{
		"Ran": reach.Ran, "Unknown": reach.Unknown, "NotReached": reach.NotReached,
		"NoCode": reach.NoCode, "Unused": reach.Unused, "Skipped": reach.Skipped,
	}
)

func (p program) testStates(t *testing.T) {
	runs := reach.NewRuns(fixture)
	covered := p.run(t, 0, "plain")
	runs.Add(covered.Merge(p.run(t, 2, "refused")))
	if len(covered) != 3 {
		t.Errorf("%d files have coverage, want only the fixture's 3", len(covered))
	}
	for _, name := range []string{"shapes.h", "flow.cpp"} {
		text, err := fixture(name)
		check(t, err)
		got := map[int]reach.Line{}
		for _, line := range runs.Lines(name, cxxtext.Whole(text)) {
			got[line.Number] = line
		}
		for i, source := range strings.Split(string(text), "\n") {
			line, isCode := got[i+1]
			if want := expectation.FindStringSubmatch(source); (want != nil) != isCode || isCode && line.State != states[want[1]] {
				t.Errorf("%s:%d: %s\n\tgot %+v", name, i+1, source, line)
			}
		}
	}
}

func executed(t *testing.T, covered model.Coverage, mark string) bool {
	t.Helper()
	text, err := fixture("main.cpp")
	check(t, err)
	line := slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.Contains(line, mark) })
	return covered["main.cpp"].Executed.Has(line + 1)
}

func (p program) testFork(t *testing.T) {
	records := []string{filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")}
	parent := p.run(t, 0, append([]string{"fork"}, records...)...)
	if executed(t, parent, "first child") {
		t.Error("a child wrote in its parent's record")
	}
	for i, record := range records {
		covered, err := p.probes.Read(record)
		check(t, err)
		got := []bool{executed(t, covered, "first child"), executed(t, covered, "second child"), executed(t, covered, "how = argv")}
		if want := []bool{i == 0, i == 1, true}; !slices.Equal(got, want) {
			t.Errorf("child %d ran %v, want %v", i, got, want)
		}
	}
}

func (p program) testSignals(t *testing.T) {
	if !executed(t, p.run(t, 42, "signals"), "while blocked") {
		t.Error("a line that ran while all signals were blocked is not recorded")
	}
}

func TestCoverage(t *testing.T) {
	if !supported {
		t.Skip("this system has no line coverage")
	}
	for name, compiler := range map[string]func(testing.TB) toolchain.Compiler{"c++": testenv.CXX, "clang": testenv.Clang} {
		t.Run(name, func(t *testing.T) {
			p := buildFixture(t, compiler(t))
			t.Run("each line has the state that its comment names", p.testStates)
			t.Run("each child has its own record", p.testFork)
			t.Run("a program keeps its own use of signals", p.testSignals)
		})
	}
}
