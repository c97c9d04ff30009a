package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// ParseShard reads I/N.
func ParseShard(text string) (*result.Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return nil, fmt.Errorf("--shard takes I/N with I from 1 to N, as in 2/4, not %q", text)
	}
	return &result.Shard{Index: index, Count: count}, nil
}

// share deals the kernels out like cards: first those with tests, which take the time, and in the
// order of their names, which spreads a family of similar ones.
func share(selections []kernels.Selection, shard *result.Shard) []kernels.Selection {
	if shard == nil {
		return selections
	}
	var tested, rest, mine []kernels.Selection
	for _, s := range selections {
		if s.Head != nil && s.Head.HasTests() {
			tested = append(tested, s)
		} else {
			rest = append(rest, s)
		}
	}
	for i, s := range slices.Concat(tested, rest) {
		if i%shard.Count == shard.Index-1 {
			mine = append(mine, s)
		}
	}
	return mine
}
