package comment

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

const (
	token = "s3cret"
	// self is the token's account.
	self = "gatekeeper[bot]"
)

type storedComment struct{ author, body string }

// fakeHost answers for merge request 7 of acme/ops as a host's API documents say.
type fakeHost struct {
	host ci.Host
	// A comment's ID is its index plus one.
	comments []storedComment
	head     string
	// jobToken is set if the token is no user's.
	jobToken bool
	// intercept may answer a request first. serve gives the usual answer.
	intercept func(w http.ResponseWriter, r *http.Request, serve http.Handler) (answered bool)
	pauses    []time.Duration
}

var documented = map[ci.Host]struct{ header, value, request, comments, edit, userKey, nameKey string }{
	ci.GitHub: {
		"Authorization", "Bearer " + token, "/repos/acme/ops/pulls/7", "/repos/acme/ops/issues/7/comments",
		"PATCH /repos/acme/ops/issues/comments/{id}", "user", "login",
	},
	ci.GitLab: {
		"Private-Token", token, "/projects/acme%2Fops/merge_requests/7", "/projects/acme%2Fops/merge_requests/7/notes",
		"PUT /projects/acme%2Fops/merge_requests/7/notes/{id}", "author", "username",
	},
	ci.GitCode: {
		"Authorization", "Bearer " + token, "/repos/acme/ops/pulls/7", "/repos/acme/ops/pulls/7/comments",
		"PATCH /repos/acme/ops/pulls/comments/{id}", "user", "login",
	},
}

func (h *fakeHost) routes() http.Handler {
	api, mux := documented[h.host], http.NewServeMux()
	handle := func(pattern string, answer func(r *http.Request, sent string) (int, any)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			var sent struct{ Body string }
			_ = json.NewDecoder(r.Body).Decode(&sent)
			status, value := http.StatusUnauthorized, any(nil)
			if r.Header.Get(api.header) == api.value {
				status, value = answer(r, sent.Body)
			}
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(value)
		})
	}
	handle("GET /user", func(*http.Request, string) (int, any) {
		if h.jobToken {
			return http.StatusForbidden, nil
		}
		return http.StatusOK, map[string]any{api.nameKey: self}
	})
	handle("GET "+api.request, func(*http.Request, string) (int, any) {
		if h.host == ci.GitLab {
			return http.StatusOK, map[string]any{"sha": h.head}
		}
		return http.StatusOK, map[string]any{"head": map[string]any{"sha": h.head}}
	})
	handle("GET "+api.comments, func(r *http.Request, _ string) (int, any) {
		const perPage = 20 // fewer than were asked for
		page, _ := strconv.Atoi(r.FormValue("page"))
		listed := []any{}
		for i := (page - 1) * perPage; i < min(page*perPage, len(h.comments)); i++ {
			c := h.comments[i]
			writer := map[string]any{api.nameKey: c.author, "type": "User"}
			if c.author == self {
				writer["type"] = "Bot"
			}
			listed = append(listed, map[string]any{"id": i + 1, "body": c.body, api.userKey: writer})
		}
		return http.StatusOK, listed
	})
	handle("POST "+api.comments, func(_ *http.Request, sent string) (int, any) {
		h.comments = append(h.comments, storedComment{self, sent})
		return http.StatusCreated, map[string]any{}
	})
	handle(api.edit, func(r *http.Request, sent string) (int, any) {
		c := &h.comments[must.Get(strconv.Atoi(r.PathValue("id")))-1]
		// On GitHub, whoever may write to the repository may edit any comment.
		if c.author != self && h.host != ci.GitHub {
			return http.StatusForbidden, nil
		}
		c.body = sent
		return http.StatusOK, map[string]any{}
	})
	return mux
}

func (h *fakeHost) post(t *testing.T, commit, text string) (string, error) {
	t.Helper()
	routes := h.routes()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if h.intercept == nil || !h.intercept(w, r, routes) {
			routes.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	target := ci.MergeRequest{Host: h.host, API: server.URL, Project: "acme/ops", Number: "7", Commit: commit}
	p := must.Get(NewPoster(target, "gate", testenv.Variables("OWNERS_TOKEN="+token)))
	p.pause = func(_ context.Context, wait time.Duration) error {
		h.pauses = append(h.pauses, wait)
		return nil
	}
	return p.Post(t.Context(), text)
}

func (h *fakeHost) want(t *testing.T, comments ...storedComment) {
	t.Helper()
	if !slices.Equal(h.comments, comments) {
		t.Errorf("%s has %q, want %q", h.host, h.comments, comments)
	}
}
