package proc

import (
	"context"
	"crypto/rand"
	"time"
)

// family is a child and everything that it starts. Members share a process group and, in case one
// leaves the group, a mark in their environment.
type family struct {
	leader  int
	mark    string
	started time.Time
}

func newFamily() *family {
	return &family{mark: "OWNERS_PROCESS_" + rand.Text() + "=1", started: time.Now()}
}

// memoryInterval trades the cost of a look against how far a runaway child gets past its limit.
const memoryInterval = 500 * time.Millisecond

// watchMemory polls the resident size. An address-space limit would be simpler, but simulators and
// vendor runtimes reserve far more than they touch.
func (f *family) watchMemory(ctx context.Context, limit int64, exceeded func()) {
	ticker := time.NewTicker(memoryInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if f.residentBytes() > limit {
				exceeded()
				return
			}
		}
	}
}
