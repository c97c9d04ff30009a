// Package shards splits kernels among parallel jobs. Each job works the split out by itself, so it
// depends only on the commit.
package shards

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Kernel is a unit of work.
type Kernel struct {
	Name string
	// HasTests is unset for a kernel that is at most compiled.
	HasTests bool
}

// Split gives each kernel's shard, counting from 1. The costliest goes first, each to the shard with the
// least work so far, which is at most a third worse than the best split.
func Split(kernels []Kernel, count int, recorded Costs) map[string]int {
	cost := estimate(kernels, recorded)
	ordered := slices.SortedFunc(slices.Values(kernels), func(a, b Kernel) int {
		return cmp.Or(cmp.Compare(cost[b.Name], cost[a.Name]), strings.Compare(a.Name, b.Name))
	})
	loads, shardOf := make([]time.Duration, min(count, len(kernels))), map[string]int{}
	for _, k := range ordered {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += cost[k.Name]
		shardOf[k.Name] = lightest + 1
	}
	return shardOf
}

// estimate gives a kernel with tests and no record the mean of those that have one.
func estimate(kernels []Kernel, recorded Costs) Costs {
	// Nothing is free, or all such kernels would go to one shard.
	const least = 100 * time.Millisecond
	var sum, known time.Duration
	for _, k := range kernels {
		if cost, ok := recorded[k.Name]; ok && k.HasTests {
			sum, known = sum+cost, known+1
		}
	}
	usual := time.Minute
	if known > 0 {
		usual = sum / known
	}
	costs := Costs{}
	for _, k := range kernels {
		cost, ok := recorded[k.Name]
		if !ok && k.HasTests {
			cost = usual
		}
		costs[k.Name] = max(cost, least)
	}
	return costs
}
