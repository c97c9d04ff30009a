package operator

import (
	"cmp"
	"context"
	_ "embed" // For launcher.h.
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/ascend/internal/host"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

//go:embed launcher.h
var launcherHeader []byte

// kernelSource is what all builds of a kernel share.
type kernelSource struct {
	builder *build.Builder
	// dir holds launcher.h, and path is the file to compile.
	dir, path string
	// constantKey is set if the kernel needs its tiling key at compile time.
	constantKey bool
	// keyedStructs are pairs of a condition on the tiling key, and the tiling struct for it.
	keyedStructs [][]string
	// defaultStruct is the one that the kernel registers, if it registers one.
	defaultStruct string
	// text is that of all the kernel's files.
	text string
	// registers is set if the kernel names its own tiling struct.
	registers bool
}

var (
	keyAtCompileTime = regexp.MustCompile(`(?m)(?:^\s*#\s*(?:el)?if\b|\bconstexpr\b)(?:.|\\\r?\n)*\bTILING_KEY_(?:VAR|IS)\b`)
	structForKey     = regexp.MustCompile(`\bREGISTER_TILING_FOR_TILINGKEY\s*\(\s*"([^"\n]*)"\s*,\s*([\w:<>, ]+?)\s*\)`)
	defaultStruct    = regexp.MustCompile(`\bREGISTER_TILING_DEFAULT\s*\(\s*([\w:<>, ]+?)\s*\)`)
	macroStruct      = regexp.MustCompile(`\bBEGIN_TILING_DATA_DEF\s*\(\s*(\w+)`)
	readsDefault     = regexp.MustCompile(`\bGET_TILING_DATA\s*\(`)
)

func buildKey(k host.Kernel) cache.Key { return cache.NewKey(fmt.Sprintf("%q", k)) }

func (op *operator) prepare(ctx context.Context, file string) (kernelSource, error) {
	return op.prepared.Do(file, func() (source kernelSource, err error) {
		if source.builder, err = build.New(ctx, op.job); err != nil {
			return source, err
		}
		if source.dir, err = os.MkdirTemp(op.job.Scratch, "kernel"); err != nil {
			return source, err
		}
		translated, err := dialect.Translate([]string{filepath.Join(op.job.Root, file)}, op.job.IncludeDirs, source.dir)
		if err != nil {
			return source, err
		}
		source.path = translated[0]
		files, err := cxxfile.Read(op.job.Root, file)
		if err != nil {
			return source, err
		}
		code := files[0].Code()
		registered := defaultStruct.FindAllStringSubmatch(code, -1)
		source.registers = len(registered) > 0
		all, err := cxxfile.Read(op.job.Root, op.described.KernelFiles...)
		if err != nil {
			return source, err
		}
		for _, f := range all {
			source.text += f.Text
		}
		if readsDefault.MatchString(code) {
			source.keyedStructs = structForKey.FindAllStringSubmatch(files[0].Text, -1)
			if len(registered) == 1 {
				source.defaultStruct = registered[0][1]
			}
		}
		source.constantKey = keyAtCompileTime.MatchString(code) || len(source.keyedStructs) > 0
		return source, os.WriteFile(filepath.Join(source.dir, "launcher.h"), launcherHeader, 0o600)
	})
}

func (s kernelSource) defines(name string) bool {
	return regexp.MustCompile(`\b(?:struct|class|using)\s+(?:alignas\(\w+\)\s+)?` + regexp.QuoteMeta(name) + `\s*(?:[{=]|:[^:])`).MatchString(s.text)
}

// withStructs settles which of the host's macro structs the kernel gets. It may have its own copy of
// one, or use one in branches that this launch does not take.
func (s kernelSource) withStructs(kernel, usual host.Kernel) host.Kernel {
	switch {
	case kernel.TilingStructs != "" && s.registers && s.defines(kernel.TilingStruct):
		kernel.TilingStructs = ""
	case kernel.TilingStructs == "" && usual.TilingStructs != "" && strings.Contains(s.text, usual.TilingStruct) && !s.defines(usual.TilingStruct):
		kernel.TilingStructs, kernel.TilingStruct = usual.TilingStructs, cmp.Or(kernel.TilingStruct, usual.TilingStruct)
	}
	return kernel
}

// withAbsentTypes gives an absent tensor the type that it usually has, if the kernel names that type
// without asking whether there is one.
func (s kernelSource) withAbsentTypes(kernel, usual host.Kernel) host.Kernel {
	kernel.Macros = maps.Clone(kernel.Macros)
	for name, value := range usual.Macros {
		if _, present := kernel.Macros[name]; !present && strings.HasPrefix(name, "DTYPE_") && strings.Contains(s.text, name) &&
			!regexp.MustCompile(`(?:#\s*(?:el)?if.*|defined\W*)`+name+`\b`).MatchString(s.text) {
			kernel.Macros[name] = value
		}
	}
	return kernel
}

// executable returns the kernel built for a launch. One that reads its key at run time serves all keys.
func (op *operator) executable(ctx context.Context, kernel host.Kernel, cores build.KernelType, key uint64) (build.Executable, error) {
	source, err := op.prepare(ctx, kernel.File)
	if err != nil {
		return build.Executable{}, err
	}
	compile := func(keyDefinition string) (build.Executable, error) {
		return op.kernels.Do(cache.NewKey(string(buildKey(kernel)), string(cores), keyDefinition), func() (build.Executable, error) {
			return op.compile(ctx, source, kernel, cores, keyDefinition)
		})
	}
	if !source.constantKey && len(kernel.TemplateArguments) == 0 {
		if program, err := compile(""); !build.NeedsTilingKey(err) {
			return program, err
		}
	}
	return compile(fmt.Sprintf("#undef TILING_KEY_VAR\n#define TILING_KEY_VAR %dULL\n", key))
}

func (op *operator) compile(ctx context.Context, source kernelSource, kernel host.Kernel, cores build.KernelType, keyDefinition string) (build.Executable, error) {
	usual, mainFile := op.program.Kernel(), ""
	try := func(kernel host.Kernel) (build.Executable, error) {
		main, err := os.CreateTemp(source.dir, "main*.cpp")
		if err != nil {
			return build.Executable{}, err
		}
		mainFile = main.Name()
		_, err = main.WriteString(op.mainOf(source, source.withAbsentTypes(kernel, usual), keyDefinition))
		if err = errors.Join(err, main.Close()); err != nil {
			return build.Executable{}, err
		}
		return source.builder.Program(ctx, []build.Unit{{Source: mainFile, KernelType: cores}})
	}
	settled := source.withStructs(kernel, usual)
	program, err := try(settled)
	if source.defaultStruct != "" && lacksName(err, cxx.Unqualified(source.defaultStruct)) {
		// The source registers that struct in a branch for another chip.
		source.defaultStruct = ""
		program, err = try(settled)
	}
	if structs := cmp.Or(kernel.TilingStructs, usual.TilingStructs); settled.TilingStructs != structs && lacksName(err, cmp.Or(kernel.TilingStruct, usual.TilingStruct)) {
		// The kernel's own copy of the struct is for another chip, or for its tests.
		settled.TilingStructs = structs
		program, err = try(settled)
	}
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok && len(failure.Errors) > 0 {
		if _, inKernel := failure.Errors[0].Within(op.job.Root); !inKernel && failure.Errors[0].Places[0].File == mainFile {
			// The vendor's build may have a way to call this entry that we lack.
			f := finding.Unsupported.At(kernel.File, 0, "the entry cannot be called as its definition and tiling key say: "+failure.Errors[0].Message)
			f.Subject = kernel.Entry
			return program, &backend.RefusalError{Findings: []finding.Finding{f}}
		}
	}
	return program, source.builder.Explain(err)
}

func lacksName(err error, name string) bool {
	failure, ok := errors.AsType[*cxx.CompileError](err)
	return ok && slices.ContainsFunc(failure.Errors, func(d cxx.Diagnostic) bool {
		unknown, ok := d.UnknownName()
		return ok && unknown == name
	})
}

// mainOf gives the kernel what the vendor's build would: its macros, and its tiling structs.
func (op *operator) mainOf(source kernelSource, kernel host.Kernel, keyDefinition string) string {
	var text strings.Builder
	text.WriteString("#include \"kernel_operator.h\"\n#define " + cann.AheadOfTime + "\n" + keyDefinition)
	for _, name := range slices.Sorted(maps.Keys(kernel.Macros)) {
		fmt.Fprintf(&text, "#undef %[1]s\n#define %[1]s %[2]s\n", name, strings.ReplaceAll(kernel.Macros[name], model.RootVariable, op.job.Root))
	}
	text.WriteString(kernel.TilingStructs + "\n")
	readAs := func(condition, name string) {
		fmt.Fprintf(&text, "#if %s\n#undef GET_TILING_DATA\n#define GET_TILING_DATA(name, from) using name##Type_ = %s; GET_TILING_DATA_WITH_STRUCT(name##Type_, name, from)\n#endif\n", condition, name)
	}
	if name := cmp.Or(source.defaultStruct, kernel.TilingStruct); name != "" {
		readAs("1", name)
	}
	for _, keyed := range source.keyedStructs {
		readAs(keyed[1], keyed[2])
	}
	if kernel.TilingStruct != "" && len(kernel.TemplateArguments) > 0 {
		readAs("1", kernel.TilingStruct)
	}
	entry := kernel.Entry
	if len(kernel.TemplateArguments) > 0 {
		entry += "<" + strings.Join(kernel.TemplateArguments, ", ") + ">"
	}
	fmt.Fprintf(&text, "#include \"launcher.h\"\n#include %q\nint main() { return owners::launcher::Main(&::%s); }\n", source.path, entry)
	return text.String()
}

func (op *operator) Compile(ctx context.Context) (model.Outcome, error) {
	if op.program == nil {
		return model.Outcome{}, nil
	}
	_, err := op.executable(ctx, op.program.Kernel(), "", 0)
	refusal, ok := errors.AsType[*backend.RefusalError](err)
	if !ok {
		return model.Outcome{}, err
	}
	if op.described.Failure != nil {
		// The kernel's errors then mostly follow from the structs that it was not given.
		if needs, err := op.needsHostStructs(ctx); needs || err != nil {
			return model.Outcome{}, err
		}
	}
	return refusal.Outcome(), nil
}

// needsHostStructs reports whether the kernel names a tiling struct that only the host code defines.
func (op *operator) needsHostStructs(ctx context.Context) (bool, error) {
	source, err := op.prepare(ctx, op.program.Kernel().File)
	if err != nil {
		return false, err
	}
	names, err := doublestar.Glob(os.DirFS(op.job.Root), "**/op_host/**/*.{h,cpp}")
	if err != nil {
		return false, err
	}
	files, err := cxxfile.Read(op.job.Root, names...)
	for _, file := range files {
		for _, match := range macroStruct.FindAllStringSubmatch(file.Text, -1) {
			if name := match[1]; !source.defines(name) && (strings.Contains(source.text, name) || !source.registers) {
				return true, nil
			}
		}
	}
	return false, err
}
