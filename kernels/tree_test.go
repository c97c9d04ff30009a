package kernels

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

// mapTree is a revision with no symbolic links.
type mapTree map[string]string

func (m mapTree) Files() []string        { return slices.Sorted(maps.Keys(m)) }
func (m mapTree) Executable(string) bool { return false }

func (m mapTree) ContentID(name string) (string, error) {
	data, err := m.ReadFile(name)
	return "content:" + string(data), err
}

func (m mapTree) ReadFile(name string) ([]byte, error) {
	if text, ok := m[name]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (m mapTree) RealPath(name string) (string, error) {
	for file := range m {
		if file == name || strings.HasPrefix(file, name+"/") {
			return name, nil
		}
	}
	return "", fs.ErrNotExist
}

const deleted = "\x00deleted"

// affectedBy applies edits to a tree, and returns each affected kernel's reasons.
func affectedBy(t *testing.T, base, edits mapTree) map[string][]string {
	t.Helper()
	head := maps.Clone(base)
	maps.Copy(head, edits)
	maps.DeleteFunc(head, func(_, text string) bool { return text == deleted })
	set := Find(head, Options{})
	selections, err := Affected(set.At(base), set, edits.Files())
	if err != nil {
		t.Fatal(err)
	}
	reasons := map[string][]string{}
	for _, s := range selections {
		reasons[s.Name()] = s.Because
	}
	return reasons
}
