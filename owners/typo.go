package owners

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/owners/owners/internal/base/handles"
)

// typo says how an entry that matches nothing was probably mistyped, or returns "". Such an entry is
// not dead: it states who should own a path that exists.
func (f *File) typo(e *entry) string {
	if f.options.Dialect != ClassifyRule {
		if handles.OnGitLab(e.written) && e.written[0] == '@' {
			return "it is an owner, and the pattern before it is missing"
		}
		if before, owner, ok := strings.Cut(e.written, "@"); ok && handles.OnGitLab("@"+owner) && (strings.Contains(before, "*") || f.tree.has(clean(before))) {
			return fmt.Sprintf("a space is missing before the owner @%s", owner)
		}
		if handles.OnGitLab(e.written) && !strings.Contains(e.written, "/") && len(e.teams) == 0 {
			return "if it is an email address, the pattern before it is missing"
		}
	}
	if e.typo != "" || e.pattern.wild {
		return e.typo
	}
	if parts := strings.FieldsFunc(e.path, separatesPaths); len(parts) > 0 && parts[0] != e.path {
		for _, part := range []string{parts[0], strings.Join(parts, "")} {
			if name := clean(part); name != "" && f.tree.has(name) {
				return fmt.Sprintf("%s exists, but the entry has other text with it: %q", name, e.written)
			}
		}
	}
	for _, prefix := range f.prefixes() {
		if rest, ok := strings.CutPrefix(e.path, prefix+"/"); ok && f.tree.has(rest) {
			return fmt.Sprintf("%s exists, but %s/ is a prefix only once, and only for a team whose name ends in @ and the repository", rest, prefix)
		}
	}
	return ""
}

// mayBeMisread is true of the letters that take two bytes in UTF-8. Some words in GBK have the very same bytes.
func mayBeMisread(r rune) bool { return r >= utf8.RuneSelf && utf8.RuneLen(r) == 2 }

// separatesPaths is true of what people put after a path, or paste into one without seeing it.
func separatesPaths(r rune) bool {
	return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) || strings.ContainsRune(",;:#`，；：、。", r)
}

func (f *File) listPrefixes() []string {
	var prefixes []string
	for _, e := range f.entries {
		if e.prefix != "" {
			prefixes = append(prefixes, e.prefix)
		}
	}
	return sortedSet(prefixes)
}

// misspelling finds a CODEOWNERS line whose path exists but is written in a way that the host does not match.
func (f *File) misspelling(e *entry) (right string, ok bool) {
	if f.options.Dialect == ClassifyRule {
		return "", false
	}
	for _, name := range []string{clean(e.path), clean(strings.Trim(strings.TrimPrefix(e.written, "!"), `"'`))} {
		if name != "" && f.tree.has(name) {
			return f.spell(e, name), true
		}
	}
	return "", false
}

// alreadySays reports whether correcting an entry to a path that exists would add nothing.
func (f *File) alreadySays(e *entry, name string) bool {
	if f.tree.isFolder(name) {
		name += "/"
	}
	if e.role == testing {
		return slices.ContainsFunc(f.matcher.matching(nil, name), func(other *entry) bool { return other.list == e.list })
	}
	return slices.ContainsFunc(f.winners(name), func(other *entry) bool { return e.agrees(other) && other.role == e.role })
}
