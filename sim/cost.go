package sim

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

// costs adds up how long each kernel's answers held a core. An answer from the cache counts as much as
// it did when it was made, so a warm run gives the costs of a cold one.
type costs struct {
	mu       sync.Mutex
	byKernel map[string]time.Duration
}

func (c *costs) add(kernel string, cost time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKernel == nil {
		c.byKernel = map[string]time.Duration{}
	}
	c.byKernel[kernel] += cost
}

// Costs gives the time that each kernel so far would take on one core, with an empty cache.
func (r *Runner) Costs() map[string]time.Duration {
	r.costs.mu.Lock()
	defer r.costs.mu.Unlock()
	return maps.Clone(r.costs.byKernel)
}

type meterKey struct{}

// metered runs work, and returns the time that was charged to its context.
func metered[T any](ctx context.Context, work func(context.Context) (T, error)) (T, time.Duration, error) {
	var spent atomic.Int64
	value, err := work(context.WithValue(ctx, meterKey{}, &spent))
	return value, time.Duration(spent.Load()), err
}

// chargeSince adds the time since start to the context's meter, if it has one.
func chargeSince(ctx context.Context, start time.Time) {
	if spent, ok := ctx.Value(meterKey{}).(*atomic.Int64); ok {
		spent.Add(int64(time.Since(start)))
	}
}
