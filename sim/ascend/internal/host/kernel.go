package host

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// entry is the function that the chip's config launches.
type entry struct {
	file, name string
	// A file may define the entry both ways, under conditions, or by a macro that shows neither.
	template, plain bool
	// key is the index of the declaration of template keys that the kernel includes, or -1.
	key     int
	keyFile string
	// keyByChip is set if that file tests a macro of the chip, which host code does not have.
	keyByChip bool
	// files are the kernel's source and all that it includes.
	files []string
}

var (
	comment      = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	keyMacro     = regexp.MustCompile(`(?m)^\s*ASCENDC_TPL_ARGS_DECL\b`)
	definedMacro = regexp.MustCompile(`(?m)^\s*#\s*define\s+(\w+)`)
	entryHeader  = regexp.MustCompile(`(\btemplate\s*<[^;{}]*?>[^;{}]*?)?\b__global__\b[^;{}()]*?\bvoid\s+(\w+)\s*\(`)
)

// findEntry takes the file and the function that the config names. Both default to the operator's type in snake case.
func (p *Program) findEntry(c config) (entry, error) {
	file := max(0, slices.IndexFunc(p.chip.Kernels, func(file string) bool { return path.Base(file) == c.File+".cpp" }))
	e := entry{file: p.chip.Kernels[file], name: c.Entry}
	text, err := os.ReadFile(filepath.Join(p.job.Root, e.file))
	if err != nil {
		return e, err
	}
	var names []string
	for _, match := range entryHeader.FindAllStringSubmatch(comment.ReplaceAllString(string(text), " "), -1) {
		if match[2] == c.Entry || c.Entry == "" && cann.IsTypeOf(match[2], p.declared.Type) {
			e.name, e.template, e.plain = match[2], e.template || match[1] != "", e.plain || match[1] == ""
		}
		names = append(names, match[2])
	}
	e.name = cmp.Or(slices.Concat([]string{e.name}, names, []string{path.Base(p.job.Dir)})...)
	closure, err := includes.OnDisk().Reach(p.inRoot([]string{e.file}), includes.Search{Dirs: p.job.IncludeDirs})
	if err != nil {
		return e, err
	}
	e.files = closure.Files
	if e.key = slices.IndexFunc(p.keys, keyDeclaration.ofKernel); e.key < 0 {
		e.key = slices.IndexFunc(p.keys, func(key keyDeclaration) bool { return slices.Contains(closure.Files, p.fileOf(key)) })
	}
	if e.key < 0 {
		return e, nil
	}
	e.keyFile = p.fileOf(p.keys[e.key])
	header, err := os.ReadFile(e.keyFile)
	e.keyByChip = testsAny(string(header), slices.Collect(maps.Keys(p.Chip.Defines())))
	// Each unit that includes the header has a declaration of its own.
	steered := steers(string(text), string(header))
	for i, key := range p.keys {
		p.keys[i].partial = steered && p.fileOf(key) == e.keyFile
	}
	return e, err
}

func (p *Program) fileOf(key keyDeclaration) string {
	return filepath.Clean(strings.Replace(key.File, coverage.PortableRoot, p.job.Root, 1))
}

// steers reports whether a header tests with #if a macro that the source defines, or that each build has for its tensors.
func steers(source, header string) bool {
	macros := []string{`(?:ORIG_DTYPE|DTYPE|FORMAT)_\w+`}
	for _, defined := range definedMacro.FindAllStringSubmatch(source, -1) {
		macros = append(macros, defined[1])
	}
	return testsAny(header, macros)
}

func testsAny(header string, macros []string) bool {
	return len(macros) > 0 && regexp.MustCompile(`(?m)^\s*#\s*(?:el)?if.*\b(?:`+strings.Join(macros, "|")+`)\b`).MatchString(header)
}

// keyHeader returns the kernel's header with its ASCENDC_TPL_ARGS_DECL, if the host code sees other
// keys in it, or does not include it. Such a tiling computes the key by hand.
func (p *Program) keyHeader() (string, error) {
	if name, ok := cxx.Relative(p.job.Root, p.entry.keyFile); ok && p.entry.keyByChip && isHeader(name) {
		return name, nil
	}
	if p.entry.key >= 0 || !p.entry.template || p.entry.plain {
		return "", nil
	}
	for _, file := range p.entry.files[1:] {
		text, err := os.ReadFile(file)
		if name, ok := cxx.Relative(p.job.Root, file); err != nil || ok && p.Chip.Builds(name) && keyMacro.Match(text) {
			return name, err
		}
	}
	return "", nil
}

// Kernel is one build of the kernel, for a check that only compiles: that of the definition's first
// combination of types, with every optional input, and of the first template arguments.
func (p *Program) Kernel() Kernel {
	first := func(ports []model.Port) []model.Operand {
		operands := make([]model.Operand, len(ports))
		for i, port := range ports {
			if operands[i].Name = port.Name; len(port.DTypes) > 0 {
				operands[i].Tensors = []model.TensorSpec{{DType: port.DTypes[0], Format: port.Formats[0]}}
			}
		}
		return operands
	}
	var chosen instance
	if p.entry.key >= 0 && (p.entry.template || !p.entry.plain) {
		chosen = p.keys[p.entry.key].first()
	}
	call := model.Call{Inputs: first(p.definition.Inputs), Outputs: first(p.definition.Outputs)}
	return p.kernel(call, chosen, structFor(p.structs, p.declared.Type, 0))
}

// kernel describes the build for a call. MacroStruct is empty unless the tiling data is a struct of BEGIN_TILING_DATA_DEF.
func (p *Program) kernel(call model.Call, chosen instance, macroStruct string) Kernel {
	k := Kernel{
		File: p.entry.file, Entry: p.entry.name, TemplateArguments: chosen.arguments,
		Macros: map[string]string{}, TilingStruct: cmp.Or(chosen.tilingStruct, macroStruct),
	}
	if macroStruct != "" {
		k.TilingStructs = declareStructs(p.structs, p.declared.Type, macroStruct)
	}
	maps.Copy(k.Macros, p.chip.KernelDefines)
	for _, operand := range slices.Concat(call.Inputs, call.Outputs) {
		if len(operand.Tensors) == 0 {
			continue
		}
		name, t := strings.ToUpper(operand.Name), operand.Tensors[0]
		if _, isInput := k.Macros["ORIG_DTYPE_"+name]; isInput {
			name += "_REF"
		}
		k.Macros["DTYPE_"+name], k.Macros["ORIG_DTYPE_"+name], k.Macros["FORMAT_"+name] = t.DType.CType(), t.DType.Enum(), "FORMAT_"+t.Format
	}
	return k
}
