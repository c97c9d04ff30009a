package gitscan

import (
	"fmt"
	"strings"

	"github.com/owners/owners/gitscan/internal/objects"
)

// prefetch asks a partial clone's remote for many objects at once. Should that fail, each is asked
// for again when it is read, and the error is reported then.
func (r *Repo) prefetch(ids []objects.ID) {
	for _, remote := range r.section("remote").Subsections {
		if remote.Option("promisor") != "true" || r.refs == nil {
			continue
		}
		var missing strings.Builder
		for _, id := range ids {
			if !r.objects.Has(id) {
				fmt.Fprintln(&missing, id)
			}
		}
		if missing.Len() > 0 {
			_, _ = r.git.Filter(missing.String(), "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags",
				"--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote.Name)
		}
	}
}
