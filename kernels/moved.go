package kernels

import (
	"bytes"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// pair is one kernel's folder in each revision, or "" where it is absent.
type pair struct{ base, head string }

// pairUp follows a kernel whose folder moved, so that it keeps its old findings and its reference.
func pairUp(base, head *Set) []pair {
	var pairs []pair
	var gone []string
	if base != nil {
		gone = slices.DeleteFunc(base.Names(), func(name string) bool { return head.loaded[name] != nil })
	}
	linesOf := map[string]map[string]bool{}
	for _, name := range head.names {
		from := name
		if len(gone) > 0 && base.loaded[name] == nil {
			now, best := head.distinctLines(name), minSimilarity
			for _, old := range gone {
				if linesOf[old] == nil {
					linesOf[old] = base.distinctLines(old)
				}
				score := similarity(linesOf[old], now)
				if path.Base(old) == path.Base(name) {
					score += minSimilarity
				}
				if score > best {
					from, best = old, score
				}
			}
			gone = slices.DeleteFunc(gone, func(old string) bool { return old == from })
		}
		pairs = append(pairs, pair{from, name})
	}
	for _, name := range gone {
		pairs = append(pairs, pair{base: name})
	}
	return pairs
}

// minSimilarity is the share of lines that makes a move, as it does for git.
const minSimilarity = 0.5

func similarity(a, b map[string]bool) float64 {
	shared := 0
	for line := range a {
		if b[line] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}

// distinctLines gathers the lines of a folder's files. One that cannot be read adds none.
func (s *Set) distinctLines(dir string) map[string]bool {
	lines := map[string]bool{}
	for _, file := range paths.Under(s.tree.Files(), dir) {
		if data, err := s.tree.ReadFile(file); err == nil && !isDocument(file) {
			for line := range bytes.Lines(data) {
				lines[string(bytes.TrimSpace(line))] = true
			}
		}
	}
	return lines
}

// Remains reports whether the kernel's code is still in the repository, with or without a manifest.
func (s Selection) Remains() bool {
	if s.Head != nil {
		return true
	}
	code := s.Base.sourceRoots()
	if _, isShell := kindOf[model.Shell](s.Base); isShell {
		code = s.Base.ownFiles(s.Base.Name)
	}
	return slices.ContainsFunc(code, func(file string) bool {
		return s.headSet.lists(file) || slices.ContainsFunc(s.headSet.tree.Files(), func(moved string) bool {
			return path.Base(moved) == path.Base(file) && isCode(moved) && !s.Base.set.lists(moved)
		})
	})
}
