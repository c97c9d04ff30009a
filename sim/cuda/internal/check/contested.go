package check

import (
	"iter"

	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Contest has the bytes over which a read races with a write. Such a race is harmless if the
// value goes nowhere. The read may come first, so a second run follows every read of these bytes.
type Contest struct {
	// Harmful is set by a race between writes, or by more races than are worth following.
	Harmful bool
	// writers maps a word to the thread that writes it, or to the zero stamp if several do.
	writers map[contestedWord]stamp
}

// contestedWord is four bytes of global memory, or of one block's shared memory after one barrier.
type contestedWord struct {
	index          uint64
	block, barrier uint32
}

const (
	contestedWordSize = 4
	maxContestedWords = 1 << 20
)

// MayBeHarmless reports whether there are races, all between a read and a write.
func (c *Contest) MayBeHarmless() bool { return !c.Harmful && len(c.writers) > 0 }

// Add takes in another block's races.
func (c *Contest) Add(other *Contest) {
	c.Harmful = c.Harmful || other.Harmful
	for word, writer := range other.writers {
		c.add(word, writer)
	}
}

func (c *Contest) add(word contestedWord, writer stamp) {
	if c.Harmful = c.Harmful || len(c.writers) == maxContestedWords; c.Harmful {
		return
	}
	if c.writers == nil {
		c.writers = map[contestedWord]stamp{}
	}
	if known, ok := c.writers[word]; ok && known.distance(writer) != 0 {
		writer = stamp{}
	}
	c.writers[word] = writer
}

func (r *Races) wordsOf(a *Access, thread int) iter.Seq[contestedWord] {
	return func(yield func(contestedWord) bool) {
		address := a.Address[thread%len(a.Address)]
		word := contestedWord{index: address / contestedWordSize}
		if a.Region.Space == ptx.Shared {
			word.block, word.barrier = r.order.block, r.order.barrier
		}
		for word.index*contestedWordSize < address+uint64(a.Size) && yield(word) {
			word.index++
		}
	}
}

// contest records a race.
func (r *Races) contest(a *Access, now, prior stamp, wrote bool) {
	writer := now
	if a.Kind == program.Load {
		writer = prior
	} else if wrote {
		r.Found.Harmful = true
	}
	for word := range r.wordsOf(a, now.thread()) {
		r.Found.add(word, writer)
	}
}

// followContested makes undefined what a load gets from the bytes of an earlier run's races.
func (r *Races) followContested(a *Access, warp stamp) {
	for _, lane := range a.Lanes {
		now, bytes := warp, uint32(1<<contestedWordSize-1)
		now.packed |= uint32(lane)
		for word := range r.wordsOf(a, now.thread()) {
			if writer, ok := r.Follow.writers[word]; ok && writer.distance(now) != 0 {
				r.Loaded(lane, bytes, Contested)
			}
			bytes <<= contestedWordSize
		}
	}
}
