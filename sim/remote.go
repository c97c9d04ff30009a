package sim

import (
	"context"

	"github.com/owners/owners/internal/system/cache"
)

// ShareCache makes the runner use a remote cache too. Call it before any kernel runs.
func (r *Runner) ShareCache(ctx context.Context, server cache.Server) error {
	machine, err := r.tools.Fingerprint(ctx)
	if err == nil {
		r.cache.Share(server, cache.Key(machine))
	}
	return err
}

// RemoteSummary says what the remote cache did, or returns "" if there is none. It is final after Close.
func (r *Runner) RemoteSummary() string { return r.cache.RemoteSummary() }
