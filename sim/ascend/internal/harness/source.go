package harness

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// source is a generated main function. It knows what an error on each of its lines would mean.
type source struct {
	path    string
	lines   []string
	meaning map[int]string
	entry   string
	given   int
	// tiling is the type of the last struct argument.
	tiling string
}

func (s *source) add(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

// means describes an error on the line that was added last.
func (s *source) means(format string, args ...any) {
	s.meaning[len(s.lines)] = fmt.Sprintf(format, args...)
}

// generate includes the kernel's source, so that a template entry and the structs are in reach.
func generate(path, tilingStructs, entrySource, entry string, params []backend.Param, registersTiling bool) *source {
	s := &source{path: path, meaning: map[int]string{}, entry: entry, given: len(params)}
	for _, param := range params {
		if param.Kind == backend.Struct {
			s.tiling = param.Struct
		}
	}
	if s.tiling != "" && !registersTiling {
		s.add("#define GET_TILING_DATA(name, from) GET_TILING_DATA_WITH_STRUCT(%s, name, from)", s.tiling)
	}
	s.add(`#include "owners/core/harness.h"`)
	s.add(`#include "%s"`, tilingStructs)
	s.add(`#include "%s"`, entrySource)
	s.add("int main() {")
	s.add("using OwnersSignature = decltype(owners::harness::SignatureOf(&::%s));", strings.TrimPrefix(entry, "::"))
	s.means("%s is not one function of the source; a template needs its arguments, as in %s<float>", entry, baseName(entry))
	s.add("owners::harness::Arity<OwnersSignature::kCount, OwnersSignature::kCount == %d> ownersArity;", len(params))
	s.add("auto ownersConfig = owners::harness::ReceiveConfig();")
	values := make([]string, len(params))
	fields := 0
	for i, param := range params {
		s.declare(fmt.Sprintf("ownersArg%d", i), param, fields)
		fields += len(param.Fields)
		values[i] = fmt.Sprintf("ownersValue%d", i)
		s.add("auto %s = ownersArg%d.As<OwnersSignature::Parameter<%d>>();", values[i], i, i)
		s.means("argument %d, %s, does not fit %s", i+1, param.Name, entry)
	}
	s.add("if (!owners::Launch(ownersConfig, [&] { %s(%s); })) return 0;", entry, strings.Join(values, ", "))
	for i, param := range params {
		if param.Kind == backend.Buffer {
			s.add("ownersArg%d.Return();", i)
		}
	}
	s.add("}")
	return s
}

func (s *source) declare(variable string, param backend.Param, firstField int) {
	switch param.Kind {
	case backend.Buffer:
		s.add("owners::harness::Buffer %s(%q);", variable, param.Name)
	case backend.Scalar:
		s.add("owners::harness::Scalar<%s> %s;", param.DType.CType(), variable)
	case backend.Struct:
		s.add("owners::harness::Struct<%s> %s(%q);", param.Struct, variable, param.Name)
		s.means("the source declares no struct %s", param.Struct)
		for i, field := range param.Fields {
			s.add("%[1]s.value->%[2]s = owners::harness::Field(%[1]s.value->%[2]s, %[3]d);", variable, field, firstField+i)
			s.means("%s has no number field %s", param.Struct, field)
			if array, index, ok := lastIndex(field); ok {
				s.add("static_assert(!std::is_array_v<decltype(%[1]s.value->%[2]s)> || %[3]s < sizeof %[1]s.value->%[2]s / sizeof %[1]s.value->%[2]s[0]);",
					variable, array, index)
				s.means("%s.%s has no element %s", param.Struct, array, index)
			}
		}
	}
}

var indexed = regexp.MustCompile(`^(.*)\[(\d+)\][^\[]*$`)

func lastIndex(field string) (array, index string, ok bool) {
	m := indexed.FindStringSubmatch(field)
	if m == nil {
		return "", "", false
	}
	return m[1], m[2], true
}

var (
	arityComplaint = regexp.MustCompile(`Arity<(\d+), (?:false|0)>`)
	ourAssertion   = regexp.MustCompile(`the case gives a .* there`)
)

// misfit explains a build whose first error comes from the case and not from the kernel's source.
func (s *source) misfit(failure *cxx.CompileError, root string) (reason string, ok bool) {
	if len(failure.Errors) == 0 {
		return "", false
	}
	first := failure.Errors[0]
	if m := arityComplaint.FindStringSubmatch(first.Message); m != nil {
		return fmt.Sprintf("%s takes %s arguments, but the case gives %d", s.entry, m[1], s.given), true
	}
	if name, unknown := first.UnknownName(); unknown && name == s.tiling {
		return "the source declares no struct " + name, true
	}
	for _, place := range first.Places {
		if place.File == s.path && s.meaning[place.Line] != "" {
			if detail := ourAssertion.FindString(first.Message); detail != "" {
				return s.meaning[place.Line] + ": " + detail, true
			}
			return s.meaning[place.Line], true
		}
		if _, own := cxx.Relative(root, place.File); own && place.File != s.path {
			break
		}
	}
	return "", false
}

// baseName strips an entry of its namespace and template arguments.
func baseName(entry string) string {
	name, _, _ := strings.Cut(entry, "<")
	return strings.TrimSpace(name[strings.LastIndex(name, ":")+1:])
}
