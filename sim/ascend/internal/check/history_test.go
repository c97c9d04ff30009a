package check

import (
	"math/rand/v2"
	"testing"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

// Each trial has too few writes for a page to forget any, so a plain array is the reference.
func TestHistoryKnowsTheLatestWriteOfEachByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		var h history
		var latest [2 * pageSize]uint32
		var high int64
		for epoch := uint32(1); epoch < maxVisits/2; epoch++ {
			// Most writes follow the last one, as in a loop.
			low := high + random.Int64N(2)
			if epoch == 1 || random.IntN(8) == 0 {
				low = pageSize - 200 + random.Int64N(400)
			}
			high = low + 1 + random.Int64N(24)
			newest := map[int64]uint32{}
			for old, common := range h.overlaps(low, high) {
				for at := common.low; at < common.high; at++ {
					newest[at] = max(newest[at], old.epoch)
				}
			}
			for at := low; at < high; at++ {
				if newest[at] != latest[at] {
					t.Fatalf("trial %d: write %d finds write %d at byte %d, want %d", trial, epoch, newest[at], at, latest[at])
				}
				latest[at] = epoch
			}
			h.add(visit{epoch: epoch, mode: trace.Write}, low, high, false)
		}
	}
}
