package teams

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/owners/owners/internal/result"
)

// Moment reads a date in UTC, a time, or the start of the hash of a commit that the results name. resolve is
// asked about anything else.
func (r *Report) Moment(text string, resolve func(name string) (*result.Revision, error)) (result.Revision, error) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, text); err == nil {
			return result.Revision{Name: text, Time: at.UTC()}, nil
		}
	}
	const shortestHash = 7
	named := slices.Clone(r.order)
	if r.Base != nil {
		named = append(named, *r.Base)
	}
	if i := slices.IndexFunc(named, func(c result.Revision) bool { return strings.HasPrefix(c.Commit, text) }); i >= 0 && len(text) >= shortestHash {
		return named[i], nil
	}
	resolved, err := resolve(text)
	if err != nil {
		return result.Revision{}, fmt.Errorf("%q is neither a date such as 2026-01-31 nor a commit of these results: %w", text, err)
	}
	return *resolved, nil
}
