// Package scaffold drafts a kernel.yaml from the signature of a kernel's entry.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// Draft is a manifest, and the file that it is meant to be.
type Draft struct{ Path, Text string }

// elements is the size of every buffer, and the value of every whole number, so that a count fits its buffer.
const elements = 64

// New drafts a manifest for an entry of a source. name may be empty if the source has only one.
func New(source, name string) (Draft, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return Draft{}, err
	}
	text, err := os.ReadFile(source)
	if err != nil {
		return Draft{}, err
	}
	tokens := wordsOf(text)
	chosen, err := choose(entriesOf(tokens), name)
	if err != nil {
		return Draft{}, fmt.Errorf("%s %w", filepath.Base(source), err)
	}
	dir, isOperator := cann.OperatorOf(filepath.ToSlash(source))
	if !isOperator {
		dir = filepath.ToSlash(filepath.Dir(source))
	}
	w := writer{target: targetOf(source, tokens), types: map[string]string{}}
	if w.code, err = readCode(dir, tokens); err != nil {
		return Draft{}, err
	}
	w.manifest(strings.TrimPrefix(filepath.ToSlash(source), dir+"/"), chosen)
	return Draft{filepath.FromSlash(path.Join(dir, model.ManifestFile)), w.String()}, nil
}

// choose's errors complete a sentence that starts with the source's name.
func choose(entries []entry, name string) (entry, error) {
	var names []string
	for _, e := range entries {
		if e.name == name || strings.HasSuffix(e.name, "::"+name) || name == "" && len(entries) == 1 {
			return e, nil
		}
		names = append(names, e.name)
	}
	if len(entries) == 0 {
		return entry{}, errors.New("defines no __global__ function")
	}
	return entry{}, fmt.Errorf("defines %s; name one of them with --entry", strings.Join(names, ", "))
}

func targetOf(source string, tokens words) model.Target {
	switch {
	case slices.Contains(tokens, "__aicore__") || slices.Contains(tokens, "GM_ADDR") || filepath.Ext(source) == ".asc":
		return model.Ascend
	case filepath.Ext(source) == ".hip":
		return model.AMDGPU
	}
	return model.CUDA
}

type writer struct {
	strings.Builder
	target model.Target
	code   code
	// types holds the argument for each of the entry's template parameters that is a type.
	types map[string]string
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) manifest(source string, e entry) {
	w.line("# A draft from the entry's signature. The shapes and the numbers are placeholders: set them.")
	w.line("# An output is compared with the base revision's, until `expect` gives it a reference.")
	w.line("target: %s\nsource: %q\nentry: %s\ncases:\n  - name: small", w.target, source, w.instantiate(e))
	if w.target == model.Ascend {
		w.line("    blocks: 1\n    tiling_key: %s", w.code.tilingKey())
	} else {
		w.line("    grid: [1]\n    block: [%d]", elements)
	}
	if len(e.params) > 0 {
		w.line("    args:")
	}
	outputs := w.outputs(e.params)
	for _, param := range e.params {
		w.argument(param, slices.Contains(outputs, param.name))
	}
}

var plainArgument = regexp.MustCompile(`^[\w:]+$`)

func (w *writer) instantiate(e entry) string {
	var arguments, names []string
	for _, param := range e.templateParams {
		if !plainArgument.MatchString(param.initial) {
			param.initial = ""
		}
		argument := cmp.Or(param.initial, "1")
		switch {
		case param.typeName == "typename" || param.typeName == "class":
			argument = cmp.Or(param.initial, "float")
			w.types[param.name] = argument
		case w.target == model.Ascend:
			argument = cmp.Or(param.initial, "0") // These are the fields of a tiling key.
		}
		arguments, names = append(arguments, argument), append(names, param.name)
	}
	if len(arguments) == 0 {
		return e.name
	}
	return fmt.Sprintf("%s<%s>  # %s", e.name, strings.Join(arguments, ", "), strings.Join(names, ", "))
}

func isBuffer(d declaration) bool { return d.pointer || d.array || d.typeName == "GM_ADDR" }

func (w *writer) isA(d declaration, word string) bool {
	return w.target == model.Ascend && isBuffer(d) && strings.Contains(strings.ToLower(d.name), word)
}

var outputName = regexp.MustCompile(`(?i)out|dst|dest|result`)

