package kernels

import (
	"path"
	"slices"
)

// pair is one kernel's folder in each revision, or "" where it is absent.
type pair struct{ base, head string }

// pairUp follows a kernel whose folder moved, so that it keeps its old findings and its reference.
func pairUp(base, head *Set) []pair {
	var gone []string
	if base != nil {
		gone = slices.DeleteFunc(base.Names(), func(name string) bool { return head.loaded[name] != nil })
	}
	var pairs []pair
	for _, name := range head.names {
		from := name
		if base != nil && base.loaded[name] == nil {
			if i := slices.IndexFunc(gone, func(old string) bool { return movedTo(base, old, head, name) }); i >= 0 {
				from = gone[i]
				gone = slices.Delete(gone, i, i+1)
			}
		}
		pairs = append(pairs, pair{from, name})
	}
	for _, name := range gone {
		pairs = append(pairs, pair{base: name})
	}
	return pairs
}

// movedTo reports whether a folder that appeared has the name of one that went, or half its contents.
func movedTo(base *Set, old string, head *Set, name string) bool {
	if path.Base(old) == path.Base(name) {
		return true
	}
	before := base.contentIDs(old)
	kept := 0
	for id := range head.contentIDs(name) {
		if before[id] {
			kept++
		}
	}
	return 2*kept >= len(before)
}

func (s *Set) contentIDs(dir string) map[string]bool {
	ids := map[string]bool{}
	for _, file := range below(s.tree.Files(), dir) {
		if id, err := s.tree.ContentID(file); err == nil {
			ids[id] = true
		}
	}
	return ids
}
