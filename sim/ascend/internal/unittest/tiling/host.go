package tiling

import (
	"regexp"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

var (
	tilingMacro = regexp.MustCompile(`\b(BEGIN_TILING_DATA_DEF|TILING_DATA_FIELD_DEF(?:_ARR|_STRUCT)?|REGISTER_TILING_DATA_CLASS)\s*\(((?:[^()]|\([^()]*\))*)\)`)
	constant    = regexp.MustCompile(`\b(?:constexpr|const)\s[\w\s:]*?\b(\w+)\s*=\s*([^;{}]+);|#\s*define\s+(\w+)[ \t]+([^\n]+)`)
	identifier  = regexp.MustCompile(`\b[A-Za-z_]\w*`)
)

// hostStruct is one BEGIN_TILING_DATA_DEF block.
type hostStruct struct {
	name   string
	fields []hostField
}

type hostField struct {
	file           string
	line           int
	cType, name    string
	length         string // of an array
	nestedAsStruct bool
}

// hostTiling is what an operator's host code says of its tiling data.
type hostTiling struct {
	structs    []hostStruct
	constants  map[string]string
	registered []hostRegistration
}

// hostRegistration is one REGISTER_TILING_DATA_CLASS.
type hostRegistration struct{ operatorType, structName string }

func readHostTiling(files []cxxfile.File) hostTiling {
	host := hostTiling{constants: map[string]string{}}
	for _, file := range files {
		code := file.Code()
		for _, match := range constant.FindAllStringSubmatch(code, -1) {
			if name := match[1] + match[3]; host.constants[name] == "" {
				host.constants[name] = strings.TrimSpace(match[2] + match[4])
			}
		}
		for _, at := range tilingMacro.FindAllStringSubmatchIndex(code, -1) {
			args := strings.Split(code[at[4]:at[5]], ",")
			for i := range args {
				args[i] = strings.TrimSpace(args[i])
			}
			host.add(code[at[2]:at[3]], args, hostField{file: file.Name, line: 1 + strings.Count(code[:at[0]], "\n")})
		}
	}
	return host
}

func (h *hostTiling) add(macro string, args []string, field hostField) {
	switch {
	case macro == "BEGIN_TILING_DATA_DEF":
		h.structs = append(h.structs, hostStruct{name: args[0]})
	case len(args) < 2:
	case macro == "REGISTER_TILING_DATA_CLASS":
		h.registered = append(h.registered, hostRegistration{args[0], args[1]})
	case len(h.structs) > 0:
		field.cType, field.name = args[0], args[len(args)-1]
		field.length = strings.Join(args[1:len(args)-1], ",")
		field.nestedAsStruct = strings.HasSuffix(macro, "_STRUCT")
		last := &h.structs[len(h.structs)-1]
		last.fields = append(last.fields, field)
	}
}

// defaultStruct is the one registered for the operator as a whole, not for one tiling key.
func (h hostTiling) defaultStruct(operator string) string {
	folded := strings.ReplaceAll(operator, "_", "")
	for _, r := range h.registered {
		if strings.EqualFold(r.operatorType, folded) {
			return r.structName
		}
	}
	if len(h.registered) > 0 {
		return h.registered[0].structName
	}
	return ""
}

// expand replaces the host's constants by their values, since the kernel may have its own of the
// same names. The depth ends a definition that refers to itself.
func (h hostTiling) expand(expression string, depth int) string {
	return identifier.ReplaceAllStringFunc(expression, func(name string) string {
		if value, ok := h.constants[name]; ok && depth > 0 {
			return "(" + h.expand(value, depth-1) + ")"
		}
		return name
	})
}
