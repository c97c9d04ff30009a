package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
)

const (
	scale       = "math/scale"
	scaleTiling = scale + "/op_host/arch35/scale_tiling.cpp"
	scaleTests  = scale + "/tests/ut/op_host/test_scale_tiling.cpp"
)

// store keeps the stand-in compiled from one test to the next.
var store *cache.Cache

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "host")
	if err == nil {
		store, err = cache.Open(dir)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

// folder is a copy of the fixture's repository.
type folder string

func newFolder(t *testing.T) folder {
	t.Helper()
	testenv.CXX(t)
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata/repository")); err != nil {
		t.Fatal(err)
	}
	return folder(root)
}

func (f folder) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(string(f), name))
}

func (f folder) Files() (files []string) {
	_ = fs.WalkDir(os.DirFS(string(f)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	})
	slices.Sort(files)
	return files
}

func (f folder) edit(t *testing.T, file, old, replacement string) {
	t.Helper()
	text, err := f.ReadFile(file)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q: %v", file, old, err)
	}
	f.write(t, file, strings.Replace(string(text), old, replacement, 1))
}

func (f folder) write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(string(f), file), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// line finds the line of a file that ends in a comment.
func (f folder) line(t *testing.T, file, comment string) int {
	t.Helper()
	text, err := f.ReadFile(file)
	before, _, found := strings.Cut(string(text), "// "+comment+"\n")
	if err != nil || !found {
		t.Fatalf("%s lacks %q: %v", file, comment, err)
	}
	return 1 + strings.Count(before, "\n")
}

// build finds the operator's host code and builds it, with the fixture's opbase or without.
func (f folder) build(t *testing.T, arch string, withOpbase bool) (*Program, error) {
	t.Helper()
	isFile := func(name string) bool { return slices.Contains(f.Files(), name) }
	m, err := cann.NewReader(f, includes.New(includes.Files{IsFile: isFile, ReadFile: f.ReadFile}, nil)).Manifest(scale)
	if err != nil {
		t.Fatal(err)
	}
	job := backend.Job{Root: string(f), Dir: scale, Manifest: m, Arch: arch, Scratch: t.TempDir(), Tools: &toolchain.Tools{}, Cache: store}
	if withOpbase {
		opbase, err := filepath.Abs("testdata/opbase")
		if err != nil {
			t.Fatal(err)
		}
		job.IncludeDirs = []string{opbase}
	}
	return Build(t.Context(), job, m.Kind.(model.Operator).Host)
}

func (f folder) program(t *testing.T, arch string) *Program {
	t.Helper()
	p, err := f.build(t, arch, true)
	if err != nil {
		t.Fatalf("%+v", err)
	}
	return p
}

func operand(name string, dtype tensor.DType, shapes ...[]int) model.Operand {
	o := model.Operand{Name: name}
	for _, shape := range shapes {
		o.Tensors = append(o.Tensors, model.TensorSpec{DType: dtype, Shape: shape, Format: "ND"})
	}
	return o
}

func times(dtype tensor.DType, count int64) model.Operand {
	o := operand("times", dtype, []int{1})
	o.Tensors[0].Values = []tensor.Number{tensor.Integer(count)}
	return o
}

// scaling is a call that leaves its outputs to infershape.
func scaling(dtype tensor.DType, shape ...int) model.Call {
	return model.Call{Origin: model.FromSearch, Inputs: []model.Operand{
		operand("x", dtype, shape), times(tensor.Int64, 2), operand("state", tensor.Float32, []int{4}, []int{5}),
	}}
}

func plan(t *testing.T, p *Program, calls ...model.Call) []Plan {
	t.Helper()
	plans, err := p.Cover(t.Context(), calls...)
	if err != nil {
		t.Fatal(err)
	}
	return plans
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
