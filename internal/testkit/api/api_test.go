// Package api_test guards what the module exports, all of which is promised for good.
package api_test

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
)

const (
	module = "github.com/owners/owners/"
	record = "testdata/api.txt"
)

var update = flag.Bool("update", false, "add what is newly exported to "+record)

func TestExports(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Context: t.Context(), Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes}, module+"...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the module does not load: ", err)
	}
	var exported []string
	for _, p := range loaded {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") {
			exported = append(exported, declarations(p.Types)...)
			for _, file := range p.GoFiles {
				// The test's result is cached until a folder that it has read changes.
				_, _ = os.ReadDir(filepath.Dir(file))
			}
		}
	}
	slices.Sort(exported)
	for _, line := range exported {
		if strings.Contains(line, "internal/") {
			t.Errorf("no other module can use this, as it names an internal type: %s", line)
		}
	}

	data, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	if *update {
		// Nothing is ever taken off the record.
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, exported))))
		if err := os.WriteFile(record, []byte(strings.Join(promised, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(promised, exported); diff != "" {
		t.Errorf("restore what was promised (-); unexport what is new (+), or promise it with -update:\n%s", diff)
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
