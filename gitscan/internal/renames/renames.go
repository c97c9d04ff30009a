// Package renames pairs the files that a change deleted with those that it added, by content.
//
// It ranks pairs as git does, but scores only those that bear on the files asked about, so that a
// commit of thousands of files costs little more than reading them.
package renames

import (
	"bytes"
	"cmp"
	"hash/maphash"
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

// Similarity is the share of the larger file that both hold, in millionths.
const (
	identical      = 1_000_000
	leastAlike     = identical / 2
	leastAlikeName = identical * 3 / 4
)

type file struct {
	objects.Entry
	partner *file
	// namesake is the one file on the other side with the same last name, if each side has just one.
	namesake *file
	size     int
	pieces   []piece
}

// piece is the number of bytes that a file has in lines of one hash.
type piece struct {
	hash  uint64
	bytes int
}

// Finder answers for one change.
type Finder struct {
	change         Change
	deleted, added []*file
	byName         map[string]*file
	// twins holds the deleted and the added files of each content.
	twins      map[objects.ID]*[2][]*file
	loaded     bool
	incomplete bool
}

// New prepares to find renames. Contents are read only when they are needed.
func New(change Change) *Finder {
	f := &Finder{change: change, byName: map[string]*file{}, twins: map[objects.ID]*[2][]*file{}}
	var sides [2][]*file
	for side, entries := range [][]objects.Entry{change.Deleted, change.Added} {
		for _, entry := range entries {
			one := &file{Entry: entry}
			if f.twins[entry.ID] == nil {
				f.twins[entry.ID] = &[2][]*file{}
			}
			f.byName[entry.Name] = one
			f.twins[entry.ID][side] = append(f.twins[entry.ID][side], one)
			sides[side] = append(sides[side], one)
		}
	}
	f.deleted, f.added = sides[0], sides[1]
	return f
}

// Destination returns where a deleted file went, or "" if nowhere. known is false if it found no
// destination but could not read every candidate.
func (f *Finder) Destination(name string) (to string, known bool) {
	source := f.byName[name]
	twins := f.twins[source.ID]
	settle(source, twins[0], twins[1], func(_, _ *file) int { return identical })
	if source.partner == nil && len(f.added) > 0 {
		f.load()
		settle(source, f.deleted, f.added, rank)
	}
	if source.partner == nil {
		return "", !f.incomplete
	}
	return source.partner.Name, true
}

// load pairs the identical files, and reads the rest.
func (f *Finder) load() {
	if f.loaded {
		return
	}
	f.loaded = true
	for _, twins := range f.twins {
		if len(twins[0]) == len(twins[1]) {
			continue // they pair up among themselves, when asked
		}
		for _, source := range twins[0] {
			settle(source, twins[0], twins[1], func(_, _ *file) int { return identical })
		}
	}
	spoken := func(one *file) bool {
		twins := f.twins[one.ID]
		return one.partner != nil || len(twins[0]) == len(twins[1]) || one.Mode != filemode.Regular && one.Mode != filemode.Executable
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
			one.size, one.pieces = len(data), cut(data)
			return err
		})
	}
	f.incomplete = group.Wait() != nil
	added := uniqueNames(f.added)
	for name, source := range uniqueNames(f.deleted) {
		if source != nil {
			source.namesake = added[name]
		}
	}
}

// uniqueNames maps each last name to its file, or to nil if several have it.
func uniqueNames(files []*file) map[string]*file {
	unique := map[string]*file{}
	for _, one := range files {
		if _, seen := unique[path.Base(one.Name)]; seen {
			unique[path.Base(one.Name)] = nil
		} else {
			unique[path.Base(one.Name)] = one
		}
	}
	return unique
}

var seed = maphash.MakeSeed()

// cut splits content into lines of at most 64 bytes, and sums them by hash.
func cut(data []byte) []piece {
	const longest = 64
	var pieces []piece
	if bytes.Contains(data, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	for line := range bytes.Lines(data) {
		for part := range slices.Chunk(line, longest) {
			pieces = append(pieces, piece{maphash.Bytes(seed, part), len(part)})
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.hash, b.hash) })
	summed := pieces[:0]
	for _, p := range pieces {
		if n := len(summed); n > 0 && summed[n-1].hash == p.hash {
			summed[n-1].bytes += p.bytes
		} else {
			summed = append(summed, p)
		}
	}
	return summed
}

// rank is zero for files that are too unlike. A close match that kept its name beats all others.
func rank(source, destination *file) int {
	larger := max(source.size, destination.size)
	if larger == 0 || 2*min(source.size, destination.size) < larger {
		return 0
	}
	common := 0
	for a, b := source.pieces, destination.pieces; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].hash < b[0].hash:
			a = a[1:]
		case a[0].hash > b[0].hash:
			b = b[1:]
		default:
			common += min(a[0].bytes, b[0].bytes)
			a, b = a[1:], b[1:]
		}
	}
	switch alike := int(int64(common) * identical / int64(larger)); {
	case alike < leastAlike:
		return 0
	case alike >= leastAlikeName && source.namesake == destination:
		return identical + alike
	default:
		return alike
	}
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
			source.partner, best.destination.partner = best.destination, source
		} else {
			settle(best.source, sources, destinations, rank)
		}
	}
}
