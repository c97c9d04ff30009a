package gate

import (
	"context"
	"os"

	"github.com/owners/owners/internal/repo/ci"
)

// shareCache gives the runner the remote cache that the job's variables name, if any.
func (s *simulation) shareCache(ctx context.Context) error {
	server, err := ci.RemoteCache(os.Getenv)
	if server == nil {
		return err
	}
	return s.runner.ShareCache(ctx, *server)
}

// closeRunner tells of the remote cache as progress. It is no part of the result, which does not depend on it.
func (s *simulation) closeRunner() error {
	err := s.runner.Close()
	if summary := s.runner.RemoteSummary(); summary != "" && s.Progress != nil {
		s.Progress(summary)
	}
	s.result.Costs = s.runner.Costs()
	return err
}
