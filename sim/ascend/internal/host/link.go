package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// linker gathers the objects of a host program.
type linker struct {
	*compiler
	objects []string
	symbols symbols
	built   model.Coverage
	// libraries are the units that have not been tried yet, and texts their sources.
	libraries []string
	texts     map[string]string
	unbuilt   map[string]*backend.RefusalError
}

// executable is a linked host program.
type executable struct {
	path  string
	built model.Coverage
	// undefined holds the functions that no source defines, and whether the operator itself should have.
	undefined map[string]bool
	// unbuilt holds, for some of those, the gap in the library that seems to define it.
	unbuilt map[string]*backend.RefusalError
}

// link compiles the chip's sources, and of its libraries and opbase's only those that they need.
func (c *compiler) link(ctx context.Context, chip model.HostChip) (executable, error) {
	l := linker{
		compiler: c, symbols: symbols{map[symbol]bool{}, map[symbol]bool{}},
		libraries: slices.Concat(c.inRoot(chip.Libraries), c.opbase.Sources), texts: map[string]string{},
		unbuilt: map[string]*backend.RefusalError{},
	}
	objects, errs := c.compileAll(ctx, c.inRoot(append(slices.Clone(chip.Sources), c.code.Definition)))
	if err := mergeRefusals(errs); err != nil {
		return executable{}, err
	}
	for _, pattern := range []string{runtimeSources, "planner.cpp"} {
		file, err := c.object(ctx, c.hostFlags, pattern)
		if err != nil {
			return executable{}, err
		}
		objects = append(objects, object{file: file})
	}
	for _, o := range objects {
		if err := l.add(o, nil); err != nil {
			return executable{}, err
		}
	}
	if err := l.addLibraries(ctx); err != nil {
		return executable{}, err
	}
	return l.finish(ctx)
}

// add takes an object. If some symbols are wanted, it must define one of them.
func (l *linker) add(o object, wanted []symbol) error {
	own, err := readSymbols(o.file)
	if err == nil && (wanted == nil || slices.ContainsFunc(wanted, func(s symbol) bool { return own.defined[s] })) {
		l.objects, l.built = append(l.objects, o.file), l.built.Merge(o.built)
		l.symbols.add(own)
	}
	return err
}

func (l *linker) addLibraries(ctx context.Context) error {
	for {
		missing := l.symbols.missing()
		wanted := map[string][]symbol{}
		for _, name := range missing {
			if source := l.likeliestLibrary(name); source != "" && l.unbuilt[name.String()] == nil {
				wanted[source] = append(wanted[source], name)
			}
		}
		sources := slices.DeleteFunc(slices.Clone(l.libraries), func(source string) bool { return wanted[source] == nil })
		if len(sources) == 0 {
			return nil
		}
		l.libraries = slices.DeleteFunc(l.libraries, func(source string) bool { return slices.Contains(sources, source) })
		objects, errs := l.compileAll(ctx, sources)
		for i, err := range errs {
			// What a library that we cannot build would define is unsupported only if a call reaches it.
			if err == nil {
				err = l.add(objects[i], missing)
			} else if refusal, ok := errors.AsType[*backend.RefusalError](err); ok && len(refusal.Missing) > 0 {
				for _, name := range wanted[sources[i]] {
					l.unbuilt[name.String()] = refusal
				}
				continue
			}
			if err != nil {
				return err
			}
		}
	}
}

// likeliestLibrary guesses from the text which untried library defines a symbol.
func (l *linker) likeliestLibrary(s symbol) string {
	parts, _ := s.parts()
	name, scoped := regexp.QuoteMeta(s.name()), parts[max(0, len(parts)-2):]
	patterns := []string{
		regexp.QuoteMeta(strings.Join(scoped, "::")) + `\s*\([^;]*\{`,
		`(?m)^(\w[^(=\n]*[ *&])?` + name + `(::|\s*\([^;]*\{|\s*[={[])`,
	}
	for i, pattern := range patterns {
		defines := regexp.MustCompile(pattern)
		for _, source := range l.libraries {
			// A function of the same name in another namespace is not the one.
			if text := l.text(source); strings.Contains(text, s.name()) && (i == 0 || mayOpen(text, scoped[0], s.name())) && defines.MatchString(text) {
				return source
			}
		}
	}
	return ""
}

// mayOpen is false for a source that neither names a scope nor defines members of a class in it.
func mayOpen(text, scope, name string) bool {
	return strings.Contains(text, scope) || strings.Contains(text, name+"::")
}

func (l *linker) text(file string) string {
	if _, read := l.texts[file]; !read {
		text, _ := os.ReadFile(file) // A file that cannot be read defines nothing.
		l.texts[file] = string(text)
	}
	return l.texts[file]
}

// finish links. The vendor's library is loaded with functions left undefined, so here too such a
// function matters only to a call that reaches it.
func (l *linker) finish(ctx context.Context) (executable, error) {
	program := executable{built: l.built, undefined: map[string]bool{}, unbuilt: l.unbuilt}
	stubs := []byte("namespace owners::host { void Lacks(const char*); }\n")
	for _, name := range l.symbols.missing() {
		if refusal := l.unbuilt[name.String()]; refusal != nil && !name.isFunction() {
			return program, refusal
		} else if !name.isFunction() {
			return program, l.lacks(l.code.Definition, 0, name.String(), l.undefinedMessage(name.String()))
		}
		program.undefined[name.String()] = l.isOwn(name)
		stubs = fmt.Appendf(stubs, "extern \"C\" void %s() { owners::host::Lacks(%q); }\n", string(name), name)
	}
	probes, err := coverage.Runtime(ctx, l.Compiler, l.job.Cache)
	if err != nil {
		return program, err
	}
	// Libraries for two chips may define one function, and the first is the one for this chip.
	args := slices.Concat(l.objects, probes, []string{"-no-pie", "-Wl,--allow-multiple-definition", "-o", "host"})
	dir, err := l.job.Cache.Folder(ctx, cache.NewKey(append(args, string(stubs))...), func(dir string) error {
		if len(program.undefined) > 0 {
			if err := os.WriteFile(filepath.Join(dir, "stubs.cpp"), stubs, 0o600); err != nil {
				return err
			}
			args = append(args, "-std=gnu++17", "stubs.cpp")
		}
		return cxx.Run(ctx, l.Compiler, dir, args...)
	})
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		err = l.explain(failure)
	}
	program.path = filepath.Join(dir, "host")
	return program, err
}

// isOwn reports whether only the operator's own files name a function, and none as extern.
func (l *linker) isOwn(s symbol) bool {
	named := regexp.MustCompile(`(extern\b[^;(]*)?\b` + regexp.QuoteMeta(s.name()) + `\b`)
	own := false
	for _, file := range slices.Sorted(maps.Keys(l.built)) {
		if text := l.text(filepath.Join(l.job.Root, file)); strings.Contains(text, s.name()) {
			for _, match := range named.FindAllStringSubmatch(text, -1) {
				if match[1] != "" || !paths.Within(file, l.job.Dir) {
					return false
				}
				own = true
			}
		}
	}
	return own && !strings.HasPrefix(s.String(), opbaseNamespace)
}
