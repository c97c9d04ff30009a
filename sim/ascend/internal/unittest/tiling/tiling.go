// Package tiling generates the header that gives an operator's kernel and tests their tiling structs.
package tiling

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

var (
	definedType  = regexp.MustCompile(`\b(?:struct|class)\s+(?:alignas\(\w+\)\s+)?(\w+)\s*(?::[^;{]*)?\{`)
	registration = regexp.MustCompile(`\bREGISTER_TILING_DEFAULT\(\s*([\w:]+)\s*\)`)
)

// Header declares the host's tiling structs as plain ones, as the vendor's generator does.
// It leaves out those that the kernel's side defines itself, and those that it has no use for.
func Header(dir string, hostFiles, kernelSide []cxxfile.File) string {
	host := readHostTiling(hostFiles)
	header := headerWriter{host: host, done: map[string]bool{}}
	used := map[string]bool{}
	var registered []string
	for _, file := range kernelSide {
		code := file.Code()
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
