package scaffold

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/kernels"
)

// code is the entry's source, and then the other C++ of the kernel's folder, less its tests.
type code []words

func readCode(dir string, source words) (code, error) {
	all := code{source}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (cann.InTests(name) || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !kernels.IsCode(name):
			return nil
		}
		text, err := fs.ReadFile(folder, name)
		all = append(all, wordsOf(text))
		return err
	})
	return all, err
}

// calls returns the arguments of each call of a macro or a method.
func (c code) calls(name string) (all [][]string) {
	for _, file := range c {
		for i := range len(file) - 1 {
			if file[i] != name || file[i+1] != "(" {
				continue
			}
			inside, _ := file[i+1:].enclosed()
			var arguments []string
			for _, argument := range inside.split() {
				arguments = append(arguments, strings.Join(argument, ""))
			}
			if len(arguments) > 0 {
				all = append(all, arguments)
			}
		}
	}
	return all
}

// tilingStruct prefers the kernel's word to the host's. It is empty if neither names one.
func (c code) tilingStruct() string {
	for _, macro := range []string{"REGISTER_TILING_DEFAULT", "GET_TILING_DATA_WITH_STRUCT"} {
		if calls := c.calls(macro); len(calls) > 0 {
			return calls[0][0]
		}
	}
	if calls := c.calls("REGISTER_TILING_DATA_CLASS"); len(calls) > 0 {
		return calls[0][len(calls[0])-1]
	}
	return ""
}

var wholeNumber = regexp.MustCompile(`^(\d+)[uUlL]*$`)

// tilingKey is the first that the source tests for. One that is no plain number goes in a comment.
func (c code) tilingKey() string {
	if calls := c[:1].calls("TILING_KEY_IS"); len(calls) > 0 {
		if match := wholeNumber.FindStringSubmatch(calls[0][0]); match != nil {
			return match[1]
		}
		return "0  # the source tests for " + calls[0][0]
	}
	return "0"
}

// members reads a plain struct, or one that the host code defines with its macros.
func (c code) members(name string) []declaration {
	for _, file := range c {
		if members, found := membersOf(file, name); found {
			return members
		}
	}
	for _, file := range c {
		for i := range len(file) - 2 {
			if file[i] == "BEGIN_TILING_DATA_DEF" && file[i+2] == name {
				return macroMembers(file[i:])
			}
		}
	}
	return nil
}

func macroMembers(definition words) (members []declaration) {
	for i, word := range definition {
		if word == "END_TILING_DATA_DEF" {
			break
		}
		if strings.HasPrefix(word, "TILING_DATA_FIELD_DEF") {
			inside, _ := definition[i+1:].enclosed()
			if parts := inside.split(); len(parts) > 1 {
				d := declarationOf(slices.Concat(parts[0], parts[len(parts)-1]))
				d.array = len(parts) > 2
				members = append(members, d)
			}
		}
	}
	return members
}