// outputs goes by the operator's definition, whose outputs come last, then by const, then by names.
func (w *writer) outputs(params []declaration) []string {
	var writable []string
	anyConstant := false
	for _, p := range params {
		anyConstant = anyConstant || p.constant
		if isBuffer(p) && !p.constant && !w.isA(p, "workspace") && !w.isA(p, "tiling") {
			writable = append(writable, p.name)
		}
	}
	var declared []string
	for _, call := range w.code.calls("Output") {
		if strings.HasPrefix(call[0], `"`) && !slices.Contains(declared, call[0]) {
			declared = append(declared, call[0])
		}
	}
	named := slices.DeleteFunc(slices.Clone(writable), func(name string) bool { return !outputName.MatchString(name) })
	switch {
	case w.target == model.Ascend && len(declared) > 0:
		return writable[max(len(writable)-len(declared), 0):]
	case anyConstant:
		return writable
	case len(named) > 0:
		return named
	}
	return writable[max(len(writable)-1, 0):]
}

func (w *writer) argument(d declaration, output bool) {
	dtype, isNumber := w.dtypeOf(d)
	var role string
	if output {
		role = ", output: true"
	}
	untyped := d.typeName == "GM_ADDR" || w.target == model.Ascend && dtype == tensor.Uint8
	switch {
	case w.isA(d, "workspace"):
		w.line("      - {name: %s, bytes: %d}", d.name, 32<<20)
	case w.isA(d, "tiling") && !untyped:
		w.structure(d.name, d.typeName)
	case w.isA(d, "tiling") && w.code.tilingStruct() != "":
		w.structure(d.name, w.code.tilingStruct())
	case w.isA(d, "tiling"):
		w.line("      - {name: %s, dtype: uint32, shape: [%d], value: 0}  # or `struct` and `fields`", d.name, elements)
	case isBuffer(d) && (untyped || !isNumber):
		w.line("      - {name: %s, dtype: float32, shape: [%d]%s}  # the signature does not give the dtype", d.name, elements, role)
	case isBuffer(d):
		w.line("      - {name: %s, dtype: %s, shape: [%d]%s}", d.name, dtype, elements, role)
	case isNumber:
		w.line("      - {name: %s, dtype: %s, value: %d}", d.name, dtype, placeholder(dtype))
	default:
		w.structure(d.name, cmp.Or(w.types[d.typeName], d.typeName))
	}
}

func placeholder(dtype tensor.DType) int {
	if dtype.IsFloat() || dtype == tensor.Bool {
		return 1
	}
	return elements
}

func (w *writer) structure(name, typeName string) {
	w.line("      - name: %s\n        struct: %s", name, typeName)
	w.fields("        ", "fields", typeName, 0)
}

// fields leaves out what a manifest cannot set, such as a pointer.
func (w *writer) fields(indent, key, typeName string, depth int) {
	const deepest = 4
	inner := writer{target: w.target, code: w.code}
	for _, member := range w.code.members(typeName) {
		switch _, isNumber := w.dtypeOf(member); {
		case member.pointer:
		case isNumber && member.array:
			inner.line("%s  %s: [0]", indent, member.name)
		case isNumber:
			inner.line("%s  %s: 0", indent, member.name)
		case !member.array && depth < deepest:
			inner.fields(indent+"  ", member.name, member.typeName, depth+1)
		}
	}
	if inner.Len() > 0 {
		w.WriteString(indent + key + ":\n" + inner.String())
	}
}

// otherSpellings are those besides [tensor.DType.CType], on a 64-bit device.
var otherSpellings = map[string]tensor.DType{
	"char": tensor.Int8, "signed char": tensor.Int8, "unsigned char": tensor.Uint8, "short": tensor.Int16, "unsigned short": tensor.Uint16,
	"int": tensor.Int32, "unsigned": tensor.Uint32, "unsigned int": tensor.Uint32, "uint": tensor.Uint32,
	"long": tensor.Int64, "long int": tensor.Int64, "long long": tensor.Int64, "long long int": tensor.Int64, "ptrdiff_t": tensor.Int64,
	"unsigned long": tensor.Uint64, "unsigned long long": tensor.Uint64, "unsigned long long int": tensor.Uint64, "size_t": tensor.Uint64,
	"__half": tensor.Float16, "_Float16": tensor.Float16, "__nv_bfloat16": tensor.BFloat16, "nv_bfloat16": tensor.BFloat16, "hip_bfloat16": tensor.BFloat16,
}

func (w *writer) dtypeOf(d declaration) (tensor.DType, bool) {
	name := cmp.Or(w.types[d.typeName], d.typeName)
	for _, dtype := range tensor.DTypes() {
		if dtype.CType() == name {
			return dtype, true
		}
	}
	dtype, known := otherSpellings[name]
	return dtype, known
}
