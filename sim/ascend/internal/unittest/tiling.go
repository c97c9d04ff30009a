package unittest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	tilingMacro  = regexp.MustCompile(`\b(BEGIN_TILING_DATA_DEF|TILING_DATA_FIELD_DEF(?:_ARR|_STRUCT)?|REGISTER_TILING_DATA_CLASS)\s*\(((?:[^()]|\([^()]*\))*)\)`)
	constant     = regexp.MustCompile(`\b(?:constexpr|const)\s[\w\s:]*?\b(\w+)\s*=\s*([^;{}]+);|#\s*define\s+(\w+)[ \t]+([^\n]+)`)
	definedType  = regexp.MustCompile(`\b(?:struct|class)\s+(?:alignas\(\w+\)\s+)?(\w+)\s*(?::[^;{]*)?\{`)
	registration = regexp.MustCompile(`\bREGISTER_TILING_DEFAULT\(\s*([\w:]+)\s*\)`)
	identifier   = regexp.MustCompile(`\b[A-Za-z_]\w*`)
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
	structs   []hostStruct
	constants map[string]string
	// registered holds pairs of an operator's type and its struct, in order.
	registered [][2]string
}

func readHostTiling(files []sourceFile) hostTiling {
	host := hostTiling{constants: map[string]string{}}
	for _, file := range files {
		code := file.code()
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
			host.add(code[at[2]:at[3]], args, hostField{file: file.name, line: 1 + strings.Count(code[:at[0]], "\n")})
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
		h.registered = append(h.registered, [2]string{args[0], args[1]})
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
	for _, pair := range h.registered {
		if strings.EqualFold(pair[0], folded) {
			return pair[1]
		}
	}
	if len(h.registered) > 0 {
		return h.registered[0][1]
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

// tilingHeader declares the host's tiling structs as plain ones, as the vendor's generator does.
// It leaves out those that the kernel's side defines itself, and those that it has no use for.
func tilingHeader(dir string, hostFiles, kernelSide []sourceFile) string {
	host := readHostTiling(hostFiles)
	header := headerWriter{host: host, done: map[string]bool{}}
	used := map[string]bool{}
	var registered []string
	for _, file := range kernelSide {
		code := file.code()
		for _, match := range definedType.FindAllStringSubmatch(code, -1) {
			header.done[match[1]] = true
		}
		for _, match := range registration.FindAllStringSubmatch(code, -1) {
			registered = append(registered, match[1])
		}
		for _, s := range host.structs {
			used[s.name] = used[s.name] || strings.Contains(code, s.name)
		}
	}
	name := host.defaultStruct(path.Base(dir))
	if registered = slices.Compact(registered); name == "" && len(registered) == 1 {
		// The kernel may read its tiling data before it registers the struct, or in another function.
		name = registered[0]
	}
	if header.declare(name) {
		fmt.Fprintf(&header, "using DefaultTilingStruct = %s;\n", name)
	} else if name != "" {
		fmt.Fprintf(&header, "#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(%s, name, tiling)\n", name)
	}
	for _, s := range host.structs {
		if used[s.name] {
			header.declare(s.name)
		}
	}
	return header.String()
}

type headerWriter struct {
	strings.Builder
	host hostTiling
	done map[string]bool
}

// declare writes a struct after those that it holds. Every struct starts and ends on 8 bytes.
// It returns false for one that is not the host's to declare, or is declared already.
func (w *headerWriter) declare(name string) bool {
	i := slices.IndexFunc(w.host.structs, func(s hostStruct) bool { return s.name == name })
	if i < 0 || w.done[name] {
		return false
	}
	w.done[name] = true
	fields := w.host.structs[i].fields
	for _, field := range fields {
		if field.nestedAsStruct {
			w.declare(field.cType)
		}
	}
	fmt.Fprintf(w, "struct alignas(8) %s {\n", name)
	for _, field := range fields {
		length := ""
		if field.length != "" {
			const deepest = 8
			length = "[" + w.host.expand(field.length, deepest) + "]"
		}
		fmt.Fprintf(w, "#line %d %q\n  %s %s%s = {};\n", field.line, field.file, field.cType, field.name, length)
	}
	w.WriteString("};\n")
	return true
}
