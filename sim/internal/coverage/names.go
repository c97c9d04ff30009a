package coverage

import "github.com/owners/owners/sim/internal/cxx"

// PortableRoot stands for the repository's root in an object that was compiled with [Portable].
const PortableRoot = "/@repository"

// Portable returns the flags for an object that is cached, and so is later linked under another root.
func Portable(root string) []string {
	return []string{"-ffile-prefix-map=" + root + "=" + PortableRoot}
}

// namer turns a compiler's file names into paths from the root. The same few names come very often.
type namer struct {
	root  string
	known map[string]string
}

func newNamer(root string) namer { return namer{root, map[string]string{}} }

// of returns "" for a file outside the repository.
func (n namer) of(file string) string {
	name, known := n.known[file]
	if !known {
		if name, known = cxx.Relative(PortableRoot, file); !known {
			name, _ = cxx.Relative(n.root, file)
		}
		n.known[file] = name
	}
	return name
}
