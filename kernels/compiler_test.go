package kernels

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/testenv"
)

// The ways in which an include can be written. %[1]s is the path from the includer, %[2]s the one
// from the include folder.
var spellings = []string{
	`#include "%[1]s"`,
	`  #  include"./%[1]s" // why`,
	`#include <%[2]s>`,
	`#include "%[2]s"`,
	"#include \\\n  \"%[1]s\"",
	`/* first */ # /* second */ include /* third */ "%[1]s"`,
	"/* a comment\n   that ends here */ #include \"%[1]s\"",
	"#if __has_include(\"%[1]s\")\r\n#include \"%[1]s\"\r\n#endif",
	"#ifndef NEVER_SET\n#include_next <%[2]s>\n#endif",
	"#if 0\n#include \"%[1]s\"\n#endif",
	"#undef NAMED\n#define NAMED \"%[1]s\"\n#include NAMED",
	"#undef IN_LIB\n#define IN_LIB(name) <./name>\n#include IN_LIB(%[2]s)",
}

const byMacro = "#define QUOTED(name) #name\n#include QUOTED(%[1]s)"

// randomRepository has headers of the same name in several folders, so that search order matters.
func randomRepository(random *rand.Rand) (tree mapTree, kernels []string) {
	var headers []string
	for i := range 30 {
		headers = append(headers, path.Join("lib", []string{"", "a", "a/b", "c"}[i%4], fmt.Sprintf("h%d.h", i%9)))
	}
	source := func(name string) string {
		text := "#pragma once\n// " + name + "\n"
		for range random.IntN(3) {
			target, spelling := headers[random.IntN(len(headers))], spellings[random.IntN(len(spellings))]
			if random.IntN(60) == 0 {
				spelling = byMacro
			}
			relative, _ := filepath.Rel(path.Dir(name), target)
			text += strings.NewReplacer("%[1]s", relative, "%[2]s", strings.TrimPrefix(target, "lib/")).Replace(spelling) + "\n"
		}
		return text
	}
	tree = mapTree{}
	for _, name := range headers {
		tree[name] = source(name)
	}
	for i := range 5 {
		dir := fmt.Sprintf("ops/k%d", i)
		kernels = append(kernels, dir)
		tree[dir+"/kernel.yaml"] = "{target: cuda, program: main.cu, include: ../../lib}"
		tree[dir+"/main.cu"] = source(dir+"/main.cu") + source(dir+"/main.cu")
	}
	return tree, kernels
}

// dependencies asks the compiler which files below root a kernel reads.
func dependencies(t *testing.T, compiler, root, kernel string) (files []string, compiles bool) {
	t.Helper()
	command := exec.CommandContext(t.Context(), compiler, "-MM", "-w", "-x", "c++", "-I", "lib", kernel+"/main.cu")
	command.Dir = root
	rule, err := command.Output()
	for word := range strings.FieldsSeq(string(rule)) {
		if word != `\` && !strings.HasSuffix(word, ":") {
			files = append(files, path.Clean(word))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err == nil
}

func TestNoKernelThatTheCompilerSaysReadsAFileIsMissed(t *testing.T) {
	compiler := testenv.CXX(t).Path
	checked := 0
	for seed := range uint64(20) {
		tree, kernels := randomRepository(rand.New(rand.NewPCG(seed, 0)))
		root := t.TempDir()
		for name, text := range tree {
			file := filepath.Join(root, name)
			if os.MkdirAll(filepath.Dir(file), 0o750) != nil || os.WriteFile(file, []byte(text), 0o600) != nil {
				t.Fatal("cannot write", file)
			}
		}
		for _, kernel := range kernels {
			files, compiles := dependencies(t, compiler, root, kernel)
			if !compiles {
				continue
			}
			for _, file := range files {
				if checked++; affectedBy(t, tree, mapTree{file: tree[file] + "\n"})[kernel] == nil {
					t.Errorf("seed %d: %s reads %s, but was not selected", seed, kernel, file)
				}
			}
			if staged, _ := dependencies(t, compiler, stage(t, tree, kernel), kernel); !slices.Equal(staged, files) {
				t.Errorf("seed %d: in its scratch copy %s reads %v, not %v", seed, kernel, staged, files)
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d dependencies were checked", checked)
	}
}

func stage(t *testing.T, tree mapTree, kernel string) string {
	t.Helper()
	k, err := Find(tree, Options{}).Kernel(kernel)
	if err != nil {
		t.Fatal(err)
	}
	b, err := k.Bundle()
	if err != nil {
		t.Fatal(err)
	}
	root, err := b.Stage(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return root
}
