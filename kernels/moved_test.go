package kernels

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/base/paths"
)

const licence = "/* Copyright the authors.\n * Licensed under terms\n * that take\n * many lines. */\n// And more.\n"

func addKernel(tree mapTree, dir, source string) {
	tree[dir+"/kernel.yaml"], tree[dir+"/main.cu"] = "{target: cuda, program: main.cu}", licence+source
}

func TestWhatAMovedKernelWas(t *testing.T) {
	base, head := mapTree{}, mapTree{}
	addKernel(base, "rms_norm", "class RmsNorm;\nvoid rms_norm(RMS_NORM_ARGS);\nint broken;")
	addKernel(head, "scale", "class Scale;\nvoid scale(SCALE_ARGS);\nint rewritten;")
	addKernel(base, "old/sum", "int a;\nint b;\nint c;\nint d;")
	addKernel(head, "copy", "int a;\nint b;\nint c;\nint e;")
	addKernel(head, "new/sum", "int a;\nint b;\nint c;\nint d;")
	addKernel(base, "removed", "int unrelated;")
	addKernel(head, "added", "int fresh;")
	addKernel(base, "undeclared", "int kept;")
	head["elsewhere/kept.cu"] = "int kept;"
	selections, err := All(Find(base, Options{}), Find(head, Options{}))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, s := range selections {
		if s.Remains() && s.Base != nil {
			got[s.Name()] = s.Base.Name
		}
	}
	if diff := cmp.Diff(map[string]string{"scale": "rms_norm", "new/sum": "old/sum", "undeclared": "undeclared"}, got); diff != "" {
		t.Error(diff)
	}
}

// listedTree sorts its names once, as a real tree does.
type listedTree struct {
	mapTree
	files []string
}

func listedOnce(tree mapTree) listedTree { return listedTree{tree, tree.Files()} }

func (l listedTree) Files() []string { return l.files }

func (l listedTree) RealPath(name string) (string, error) {
	if paths.Listed(l.files, name) || len(paths.Under(l.files, name)) > 0 {
		return name, nil
	}
	return "", fs.ErrNotExist
}

// sweep makes a change that deletes every other one of many equal kernels, or moves it to a folder of another name.
func sweep(count int, move bool) (base, head listedTree, changed []string) {
	const source = "__global__ void k(int* y) {\n  *y = 1;\n}\nint main() {}\n"
	before, after, touched := mapTree{}, mapTree{}, mapTree{}
	for i := range count {
		dir := fmt.Sprintf("old/k%d", i)
		if addKernel(before, dir, source); i%2 == 0 {
			addKernel(after, dir, source)
			continue
		}
		if addKernel(touched, dir, source); move {
			addKernel(after, fmt.Sprintf("new/m%d", i), source)
			addKernel(touched, fmt.Sprintf("new/m%d", i), source)
		}
	}
	return listedOnce(before), listedOnce(after), slices.Sorted(maps.Keys(touched))
}

func TestEachOfManyEqualKernelsIsFollowed(t *testing.T) {
	base, head, changed := sweep(200, true)
	selections, err := Affected(Find(base, Options{}), Find(head, Options{}), changed)
	unpaired := slices.ContainsFunc(selections, func(s Selection) bool { return s.Base == nil || s.Head == nil })
	if err != nil || len(selections) != 100 || unpaired {
		t.Errorf("got %d selections, unpaired: %v, error: %v", len(selections), unpaired, err)
	}
}

func BenchmarkHalfOfTheKernelsGo(b *testing.B) {
	for _, how := range []string{"deleted", "moved"} {
		for _, count := range []int{1250, 5000, 20000} {
			b.Run(fmt.Sprintf("%s/%d", how, count), func(b *testing.B) {
				base, head, changed := sweep(count, how == "moved")
				for b.Loop() {
					set := Find(head, Options{})
					if selections, err := Affected(set.At(base), set, changed); err != nil || len(selections) != count/2 {
						b.Fatal(len(selections), err)
					}
				}
			})
		}
	}
}
