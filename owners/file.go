// Package owners reads ownership files, classify_rule.yaml, CODEOWNERS and OWNERS, into one model. It says
// who owns a path, lints the file against a list of paths, repairs it, and exports it. It opens no
// files and knows nothing of git.
package owners

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/base/yamldoc"
)

// Dialect is a format of ownership file.
type Dialect string

// The dialects.
const (
	ClassifyRule Dialect = "classify_rule"
	GitHub       Dialect = "github"
	GitLab       Dialect = "gitlab"
	// Kubernetes is an OWNERS file in each folder. [ParseNested] reads it.
	Kubernetes Dialect = "kubernetes"
)

// IsCodeowners reports whether the dialect is a host's, in which the last match wins and an owner may be a person.
func (d Dialect) IsCodeowners() bool { return d == GitHub || d == GitLab }

// Options override what Parse would work out.
type Options struct {
	Dialect Dialect
	// Prefix is the repository's folder in the workspace that a classify_rule.yaml is written from,
	// or "." if there is none.
	Prefix string
	// Nested, if set, names further people who may approve for a path's team.
	Nested *Nested
}

// File is an ownership file, read against a tree. It is safe for concurrent use.
type File struct {
	text    *textfile.File
	tree    Tree
	options Options
	entries []*entry
	teams   []*team
	matcher matcher
	// prefixes lists those that any team uses.
	prefixes func() []string
}

// team is one declaration of a team.
type team struct {
	name         string
	line, column int
	committers   []string
}

// role is what an entry does. Of two that are otherwise as specific, the greater wins.
type role int

const (
	// testing is a list under llt, which gives no ownership.
	testing role = iota
	// marking is a glob under unrelease, which gives none either.
	marking
	unreleased
	released
	// excluding is GitLab's `!pattern`.
	excluding
)

// entry is one path or glob of one list, or one line of a CODEOWNERS file.
type entry struct {
	teams []string
	// written is the entry as the file has it, and path what it names, from the repository root.
	written, path string
	pattern       pattern
	role          role
	// list tells apart the lists of a classify_rule.yaml, and section those of GitLab.
	list, section string
	prefix        string
	foreign       bool
	// alias is the `team:` value of its block. Blocks that share it are one team's.
	alias string
	// typo explains a mistake that was seen in reading the entry.
	typo         string
	line, column int
	place        place
}

func (e *entry) team() string {
	if len(e.teams) == 0 {
		return ""
	}
	return e.teams[0]
}

// sameTeam reports whether two entries of a classify_rule.yaml are one team's.
func (e *entry) sameTeam(other *entry) bool {
	return e.team() == other.team() || e.alias != "" && e.alias == other.alias
}

// Parse reads an ownership file. The findings are of the rule `syntax`. The file is nil if it cannot
// be read at all; a CODEOWNERS file only loses its bad lines, as it does on its host.
// A warning names text that is passed over, such as a misspelt key.
func Parse(name string, data []byte, tree Tree, options Options) (*File, []finding.Finding) {
	text, problems := yamldoc.Decode(name, data)
	if problems != nil {
		return nil, problems
	}
	if options.Dialect == Kubernetes {
		nested, problems := ParseNested(map[string][]byte{name: data})
		return nested.Alone(tree), problems
	}
	if options.Dialect == "" {
		options.Dialect = guessDialect(text, tree)
	}
	if options.Dialect == GitHub && len(data) >= gitHubMostBytes {
		return nil, []finding.Finding{text.Finding(finding.Syntax, 1, 0, "GitHub loads no CODEOWNERS file of 3 MB or more")}
	}
	f := &File{text: text, tree: tree, options: options}
	if options.Dialect != ClassifyRule {
		problems = f.readCodeowners()
	} else if problems = f.readClassifyRule(); slices.ContainsFunc(problems, func(p finding.Finding) bool { return p.Severity == finding.Error }) {
		return nil, problems
	}
	f.matcher, f.prefixes = newMatcher(f.entries), sync.OnceValue(f.listPrefixes)
	return f, problems
}

// NamesClassifyRule reports whether a file of this name is read as a classify_rule.yaml by default.
func NamesClassifyRule(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

func guessDialect(text *textfile.File, tree Tree) Dialect {
	switch folder := path.Dir(text.Name); {
	case NamesClassifyRule(text.Name):
		return ClassifyRule
	case folder == ".github":
		return GitHub
	case folder == ".gitlab", tree.isFile(".gitlab-ci.yml") && !tree.isFolder(".github"):
		return GitLab
	}
	for line := 1; line <= text.Lines(); line++ {
		if clearHeading.MatchString(text.Line(line)) {
			return GitLab
		}
	}
	return GitHub
}

// Name is the file's path from the repository root.
func (f *File) Name() string { return f.text.Name }

// Dialect is the format that the file was read in.
func (f *File) Dialect() Dialect { return f.options.Dialect }

// Teams lists the teams, or the owners that a CODEOWNERS file names, sorted.
func (f *File) Teams() []string {
	var names []string
	for _, t := range f.teams {
		names = append(names, t.name)
	}
	for _, e := range f.entries {
		names = append(names, e.teams...)
	}
	return sortedSet(names)
}

// Committers lists the people that a classify_rule.yaml names for a team.
func (f *File) Committers(team string) []string {
	var names []string
	for _, t := range f.teams {
		if t.name == team {
			names = append(names, t.committers...)
		}
	}
	return sortedSet(names)
}

// Owner is a team, with the entry that gives it a path.
type Owner struct {
	Team  string
	Line  int
	Entry string
}

// Owners says who owns a path, ordered by team. The path need not exist. For a folder the answer is
// who would own a new file in it.
func (f *File) Owners(name string) []Owner {
	var found []Owner
	for _, e := range f.winners(f.asFile(name)) {
		for _, team := range e.teams {
			found = append(found, Owner{team, e.line, e.written})
		}
	}
	slices.SortStableFunc(found, func(a, b Owner) int { return strings.Compare(a.Team, b.Team) })
	return slices.CompactFunc(found, func(a, b Owner) bool { return a.Team == b.Team })
}

// asFile turns a folder into a file of it with an empty name, which stands for any.
func (f *File) asFile(name string) string {
	if name == "." || name == "" {
		return ""
	}
	if folder := strings.TrimSuffix(name, "/"); f.tree.isFolder(folder) {
		return folder + "/"
	}
	return name
}

// CheckTeam returns an error for a name that is no team of the file.
func (f *File) CheckTeam(name string) error {
	if teams := f.Teams(); !slices.Contains(teams, name) {
		return fmt.Errorf("%s has no team %q; its teams are %s", f.Name(), name, strings.Join(teams, ", "))
	}
	return nil
}

// TeamsOf lists the teams that own a path, sorted. A nil file gives no path a team.
func (f *File) TeamsOf(name string) []string {
	if f == nil {
		return nil
	}
	var teams []string
	for _, owner := range f.Owners(name) {
		teams = append(teams, owner.Team)
	}
	return teams
}

// TeamsOnLine lists the teams of the entries that start on a line.
func (f *File) TeamsOnLine(line int) []string {
	return teamsIn(slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.line != line }))
}

func teamsIn(entries []*entry) []string {
	var teams []string
	for _, e := range entries {
		teams = append(teams, e.teams...)
	}
	return sortedSet(teams)
}

func sortedSet(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}
