package owners

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/handles"
	"github.com/owners/owners/internal/base/textfile"
)

const gitHubMostBytes = 3_000_000

var (
	// sectionHeading is what GitLab takes for one, whatever follows the brackets. clearHeading is unlike
	// any pattern of GitHub's, so it tells the dialect.
	sectionHeading = regexp.MustCompile(`^\s*\^?\[([^\]]*)\](?:\[\s*\d*\s*\])?(\s.*)?(.*)`)
	clearHeading   = regexp.MustCompile(`^\s*\^?\[[^\]]+\](?:\[\s*\d*\s*\])?:?(\s|$)`)
	// patternField is the first field of a line. A backslash keeps a space in it.
	patternField  = regexp.MustCompile(`^[ \t]*((?:\\.|[^ \t])+)`)
	inlineComment = regexp.MustCompile(`[ \t]#.*`)
	escaped       = regexp.MustCompile(`\\(.)`)
)

// codeownersReader reads a CODEOWNERS file as its host does, and reports what the host would skip.
type codeownersReader struct {
	*File
	line          int
	section       string
	defaultOwners []string
	problems      []finding.Finding
}

func (f *File) readCodeowners() []finding.Finding {
	r := codeownersReader{File: f}
	for r.line = 1; r.line <= f.text.Lines(); r.line++ {
		text := f.text.Line(r.line)
		if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		if strings.ContainsRune(inlineComment.ReplaceAllString(text, ""), utf8.RuneError) {
			r.skipped(textfile.NotUTF8)
		} else if f.options.Dialect == GitHub || !r.heading(text) {
			r.rule(text)
		}
	}
	return r.problems
}

// skipped reports a line that gives no ownership on the host.
func (r *codeownersReader) skipped(format string, args ...any) {
	r.problems = append(r.problems, r.text.Finding(finding.Syntax, r.line, 0, format, args...))
}

// ignored reports a part of a line that the host passes over.
func (r *codeownersReader) ignored(format string, args ...any) {
	r.skipped(format, args...)
	r.problems[len(r.problems)-1].Severity = finding.Warning
}

func (r *codeownersReader) heading(text string) bool {
	if parts := sectionHeading.FindStringSubmatch(text); parts != nil {
		r.section, r.defaultOwners = strings.ToLower(strings.TrimSpace(parts[1])), r.gitLabOwners(parts[2])
		if strings.Contains(parts[3], "@") {
			r.ignored("GitLab reads a line that starts with `[` as a section heading, and ignores %q", parts[3])
		}
		return true
	}
	if start := strings.TrimLeft(text, " \t^"); strings.HasPrefix(start, "[") && !strings.Contains(start, "]") {
		r.ignored("the section heading has no closing `]`, so GitLab ignores it")
		return true
	}
	return false
}

func (r *codeownersReader) rule(text string) {
	at := patternField.FindStringSubmatchIndex(text)
	field, rest := text[at[2]:at[3]], text[at[3]:]
	e := &entry{written: field, role: released, section: r.section, list: r.section, line: r.line, column: at[2] + 1}
	start := r.text.LineStart(r.line)
	e.place = place{layout: ownLine, item: span{start + at[2], start + at[3]}, value: span{start + at[2], start + at[3]}}
	ok := true
	switch {
	case strings.ContainsAny(field, "\u00a0\u3000") && strings.Contains(field, "@"):
		r.skipped("a full-width or no-break space does not end a path; use a plain space")
		return
	case r.options.Dialect == GitHub:
		ok = r.gitHubRule(e, rest)
	default:
		before := len(r.problems)
		if r.gitLabRule(e, rest); len(r.problems) > before {
			e.typo = "GitLab ignores a word on its line; a space in a path needs a backslash"
		}
	}
	if e.pattern.glob != "" && (!doublestar.ValidatePattern(e.pattern.glob) || tooIntricate(e.pattern.glob)) {
		r.skipped("the pattern %s is malformed, or has too many `**`", field)
	} else if ok {
		r.entries = append(r.entries, e)
	}
}

