// Package renames pairs the files that a change deleted with those that it added, by content.
//
// It ranks pairs as git does, apart from licence headers, but scores only those that bear on the files asked about, so that a
// commit of thousands of files costs little more than reading them.
package renames

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Change is the difference between two trees.
type Change struct {
	Deleted, Added []objects.Entry
	Read           func(objects.Entry) ([]byte, error)
	// Prefetch is told of the blobs that are about to be read.
	Prefetch func([]objects.ID)
}

type file struct {
	objects.Entry
	partner *file
	// header is the size of the licence header, and size and pieces describe the rest.
	header, size int
	pieces       []piece
}

// Finder answers for one change.
type Finder struct {
	change         Change
	deleted, added []*file
	byName         map[string]*file
	loaded         bool
	incomplete     bool
}

// New prepares to find renames. Contents are read only when they are needed.
func New(change Change) *Finder {
	f := &Finder{change: change, byName: map[string]*file{}}
	// twins holds the deleted and the added files of each content.
	twins := map[objects.ID]*[2][]*file{}
	var sides [2][]*file
	for side, entries := range [][]objects.Entry{change.Deleted, change.Added} {
		for _, entry := range entries {
			one := &file{Entry: entry}
			if twins[entry.ID] == nil {
				twins[entry.ID] = &[2][]*file{}
			}
			f.byName[entry.Name] = one
			twins[entry.ID][side] = append(twins[entry.ID][side], one)
			sides[side] = append(sides[side], one)
		}
	}
	f.deleted, f.added = sides[0], sides[1]
	for _, same := range twins {
		if len(same[0]) > 0 && len(same[1]) > 0 {
			pairTwins(same[0], same[1])
		}
	}
	return f
}

// Destination returns where a deleted file went, or "" if nowhere. known is false if it found no
// destination but could not read every candidate.
func (f *Finder) Destination(name string) (to string, known bool) {
	source := f.byName[name]
	if source.partner == nil && len(f.added) > 0 {
		f.load()
		settle(source, f.deleted, f.added, rank)
	}
	if source.partner == nil {
		return "", !f.incomplete
	}
	return source.partner.Name, true
}

// load reads the files that have no identical partner.
func (f *Finder) load() {
	if f.loaded {
		return
	}
	f.loaded = true
	spoken := func(one *file) bool {
		return one.partner != nil || one.Mode != filemode.Regular && one.Mode != filemode.Executable
	}
	f.deleted, f.added = slices.DeleteFunc(f.deleted, spoken), slices.DeleteFunc(f.added, spoken)
	if len(f.added) == 0 {
		return
	}
	all := slices.Concat(f.deleted, f.added)
	ids := make([]objects.ID, len(all))
	for i, one := range all {
		ids[i] = one.ID
	}
	f.change.Prefetch(ids)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, one := range all {
		group.Go(func() error {
			data, err := f.change.Read(one.Entry)
			code := withoutLicence(data)
			one.header, one.size, one.pieces = len(data)-len(code), len(code), cut(code)
			return err
		})
	}
	f.incomplete = group.Wait() != nil
	// A close match that kept its name beats all others, as in git, and spares comparing every pair.
	byEnding(f.deleted, f.added, 1, func(sources, destinations []*file) {
		if len(sources) == 1 && len(destinations) == 1 && rank(sources[0], destinations[0]) >= leastAlikeName {
			join(sources[0], destinations[0])
		}
	})
}

func join(source, destination *file) { source.partner, destination.partner = destination, source }

// byEnding visits the files without a partner whose paths end in the same names, from the most names
// down to fewest.
func byEnding(sources, destinations []*file, fewest int, visit func(sources, destinations []*file)) {
	deepest := 0
	for _, source := range sources {
		deepest = max(deepest, strings.Count(source.Name, "/")+1)
	}
	for count := deepest; count >= fewest; count-- {
		groups := map[string][2][]*file{}
		for side, files := range [][]*file{sources, destinations} {
			for _, one := range files {
				if names := strings.Split(one.Name, "/"); one.partner == nil && len(names) >= count {
					ending := strings.Join(names[len(names)-count:], "/")
					group := groups[ending]
					group[side] = append(group[side], one)
					groups[ending] = group
				}
			}
		}
		for _, group := range groups {
			visit(group[0], group[1])
		}
	}
}

// pairTwins pairs files of equal content by their names.
func pairTwins(sources, destinations []*file) {
	const mostPairs = 1024
	byEnding(sources, destinations, 0, func(sources, destinations []*file) {
		for i, source := range sources {
			if len(sources)*len(destinations) <= mostPairs {
				settle(source, sources, destinations, func(_, _ *file) int { return identical })
			} else if i < len(destinations) { // so many look alike that their order is as good a guide as any
				join(source, destinations[i])
			}
		}
	})
}

type pair struct {
	source, destination *file
	rank                int
}

// beats orders all pairs. Names decide only between contents that are equally alike.
func (p pair) beats(q pair) bool {
	if p.rank != q.rank || p.rank == 0 {
		return p.rank > q.rank
	}
	pEnd, pStart := overlap(p.source.Name, p.destination.Name)
	qEnd, qStart := overlap(q.source.Name, q.destination.Name)
	return cmp.Or(pEnd-qEnd, pStart-qStart,
		strings.Compare(q.source.Name, p.source.Name), strings.Compare(q.destination.Name, p.destination.Name)) > 0
}

// overlap counts the whole names that two paths share at their end, and the bytes at their start.
// Paths with different last names share nothing, which leaves them in the order that git takes.
func overlap(a, b string) (end, start int) {
	if path.Base(a) != path.Base(b) {
		return 0, 0
	}
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for ; a != "." && b != "." && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		end++
	}
	return end, start
}

// settle gives source the partner that it would get if all pairs were taken from the best down. A
// pair is final once each file is the other's best; a rival with a better claim is settled first.
func settle(source *file, sources, destinations []*file, rank func(source, destination *file) int) {
	for source.partner == nil {
		var best pair
		for _, destination := range destinations {
			if destination.partner == nil {
				if p := (pair{source, destination, rank(source, destination)}); p.beats(best) {
					best = p
				}
			}
		}
		if best.rank == 0 {
			return
		}
		for _, rival := range sources {
			if rival.partner == nil {
				if p := (pair{rival, best.destination, rank(rival, best.destination)}); p.beats(best) {
					best = p
				}
			}
		}
		if best.source == source {
			join(source, best.destination)
		} else {
			settle(best.source, sources, destinations, rank)
		}
	}
}
