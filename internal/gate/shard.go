package gate

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/gate/shards"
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

// share picks this shard's kernels.
func (c *change) share(all []kernels.Selection) ([]kernels.Selection, error) {
	if c.Shard == nil {
		return all, nil
	}
	// A shard that went on without the file would split differently from the others.
	data, err := c.head.ReadFile(shards.CostsFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	costs, err := shards.ParseCosts(shards.CostsFile, data)
	if err != nil {
		c.note("the shards may be uneven: %v", err)
	}
	work := make([]shards.Kernel, len(all))
	for i, s := range all {
		work[i] = shards.Kernel{Name: s.Name(), HasTests: s.Head != nil && s.Head.HasTests()}
	}
	shardOf := shards.Split(work, c.Shard.Count, costs)
	return slices.DeleteFunc(slices.Clone(all), func(s kernels.Selection) bool { return shardOf[s.Name()] != c.Shard.Index }), nil
}
