package objects

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sort"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"golang.org/x/exp/mmap"
)

// The layout of a version 2 pack index, from gitformat-pack(5): a header, 256 running counts, then
// for each object a name, a checksum and an offset, each kind in a table of its own.
const (
	indexMagic   = 0xff744f63
	indexVersion = 2
	fanoutStart  = 8
	namesStart   = fanoutStart + 256*4
	nameSize     = len(plumbing.ZeroHash)
	largeOffset  = 1 << 31
)

const (
	// longestDeltaChain is above git's own limit, and stops a damaged pack from looping.
	longestDeltaChain = 10000
	recentBytes       = 24 << 20
)

var errDamagedPack = errors.New("damaged pack file")

type pack struct {
	index, data *mmap.ReaderAt
	count       int
	scanners    sync.Pool

	// recent holds objects by offset, because neighbouring versions are deltas of each other.
	mu         sync.Mutex
	recent     map[int64]Object
	recentSize int
}

func openPack(stem string) (*pack, error) {
	index, err := mmap.Open(stem + ".idx")
	if err != nil {
		return nil, err
	}
	data, err := mmap.Open(stem + ".pack")
	if err != nil {
		return nil, errors.Join(err, index.Close())
	}
	p := &pack{index: index, data: data, recent: map[int64]Object{}}
	p.count = int(p.word(namesStart - 4))
	if p.word(0) != indexMagic || p.word(4) != indexVersion || index.Len() < namesStart+p.count*(nameSize+8) {
		return nil, errors.Join(errDamagedPack, p.close())
	}
	p.scanners.New = func() any { return packfile.NewScanner(io.NewSectionReader(data, 0, int64(data.Len()))) }
	return p, nil
}

func (p *pack) close() error { return errors.Join(p.index.Close(), p.data.Close()) }

// word reads 32 bits of the index, or zero past its end.
func (p *pack) word(at int) uint32 {
	var word [4]byte
	if _, err := p.index.ReadAt(word[:], int64(at)); err != nil {
		return 0
	}
	return binary.BigEndian.Uint32(word[:])
}

func (p *pack) name(i int) (name [nameSize]byte) {
	_, _ = p.index.ReadAt(name[:], int64(namesStart+i*nameSize)) // openPack checked the length
	return name
}

func (p *pack) idAt(i int) ID {
	name := p.name(i)
	return ID(name[:])
}

// search returns the position of the first name that is not below id.
func (p *pack) search(id ID) int {
	return sort.Search(p.count, func(i int) bool {
		name := p.name(i)
		return string(name[:]) >= string(id)
	})
}

func (p *pack) find(id ID) (offset int64, ok bool) {
	i := p.search(id)
	if i == p.count || p.idAt(i) != id {
		return 0, false
	}
	offsets := namesStart + p.count*(nameSize+4)
	small := p.word(offsets + 4*i)
	if small < largeOffset {
		return int64(small), true
	}
	at := offsets + 4*p.count + 8*int(small-largeOffset)
	return int64(p.word(at))<<32 | int64(p.word(at+4)), true
}

func (p *pack) read(offset int64, depth int) (Object, error) {
	p.mu.Lock()
	object, ok := p.recent[offset]
	p.mu.Unlock()
	if ok {
		return object, nil
	}
	header, data, err := p.inflate(offset)
	if err != nil {
		return Object{}, err
	}
	object = Object{header.Type, data}
	if header.Type.IsDelta() {
		baseOffset, found := header.OffsetReference, true
		if header.Type == plumbing.REFDeltaObject {
			baseOffset, found = p.find(ID(header.Reference[:]))
		}
		if !found || depth > longestDeltaChain {
			return Object{}, errDamagedPack
		}
		if object, err = p.read(baseOffset, depth+1); err != nil {
			return Object{}, err
		}
		if object.Data, err = packfile.PatchDelta(object.Data, data); err != nil {
			return Object{}, err
		}
	}
	p.remember(offset, object)
	return object, nil
}

func (p *pack) inflate(offset int64) (*packfile.ObjectHeader, []byte, error) {
	scanner := p.scanners.Get().(*packfile.Scanner)
	header, err := scanner.SeekObjectHeader(offset)
	if err != nil {
		return nil, nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, min(max(header.Length, 0), recentBytes)))
	// Hiding the buffer's ReadFrom keeps it from growing past the size that the header gave.
	if _, _, err := scanner.NextObject(struct{ io.Writer }{data}); err != nil {
		return nil, nil, err
	}
	p.scanners.Put(scanner)
	return header, data.Bytes(), nil
}

func (p *pack) remember(offset int64, object Object) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.recentSize += len(object.Data); p.recentSize > recentBytes {
		clear(p.recent)
		p.recentSize = len(object.Data)
	}
	p.recent[offset] = object
}
