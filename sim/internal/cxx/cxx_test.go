package cxx_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/cxx"
)

const library = `namespace lib { struct Box {}; }
template <typename T> void Use(T value) { value.absent(); }
#define CALL(name) name##Suffix()
`

func TestErrorsPointAtTheUsersLine(t *testing.T) {
	tests := map[string]struct {
		code, file   string
		line         int
		name, header string
		class        string
	}{
		"unknown function":      {"void f() { Absent(); }", "src/k.cpp", 2, "Absent", "", ""},
		"unknown type":          {"Absent x;", "src/k.cpp", 2, "Absent", "", ""},
		"namespace member":      {"void f() { lib::Absent(); }", "src/k.cpp", 2, "Absent", "", ""},
		"namespace template":    {"lib::Absent<int> x;", "src/k.cpp", 2, "Absent", "", ""},
		"class member":          {"void f(lib::Box b) { b.Absent(); }", "src/k.cpp", 2, "Absent", "", "lib::Box"},
		"member type":           {"template <class T> using A = typename T::Absent; A<lib::Box> x;", "src/k.cpp", 2, "Absent", "", "lib::Box"},
		"missing header":        {`#include "a/b.h"`, "src/k.cpp", 2, "", "a/b.h", ""},
		"inside a template":     {"\nvoid f() { Use(1); }", "src/k.cpp", 3, "", "", ""},
		"inside a macro":        {"\n\nvoid f() { CALL(My); }", "src/k.cpp", 4, "MySuffix", "", ""},
		"through a dotted path": {`#include "../src/../own.h"`, "own.h", 1, "", "", ""},
	}
	for kind, find := range map[string]func(testing.TB) toolchain.Compiler{"default": testenv.CXX, "clang": testenv.Clang} {
		for name, test := range tests {
			t.Run(kind+"/"+name, func(t *testing.T) {
				t.Parallel()
				compiler, dir := find(t), t.TempDir()
				root := filepath.Join(dir, "root")
				source := filepath.Join(root, "src", "k.cpp")
				write(t, filepath.Join(dir, "library.h"), library)
				write(t, filepath.Join(root, "own.h"), "int x = ;\n")
				write(t, source, "#include \"library.h\"\n"+test.code+"\n")

				err := cxx.Run(t.Context(), compiler, dir, "-fsyntax-only", "-I"+dir, source)
				failure, ok := errors.AsType[*cxx.CompileError](err)
				if !ok {
					t.Fatalf("got %v, want a failure", err)
				}
				found := failure.Findings(root, "kernel.yaml")
				if len(found) != 1 || found[0].File != test.file || found[0].Line != test.line || strings.Contains(found[0].Message, dir) {
					t.Errorf("got %+v, want one finding at %s:%d", found, test.file, test.line)
				}
				if got, _ := failure.Errors[0].UnknownName(); got != test.name {
					t.Errorf("unknown name = %q, want %q, in %q", got, test.name, failure.Errors[0].Message)
				}
				if got, _ := failure.Errors[0].Class(); got != test.class {
					t.Errorf("class = %q, want %q, in %q", got, test.class, failure.Errors[0].Message)
				}
				if got, _ := failure.Errors[0].MissingHeader(); got != test.header {
					t.Errorf("missing header = %q, want %q", got, test.header)
				}
			})
		}
	}
}

func TestManyErrorsAreCapped(t *testing.T) {
	var log strings.Builder
	for _, line := range []string{"1", "1", "2", "3", "4", "5", "6", "7"} {
		log.WriteString("/r/k.cpp:" + line + ":3: error: wrong\n")
	}
	found := (&cxx.CompileError{Errors: cxx.Parse(log.String())}).Findings("/r", "kernel.yaml")
	if len(found) != 5 || found[4].Line != 5 || found[4].Detail != "Further lines with errors: 2." {
		t.Errorf("got %+v, want lines 1 to 5 and a count of the rest", found)
	}
}

func TestLinkErrorNamesTheSymbol(t *testing.T) {
	log := "/usr/bin/ld: 0.o: in function `k()':\n/r/k.cpp:7: undefined reference to `absent()'\ncollect2: error: ld returned 1 exit status\n"
	found := (&cxx.CompileError{Errors: cxx.Parse(log)}).Findings("/r", "kernel.yaml")
	if len(found) != 1 || found[0].File != "k.cpp" || found[0].Line != 7 || found[0].Message != "undefined reference to 'absent()'" {
		t.Errorf("got %+v, want the undefined reference at k.cpp:7", found)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}
