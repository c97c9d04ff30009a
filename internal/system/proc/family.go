package proc

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/owners/owners/internal/system/sandbox"
)

// family is a child and everything that it starts. Members share a session and, in case one leaves
// it, a mark. The sandbox keeps that on them; where there is none, it is in their environment.
type family struct {
	leader  int
	mark    sandbox.Mark
	started time.Time
}

func newFamily() *family {
	return &family{mark: sandbox.Mark(rand.Int64()), started: time.Now()}
}

func (f *family) variable() string { return fmt.Sprintf("OWNERS_PROCESS_%d=1", f.mark) }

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
