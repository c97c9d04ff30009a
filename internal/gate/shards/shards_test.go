package shards_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/owners/owners/internal/gate/shards"
)

// A greedy split leaves no shard behind another by more than one kernel's cost.
func TestShardsAgreeAndAreEven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var kernels []shards.Kernel
		costs, dearest := shards.Costs{}, time.Duration(0)
		for i, seconds := range rapid.SliceOf(rapid.IntRange(1, 300)).Draw(t, "seconds") {
			name := fmt.Sprint("op", i)
			kernels, costs[name] = append(kernels, shards.Kernel{Name: name, HasTests: true}), time.Duration(seconds)*time.Second
			dearest = max(dearest, costs[name])
		}
		count := rapid.IntRange(1, 8).Draw(t, "shards")
		split := shards.Split(kernels, count, costs)
		if other := shards.Split(rapid.Permutation(kernels).Draw(t, "order"), count, costs); !maps.Equal(split, other) {
			t.Fatalf("the order of the kernels matters: %v and %v", split, other)
		}
		loads := make([]time.Duration, count)
		for _, k := range kernels {
			loads[split[k.Name]-1] += costs[k.Name]
		}
		if slices.Max(loads)-slices.Min(loads) > dearest {
			t.Fatalf("loads %v", loads)
		}
	})
}

func TestAKernelWithNoRecordCostsTheMean(t *testing.T) {
	kernels := []shards.Kernel{{"big", true}, {"new", true}, {"small", true}, {"untested", false}}
	got := shards.Split(kernels, 2, shards.Costs{"big": 50 * time.Second, "small": 10 * time.Second, "unaffected": time.Hour})
	if want := map[string]int{"big": 1, "new": 2, "small": 2, "untested": 2}; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCostsAsTheyAreSaved(t *testing.T) {
	got, err := shards.ParseCosts("costs", []byte("\ufeff# nightly\r\n9\ta\r\n\r\n1.5  b c \r\n-3 d\r\n1,5 e\r\n2\ta"))
	if want := (shards.Costs{"a": 2 * time.Second, "b c": 1500 * time.Millisecond}); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if err == nil || !strings.HasPrefix(err.Error(), "costs:5:") {
		t.Errorf("got %v", err)
	}
}
