package check

import "github.com/owners/owners/sim/ascend/internal/trace"

// counters counts copies and the bytes that they were asked to move.
type counters struct {
	copies, bytes map[trace.Direction]int64
}

func (c *counters) listen(event trace.Event) {
	switch event := event.(type) {
	case *trace.Launch:
		if c.copies == nil {
			c.copies, c.bytes = map[trace.Direction]int64{"in": 0, "out": 0}, map[trace.Direction]int64{}
		}
	case *trace.Copy:
		if c.copies != nil {
			c.copies[event.Direction]++
			c.bytes[event.Direction] += event.Bytes
		}
	}
}

// totals is nil if nothing was launched.
func (c *counters) totals() map[string]int64 {
	if c.copies == nil {
		return nil
	}
	totals := map[string]int64{}
	for direction, count := range c.copies {
		totals["copies_"+string(direction)] = count
		totals["bytes_"+string(direction)] = c.bytes[direction]
	}
	return totals
}
