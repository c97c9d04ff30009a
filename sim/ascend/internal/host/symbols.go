package host

import (
	"debug/elf"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// symbol is a mangled C++ name.
type symbol string

// symbols are those that some objects define and use.
type symbols struct{ defined, used map[symbol]bool }

func readSymbols(object string) (symbols, error) {
	s := symbols{map[symbol]bool{}, map[symbol]bool{}}
	file, err := elf.Open(object)
	if err != nil {
		return s, fmt.Errorf("reading the symbols of host code: %w", err)
	}
	defer file.Close()
	all, err := file.Symbols()
	for _, one := range all {
		switch binding := elf.ST_BIND(one.Info); {
		case one.Section == elf.SHN_UNDEF && binding == elf.STB_GLOBAL:
			s.used[symbol(one.Name)] = true
		case one.Section != elf.SHN_UNDEF && binding != elf.STB_LOCAL:
			s.defined[symbol(one.Name)] = true
		}
	}
	return s, err
}

func (s symbols) add(other symbols) {
	maps.Copy(s.defined, other.defined)
	maps.Copy(s.used, other.used)
}

// missing lists the symbols that neither the objects nor the system's libraries define, sorted.
func (s symbols) missing() []symbol {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.used)), func(name symbol) bool {
		parts, _ := name.parts()
		return s.defined[name] || len(parts) == 0 || strings.HasPrefix(parts[0], "__")
	})
}

// mangledPart matches the start of a name outside namespace std, or of its vtable or type information.
var (
	mangledStart = regexp.MustCompile(`^_Z(?:T[VIST])?(N?)K?`)
	partLength   = regexp.MustCompile(`^\d+`)
)

// parts returns the namespaces, class and name, and what follows them. There are none for a name of C or of std.
func (s symbol) parts() (parts []string, rest string) {
	start := mangledStart.FindStringSubmatch(string(s))
	if start == nil {
		return nil, ""
	}
	for rest = string(s)[len(start[0]):]; len(parts) == 0 || start[1] == "N"; {
		digits := partLength.FindString(rest)
		length, err := strconv.Atoi(digits)
		if err != nil || len(digits)+length > len(rest) {
			break
		}
		parts, rest = append(parts, rest[len(digits):][:length]), rest[len(digits)+length:]
	}
	return parts, strings.TrimPrefix(rest, "B5cxx11")
}

func (s symbol) String() string {
	parts, _ := s.parts()
	return strings.Join(parts, "::")
}

// name is the last part: a function, a variable, or the class of a constructor or a vtable.
func (s symbol) name() string {
	parts, _ := s.parts()
	return parts[len(parts)-1]
}

// isFunction tells by the parameters, which follow a function's name.
func (s symbol) isFunction() bool {
	_, rest := s.parts()
	return !strings.HasPrefix(string(s), "_ZT") && rest != "" && rest != "E"
}
