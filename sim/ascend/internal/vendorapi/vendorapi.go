// Package vendorapi knows the names of the vendor's API that the simulator lacks. A kernel that uses
// one is unsupported; any other unknown name is the kernel's own mistake.
package vendorapi

import (
	_ "embed"
	"path"
	"regexp"
	"strings"
	"sync"
)

var (
	//go:embed names.txt
	namesFile string
	//go:embed headers.txt
	headersFile string

	names    = sync.OnceValue(func() map[string]string { return index(namesFile, withoutNamespace) })
	includes = sync.OnceValue(func() map[string]string { return index(headersFile, strings.TrimSpace) })
)

// Lacks reports whether name, with or without its namespace, is one of the vendor's that is not
// simulated. The family, such as "the cube unit", says what it belongs to.
func Lacks(name string) (family string, ok bool) {
	if strings.HasPrefix(name, "__builtin_cce_") {
		return "the device compiler's intrinsics", true
	}
	family, ok = names()[unqualified(name)]
	return family, ok
}

// LacksMember is Lacks for a member of a class or an enumeration, whose name may have template arguments.
func LacksMember(class, member string) (family string, ok bool) {
	class, _, _ = strings.Cut(class, "<")
	if family, ok = names()[unqualified(class)+"::"+member]; !ok {
		family, ok = names()[unqualified(class)+"::*"]
	}
	return family, ok
}

// LacksHeader is Lacks for an included file that was not found. The vendor's folders move between
// releases, so they count only where the file's own name is a common one.
func LacksHeader(included string) (family string, ok bool) {
	file := path.Base(included)
	folder, _, _ := strings.Cut(included, "/")
	for _, key := range []string{file, path.Join(path.Base(path.Dir(included)), file), folder + "/"} {
		if family, ok = includes()[key]; ok {
			break
		}
	}
	return family, ok
}

func unqualified(name string) string { return name[strings.LastIndex(name, ":")+1:] }

var namespace = regexp.MustCompile(`^(?:Reg|Simt|Std)::`)

func withoutNamespace(name string) string { return namespace.ReplaceAllString(name, "") }

// index reads a list in which a "[family]" line heads the words that belong to it.
func index(list string, key func(string) string) map[string]string {
	families := map[string]string{}
	family := ""
	for line := range strings.Lines(list) {
		switch line[0] {
		case '#':
		case '[':
			family = strings.Trim(line, "[]\r\n")
		default:
			for word := range strings.FieldsSeq(line) {
				families[key(word)] = family
			}
		}
	}
	return families
}
