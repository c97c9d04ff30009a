package cxx_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/cxx"
)

func TestOnlyTheInputsFaultIsACompileError(t *testing.T) {
	const sound = "int main() {}\n"
	// onUnit spares the control build, as a shortage does that only a large unit meets.
	onUnit := func(fault string) string { return `case "$*" in *-###*) ;; *unit.cpp*) ` + fault + ";; esac" }
	tests := map[string]struct {
		source, flag, fault string
		inputsFault         bool
	}{
		"syntax":              {source: "int x = ;\n", inputsFault: true},
		"undefined symbol":    {source: "void f(); int main() { f(); }\n", inputsFault: true},
		"no main":             {source: "int x;\n", inputsFault: true},
		"assembler":           {source: `int main() { asm("no_such_instruction"); }`, inputsFault: true},
		"unknown flag":        {source: sound, flag: "-fno-such-flag", inputsFault: true},
		"bad define":          {source: sound, flag: "-D1x", inputsFault: true},
		"missing library":     {source: sound, flag: "-lno_such_library"},
		"killed":              {source: sound, fault: onUnit("kill -KILL $$")},
		"silent":              {source: sound, fault: onUnit("exit 1")},
		"no memory":           {source: "#include <regex>\n" + sound, fault: onUnit("ulimit -v 60000")},
		"no room for a file":  {source: sound, fault: onUnit("ulimit -f 1")},
		"no standard library": {source: "#include <cstdio>\n" + sound, fault: `set -- -nostdinc++ "$@"`},
	}
	for kind, find := range map[string]func(testing.TB) toolchain.Compiler{"default": testenv.CXX, "clang": testenv.Clang} {
		for name, test := range tests {
			t.Run(kind+"/"+name, func(t *testing.T) {
				compiler, dir := find(t), t.TempDir()
				wrapper := filepath.Join(dir, "compiler")
				must.Do(t, os.WriteFile(wrapper, []byte("#!/bin/sh\n"+test.fault+"\nexec "+compiler.Path+` "$@"`), 0o700))
				compiler.Path = wrapper
				write(t, filepath.Join(dir, "unit.cpp"), test.source)
				args := []string{"unit.cpp", "-o", "program"}
				if test.flag != "" {
					args = append(args, test.flag)
				}
				err := cxx.Run(t.Context(), compiler, dir, args...)
				if _, blamed := errors.AsType[*cxx.CompileError](err); err == nil || blamed != test.inputsFault {
					t.Errorf("got %T: %v", err, err)
				}
			})
		}
	}
}
