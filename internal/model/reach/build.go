package reach

import (
	"bytes"
	"maps"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
)

// build is the cases that were compiled from the same lines.
type build struct {
	coverage model.Coverage
	read     func(name string) ([]byte, error)
	texts    map[string][]byte
	files    map[string]*file
	uses     map[string]bool
}

func newBuild(c model.Coverage, read func(string) ([]byte, error)) *build {
	return &build{c, read, map[string][]byte{}, map[string]*file{}, map[string]bool{}}
}

func (b *build) open(name string, tokens []cxxtext.Token) *file {
	if b.files[name] == nil {
		b.files[name] = newFile(b, tokens, b.coverage[name])
	}
	return b.files[name]
}

// used reports whether code that ran names a macro or template.
func (b *build) used(name string) bool {
	if used, known := b.uses[name]; known {
		return used
	}
	b.uses[name] = false // A name that only its own definition mentions is not used.
	b.uses[name] = slices.ContainsFunc(slices.Sorted(maps.Keys(b.coverage)), func(path string) bool {
		text, known := b.texts[path]
		if !known {
			text, _ = b.read(path) // A file that cannot be read shows no use.
			b.texts[path] = text
		}
		if !bytes.Contains(text, []byte(name)) {
			return false
		}
		if b.files[path] == nil {
			b.open(path, cxxtext.Tokenize(text))
		}
		return b.files[path].uses(name)
	})
	return b.uses[name]
}

func (f *file) uses(name string) bool {
	for i, t := range f.Tokens {
		n := f.Owner[i]
		if t.Text != name || n == nil || f.token(i).State != Ran {
			continue
		}
		// A class's own head, an alias and a constant only pass the name on.
		isAlias := n.Kind == cxxtext.Declaration && slices.Contains([]string{"using", "typedef"}, f.Tokens[n.First].Text)
		if (isAlias || n.Kind == cxxtext.Constant || n.Kind == cxxtext.Scope && n.NameAt == i) && !f.build.used(n.Name) {
			continue
		}
		return true
	}
	return false
}
