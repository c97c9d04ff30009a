// Package comment keeps one comment on a merge request up to date. It holds the host's token, so it
// opens no repository and starts no program.
package comment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/repo/ci"
)

// Poster writes to one merge request.
type Poster struct {
	client
	target ci.MergeRequest
	// marker is the comment's last line, by which a later run finds it.
	marker string
}

var (
	validNumber = regexp.MustCompile(`^[1-9][0-9]*$`)
	validName   = regexp.MustCompile(`^\w+([.-]\w+)*$`)
	validToken  = regexp.MustCompile(`^[[:graph:]]+$`)
)

// NewPoster completes what the user has said of the merge request from the job's variables. Comments
// with different names do not replace each other.
func NewPoster(given ci.MergeRequest, name string, getenv func(string) string) (*Poster, error) {
	t := ci.RequestOn(cmp.Or(given.Host, ci.CurrentHost(getenv)), getenv)
	api, known := hostAPIs[t.Host]
	if !known {
		return nil, errors.New("give --host as github, gitlab or gitcode, or run this in a job of one of them")
	}
	if given.Number != "" && given.Number != t.Number {
		t.Commit = "" // the job's commit is not known to be that request's
	}
	t.API, t.Project = strings.TrimSuffix(cmp.Or(given.API, t.API, api.publicURL), "/"), cmp.Or(given.Project, t.Project)
	t.Number, t.Commit = cmp.Or(given.Number, t.Number), cmp.Or(given.Commit, t.Commit)
	token := strings.TrimSpace(cmp.Or(getenv(ci.TokenVariable), getenv(api.tokenVariable)))
	switch address, err := url.Parse(t.API); {
	case err != nil || address.Host == "" || address.User != nil || address.Scheme != "https" && address.Scheme != "http":
		return nil, fmt.Errorf("--api is an address such as %s, with no password", api.publicURL)
	case t.Project == "":
		return nil, errors.New("the job's variables name no project; give --project, as in acme/ops")
	case t.Number == "":
		return nil, errors.New("the job's variables name no single merge request; give its --number")
	case !validNumber.MatchString(t.Number):
		return nil, fmt.Errorf("--number is the merge request's number, not %q", t.Number)
	case !validName.MatchString(name):
		return nil, fmt.Errorf("--name takes letters and digits, with . _ or - between them, not %q", name)
	case !validToken.MatchString(token):
		return nil, fmt.Errorf("set %s or %s to a token; %s", ci.TokenVariable, api.tokenVariable, api.needs)
	}
	return &Poster{client{api: api, url: t.API, token: token, pause: sleep}, t, "<!-- owners comment: " + name + " -->"}, nil
}

func (p *Poster) path(template, id string) string {
	return strings.NewReplacer("{project}", p.api.escapeProject(p.target.Project), "{number}", p.target.Number, "{id}", url.PathEscape(id)).Replace(template)
}

// GitLab and review bots obey a line such as /approve, and some bots even in a block of code.
var slashCommand = regexp.MustCompile(`(?m)^([\s>]*)(/\pL)`)

// Post makes markdown the text of the comment, and says what it did.
func (p *Poster) Post(ctx context.Context, markdown string) (string, error) {
	where := p.target.Project + "#" + p.target.Number
	if newer, err := p.newerCommit(ctx); err != nil || newer != "" {
		return fmt.Sprintf("left the comment on %s alone: this job is for %.9s, and the head is now %.9s", where, p.target.Commit, newer), err
	}
	isOwn, err := p.ownership(ctx)
	if err != nil {
		return "", err
	}
	const zeroWidthSpace = "\u200b"
	body := slashCommand.ReplaceAllString(strings.TrimSpace(markdown), "$1"+zeroWidthSpace+"$2") + "\n\n" + p.marker
	for try := 1; ; try++ {
		if updated, err := p.update(ctx, body, isOwn); err != nil || updated {
			return "updated the comment on " + where, err
		}
		err := p.call(ctx, http.MethodPost, p.path(p.api.comments, ""), map[string]string{"body": body}, nil)
		failure, ok := errors.AsType[*callError](err)
		if !ok || !failure.outcomeUnknown() || try == mostTries {
			return "posted a comment on " + where, err
		}
		if err := p.backOff(ctx, try, failure); err != nil {
			return "", err
		}
	}
}

// newerCommit returns the head of the merge request if it is no longer the job's. A slow job must not
// replace the verdict of a later push.
func (p *Poster) newerCommit(ctx context.Context) (string, error) {
	if p.target.Commit == "" {
		return "", nil
	}
	var request mergeRequest
	if err := p.call(ctx, http.MethodGet, p.path(p.api.request, ""), nil, &request); err != nil || strings.HasPrefix(request.head(), p.target.Commit) {
		return "", err
	}
	return request.head(), nil
}

// ownership returns a test for whether a comment is by the token's account, since anyone can copy the marker.
func (p *Poster) ownership(ctx context.Context) (func(account) bool, error) {
	var self account
	err := p.call(ctx, http.MethodGet, "/user", nil, &self)
	if !refused(err, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound) {
		return func(writer account) bool { return strings.EqualFold(writer.name(), self.name()) }, err
	}
	// A job's own token is no user's. GitHub shows it as an app; elsewhere only an edit can tell.
	return func(writer account) bool { return p.target.Host != ci.GitHub || writer.Type == "Bot" }, nil
}

// update edits every earlier comment, of which jobs that ran at the same moment may have made several.
func (p *Poster) update(ctx context.Context, body string, isOwn func(account) bool) (updated bool, err error) {
	marked, err := p.marked(ctx)
	if err != nil {
		return false, err
	}
	for _, c := range marked {
		if !isOwn(c.writer()) {
			continue
		}
		// One that is gone, or that is another's after all, is replaced by a new one.
		switch err := p.call(ctx, p.api.editMethod, p.path(p.api.comment, c.id()), map[string]string{"body": body}, nil); {
		case err == nil:
			updated = true
		case !refused(err, http.StatusForbidden, http.StatusNotFound):
			return false, err
		}
	}
	return updated, nil
}

// marked lists the comments that end in the marker. It counts pages itself, because GitCode sends no links.
func (p *Poster) marked(ctx context.Context) ([]postedComment, error) {
	const perPage, mostPages = 100, 200
	var marked []postedComment
	seen := map[string]bool{}
	for page := 1; page <= mostPages; page++ {
		var listed []postedComment
		if err := p.call(ctx, http.MethodGet, fmt.Sprintf("%s?per_page=%d&page=%d", p.path(p.api.comments, ""), perPage, page), nil, &listed); err != nil {
			return nil, err
		}
		// A comment that arrives meanwhile pushes others on to the next page.
		if listed = slices.DeleteFunc(listed, func(c postedComment) bool { return seen[c.id()] }); len(listed) == 0 {
			return marked, nil
		}
		for _, c := range listed {
			if seen[c.id()] = true; strings.HasSuffix(strings.TrimSpace(c.Body), "\n"+p.marker) {
				marked = append(marked, c)
			}
		}
	}
	return nil, fmt.Errorf("the merge request has more than the limit of %d pages of comments", mostPages)
}
