package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheCommentShowsTheWholeRunOrNoVerdict(t *testing.T) {
	t.Parallel()
	posted := make(chan string, 1)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v5/repos/acme/ops/pulls/7/comments", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })
	mux.HandleFunc("POST /api/v5/repos/acme/ops/pulls/7/comments", func(_ http.ResponseWriter, r *http.Request) {
		var sent struct{ Body string }
		_ = json.NewDecoder(r.Body).Decode(&sent)
		posted <- sent.Body
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	dir := withStagedDeletion(t).Dir
	for _, c := range []struct {
		before, want string
		status       int
	}{
		{"true", "NO VERDICT", exitBroken},
		{"mkdir -p results/b; owners gate --shard 2/2 --format json --output results/b/2.json", "NO VERDICT", exitBroken},
		{"! owners gate --shard 1/2 --format json --output results/1.json", "FAIL", exitClean},
	} {
		status, output := shell(t, dir, c.before+"; owners comment --number 7 results",
			"ATOMGIT_REPOSITORY=acme/ops", "ATOMGIT_API_URL="+server.URL, "ATOMGIT_TOKEN=token")
		if status != c.status || len(posted) == 0 {
			t.Fatalf("after %s: status %d:\n%s", c.before, status, output)
		}
		if headline, _, _ := strings.Cut(<-posted, "\n"); !strings.Contains(headline, c.want) {
			t.Errorf("after %s: the comment opens with %q", c.before, headline)
		}
	}
}
