// Package api_test guards the promised names, and the direction of imports.
package api_test

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/owners/owners/internal/testkit/must"
)

const (
	module = "github.com/owners/owners/"
	record = "testdata/api.txt"
)

func load(t *testing.T) []*packages.Package {
	t.Helper()
	mode := packages.NeedName | packages.NeedFiles | packages.NeedTypes | packages.NeedImports
	loaded, err := packages.Load(&packages.Config{Context: t.Context(), Mode: mode}, module+"...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the module does not load: ", err)
	}
	for _, p := range loaded {
		for _, file := range p.GoFiles {
			// The test's result is cached until a folder that it has read changes.
			_, _ = os.ReadDir(filepath.Dir(file))
		}
	}
	return loaded
}

// layers lists the folders from the bottom up. A package imports only from its own and earlier ones.
var layers = []string{
	"finding", "internal/base", "internal/system", "gitscan", "internal/testkit", "owners", "internal/model", "internal/cann",
	"kernels", "sim", "internal/result", "internal/repo", "internal/gate", "internal/report", "internal/command", "cmd", "schemas",
}

func TestImportsRunOneWay(t *testing.T) {
	layer := func(path string) int {
		return slices.IndexFunc(layers, func(dir string) bool { return strings.HasPrefix(path+"/", module+dir+"/") })
	}
	for _, p := range load(t) {
		for imported := range p.Imports {
			if layer(p.PkgPath) < 0 || layer(imported) > layer(p.PkgPath) {
				t.Errorf("%s is in no layer, or imports %s from a later one", p.PkgPath, imported)
			}
		}
	}
}

func TestPromisedNamesRemain(t *testing.T) {
	var exported []string
	for _, p := range load(t) {
		exported = append(exported, declarations(p.Types)...)
	}
	for line := range strings.Lines(string(must.Get(os.ReadFile(record)))) {
		if line = strings.TrimSpace(line); !slices.Contains(exported, line) {
			t.Errorf("this was promised, and is gone or changed: %s", line)
		}
	}
}

// declarations lists a package's exported names, fields and methods, one a line.
func declarations(p *types.Package) []string {
	short := func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) }
	var lines []string
	add := func(name string, t types.Type, suffix string) {
		lines = append(lines, fmt.Sprintf("%s.%s %s%s", short(p), name, types.TypeString(t, short), suffix))
	}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			add(name, object.Type(), " = "+object.Val().String())
		case *types.TypeName:
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				add(name, types.NewStruct(nil, nil), "")
				for i := range fields.NumFields() {
					if field := fields.Field(i); field.Exported() {
						add(name+"."+field.Name(), field.Type(), strings.TrimRight(" "+fields.Tag(i), " "))
					}
				}
			} else {
				add(name, object.Type().Underlying(), "")
			}
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() {
					add(name+"."+method.Obj().Name(), method.Type(), "")
				}
			}
		default:
			add(name, object.Type(), "")
		}
	}
	return lines
}
