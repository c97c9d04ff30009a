package trace_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/ascend/internal/check"
	"github.com/owners/owners/sim/ascend/internal/trace"
)

// record returns a record of runtime/trace.h whose fields are zero but for the first two.
func record(kind, a byte) []byte { return append([]byte{kind, a}, make([]byte, 46)...) }

const access, barrier = 6, 9

func TestRecordThatIsCutShortIsDropped(t *testing.T) {
	var pipes []trace.Pipe
	stream := append(record(barrier, 4), record(barrier, 5)[:47]...)
	err := trace.Stream(bytes.NewReader(stream), func(event trace.Event) { pipes = append(pipes, event.(*trace.Barrier).Pipe) })
	if err != nil || len(pipes) != 1 || pipes[0] != trace.MTE2 {
		t.Errorf("got barriers on %v and %v, want one on MTE2", pipes, err)
	}
}

// A kernel can overwrite the trace's buffer, and that must not bring the checks down.
func TestNonsenseIsCorrupt(t *testing.T) {
	for name, stream := range map[string][]byte{
		"unknown kind":          record(200, 0),
		"unknown pipe":          record(barrier, 8),
		"access with no buffer": record(access, 0),
		"endless text":          append(make([]byte, 16), bytes.Repeat([]byte{0x7f}, 32)...),
	} {
		checker := check.New(check.Config{Chip: cann.Ascend950})
		if err := trace.Stream(bytes.NewReader(stream), checker.Listen); !errors.Is(err, trace.ErrCorrupt) {
			t.Errorf("%s: got %v, want ErrCorrupt", name, err)
		}
	}
}