func (r *codeownersReader) gitHubRule(e *entry, rest string) bool {
	for owner := range strings.FieldsSeq(rest) {
		if owner[0] == '#' {
			break
		}
		if !handles.OnGitHub(owner) {
			r.skipped("%q is not @user, @org/team or an email address, so GitHub skips the line", owner)
			return false
		}
		e.teams = append(e.teams, owner)
	}
	if e.written[0] == '!' || strings.HasPrefix(e.written, `\#`) {
		r.skipped("GitHub supports neither `!` nor `\\#` at the start of a pattern, and skips the line")
		return false
	}
	body, isFolder := strings.CutSuffix(e.written, "/")
	// As in .gitignore, a slash anywhere but at the end ties the pattern to the root.
	anchored := strings.Contains(body, "/")
	body = strings.TrimPrefix(body, "/")
	if strings.HasSuffix(body, "/**") {
		body += "/*"
	}
	e.path, e.pattern = codeownersPattern(body, anchored, "[]{}")
	e.pattern.files, e.pattern.folders = !isFolder, isFolder || !strings.HasSuffix(e.written, "/*")
	if body == "" { // a lone slash matches nothing there
		e.pattern = pattern{wild: true}
	}
	if strings.Contains(escaped.ReplaceAllString(body, ""), "[") && !slices.ContainsFunc(r.tree.Files, e.pattern.matches) {
		// GitHub takes brackets literally, so this is a range only if no such name exists.
		e.pattern.wild = true
	}
	return true
}

func (r *codeownersReader) gitLabRule(e *entry, rest string) {
	body, excludes := strings.CutPrefix(e.written, "!")
	if excludes {
		e.role = excluding
	} else if e.teams = r.gitLabOwners(rest); strings.TrimSpace(rest) == "" {
		e.teams = r.defaultOwners
	}
	body, isFolder := strings.CutSuffix(body, "/")
	body, anchored := strings.CutPrefix(body, "/")
	// Only `**/` spans folders; at the end `**` is a plain star.
	if !isFolder && strings.HasSuffix(body, "**") {
		body = strings.TrimRight(body, "*") + "*"
	}
	e.path, e.pattern = codeownersPattern(body, anchored || body == "", "{}")
	e.pattern.files, e.pattern.folders = !isFolder, isFolder
}

// gitLabOwners picks the owners out of any text. GitLab has no inline comments: a mention in one counts.
func (r *codeownersReader) gitLabOwners(text string) []string {
	var found []string
	inComment := false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t,;()", r) }) {
		inComment = inComment || word[0] == '#'
		if owner := strings.TrimRight(strings.TrimLeft(word, "#"), ".:!?"); handles.OnGitLab(owner) {
			found = append(found, owner)
		} else if !inComment {
			r.ignored("%q is not @user, @group, @@role or an email address, so GitLab ignores it", word)
		}
	}
	return found
}

// codeownersPattern reads a pattern that has lost its outer slashes. plain holds the characters that
// are special to doublestar but not to the host.
func codeownersPattern(body string, anchored bool, plain string) (name string, p pattern) {
	var glob strings.Builder
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '\\' && i+1 < len(body):
			i++
			glob.WriteByte('\\')
		case c == '\\' || strings.IndexByte(plain, c) >= 0:
			glob.WriteByte('\\')
		case c == '*' || c == '?' || c == '[':
			p.wild = true
		}
		glob.WriteByte(body[i])
	}
	name, p.depth = escaped.ReplaceAllString(body, "$1"), depthOf(body)
	switch {
	case !anchored:
		p.setGlob("**/" + glob.String())
	case p.wild:
		p.setGlob(glob.String())
	default:
		p.literal, p.hasLiteral = name, true
	}
	return name, p
}

var specialInCodeowners = regexp.MustCompile(`[\\ \t*?\[\]#]`)

// codeownersPath spells a path so that both hosts match it and nothing else.
func codeownersPath(name string, isFolder bool) string {
	spelled := "/" + specialInCodeowners.ReplaceAllString(name, `\$0`)
	if isFolder {
		return spelled + "/"
	}
	return spelled
}
