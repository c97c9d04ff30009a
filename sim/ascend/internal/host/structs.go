package host

import (
	"fmt"
	"strings"
)

// tilingStruct is one REGISTER_TILING_DATA_CLASS.
type tilingStruct struct {
	For    string
	Layout layout
}

// layout is one BEGIN_TILING_DATA_DEF. A struct that is the vendor's is one that kernels have already.
type layout struct {
	Name    string
	Vendors bool
	Fields  []struct {
		Type, Name string
		Length     int
		Nested     *layout
	}
}

// declareStructs returns the kernel's declarations of an operator's structs: those registered for it
// or for one of its keys, and those of the other names.
func declareStructs(structs []tilingStruct, operator, other string) string {
	var text strings.Builder
	declared := map[string]bool{}
	var declare func(l layout)
	declare = func(l layout) {
		if l.Vendors || declared[l.Name] {
			return
		}
		declared[l.Name] = true
		var fields strings.Builder
		for _, field := range l.Fields {
			switch {
			case field.Nested != nil:
				declare(*field.Nested)
				fmt.Fprintf(&fields, "  alignas(8) %s %s = {};\n", field.Type, field.Name)
			case field.Length > 0:
				fmt.Fprintf(&fields, "  %s %s[%d] = {};\n", field.Type, field.Name, field.Length)
			default:
				fmt.Fprintf(&fields, "  %s %s = {};\n", field.Type, field.Name)
			}
		}
		fmt.Fprintf(&text, "struct alignas(8) %s {\n%s};\n", l.Name, fields.String())
	}
	for _, s := range structs {
		if name, _, _ := strings.Cut(s.For, "_"); name == operator || s.For == operator || s.Layout.Name == other {
			declare(s.Layout)
		}
	}
	return text.String()
}

// structFor names the struct that is registered for a key, or else for the operator as a whole.
func structFor(structs []tilingStruct, operator string, key uint64) string {
	for _, wanted := range []string{fmt.Sprintf("%s_%d", operator, key), operator} {
		for _, s := range structs {
			if s.For == wanted {
				return s.Layout.Name
			}
		}
	}
	return ""
}
