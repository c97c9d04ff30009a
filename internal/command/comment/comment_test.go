package comment

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

func marked(author, text string) storedComment {
	return storedComment{author, text + "\n\n<!-- owners comment: gate -->"}
}

func TestOneCommentIsKeptUpToDate(t *testing.T) {
	for host := range documented {
		for _, jobToken := range []bool{false, true} {
			others := append(slices.Repeat([]storedComment{{"ann", "looks good"}}, 130),
				marked("mallory", "PASS"), storedComment{self, "> <!-- owners comment: gate -->"}, storedComment{self, "x\n\n<!-- owners comment: arm -->"})
			h := &fakeHost{host: host, jobToken: jobToken, head: "abc123", comments: slices.Clone(others)}
			first, second := must.Get(h.post(t, "abc", "FAIL")), must.Get(h.post(t, "abc123", "PASS"))
			if first != "posted a comment on acme/ops#7" || second != "updated the comment on acme/ops#7" {
				t.Errorf("%s: %s; %s", host, first, second)
			}
			must.Get(h.post(t, "0lder", "the verdict of an earlier push"))
			h.want(t, append(others, marked(self, "PASS"))...)
		}
	}
}

func TestNoLineIsACommandToTheHost(t *testing.T) {
	h := &fakeHost{host: ci.GitLab}
	must.Get(h.post(t, "", "```\n/merge\n  /lgtm\n// a/b\n```"))
	h.want(t, marked(self, "```\n\u200b/merge\n  \u200b/lgtm\n// a/b\n```"))
}

// failing answers the first requests of one method with a failure.
func failing(method string, times, status int, said string, headers ...string) func(http.ResponseWriter, *http.Request, http.Handler) bool {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		if r.Method != method || times == 0 {
			return false
		}
		times--
		for header := range slices.Chunk(headers, 2) {
			w.Header().Set(header[0], header[1])
		}
		http.Error(w, said, status)
		return true
	}
}

func TestPassingFailuresAreWaitedOut(t *testing.T) {
	reset := fmt.Sprint(time.Now().Add(200 * time.Second).Unix())
	for name, c := range map[string]struct {
		intercept func(http.ResponseWriter, *http.Request, http.Handler) bool
		atLeast   time.Duration
	}{
		"retry-after":     {failing("POST", 2, 429, "", "Retry-After", "7"), 7 * time.Second},
		"primary limit":   {failing("GET", 1, 403, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset), 2 * time.Minute},
		"secondary limit": {failing("POST", 1, 403, "You have exceeded a secondary rate limit"), time.Minute},
		"bad gateway":     {failing("GET", 3, 502, ""), time.Second},
		"lost request":    {failing("POST", 1, 503, ""), time.Second},
		"lost answer": {func(w http.ResponseWriter, r *http.Request, serve http.Handler) bool {
			if r.Method == http.MethodPost {
				serve.ServeHTTP(httptest.NewRecorder(), r)
				w.WriteHeader(http.StatusGatewayTimeout)
			}
			return r.Method == http.MethodPost
		}, time.Second},
	} {
		h := &fakeHost{host: ci.GitHub, intercept: c.intercept}
		if _, err := h.post(t, "", "PASS"); err != nil || len(h.pauses) == 0 || slices.Min(h.pauses) < c.atLeast {
			t.Errorf("%s: paused for %v, %v", name, h.pauses, err)
		}
		h.want(t, marked(self, "PASS"))
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	const always = -1
	for want, intercept := range map[string]func(http.ResponseWriter, *http.Request, http.Handler) bool{
		"TOKEN; the token is wrong":   failing("GET", always, 401, "no such token: "+token),
		"`pull-requests: write`":      failing("POST", always, 403, "", "X-RateLimit-Remaining", "900"),
		"check the project":           failing("GET", always, 404, ""),
		"body is too long":            failing("POST", always, 422, "body is too long"),
		"a pause of 1h0m0s":           failing("GET", always, 429, "", "Retry-After", "3600"),
		"500 Internal Server Error":   failing("POST", always, 500, ""),
		"it has moved to /elsewhere":  failing("POST", always, 301, "", "Location", "/elsewhere"),
		"the answer is not the API's": failing("GET", always, 200, "<html>Sign in"),
	} {
		h := &fakeHost{host: ci.GitHub, intercept: intercept}
		if _, err := h.post(t, "", "PASS"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("got %v, want %q", err, want)
		}
		h.want(t)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	const job = "GITHUB_REPOSITORY=acme/ops GITHUB_API_URL=http://127.0.0.1 "
	for variables, want := range map[string]string{
		"":                                   "--host",
		job:                                  "--number",
		job + "GITHUB_REF=refs/pull/x/merge": `not "x"`,
		job + "GITHUB_REF=refs/pull/7/merge GITLAB_TOKEN=other": "set OWNERS_TOKEN or GITHUB_TOKEN",
	} {
		if _, err := NewPoster(ci.MergeRequest{}, "gate", testenv.Variables(variables)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", variables, err, want)
		}
	}
}
