package owners

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

// The names of the files that Kubernetes' tools read.
const (
	NestedName  = "OWNERS"
	aliasesName = "OWNERS_ALIASES"
)

// vendoredFolders hold copies of other projects, whose OWNERS files name people who have no say here.
var vendoredFolders = []string{"vendor", "third_party", "3rdparty", "node_modules"}

// IsNested reports whether a path is one that [ParseNested] takes.
func IsNested(name string) bool {
	return name == aliasesName || path.Base(name) == NestedName &&
		!slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool { return slices.Contains(vendoredFolders, folder) })
}

// Nested is the OWNERS files of a tree. Each names the approvers of its folder.
type Nested struct {
	// byFolder has "" for the root.
	byFolder map[string]*ownersFile
}

type ownersFile struct {
	text           *textfile.File
	rules          []approverRule
	noParentOwners bool
}

// approverRule is one list of approvers, with the files that it is for.
type approverRule struct {
	entry
	approvers []string
	// exclusive is set under `files`, whose approvers replace all others.
	exclusive bool
}

// ParseNested reads files by their paths. The findings are of the rule `syntax`, and a file with an
// error names nobody.
func ParseNested(files map[string][]byte) (*Nested, []finding.Finding) {
	aliases, problems := readAliases(files[aliasesName])
	n := &Nested{byFolder: map[string]*ownersFile{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name == aliasesName {
			continue
		}
		file, found := readOwnersFile(name, files[name], aliases)
		if problems = append(problems, found...); file != nil {
			n.byFolder[clean(path.Dir(name))] = file
		}
	}
	return n, problems
}

// Alone makes the OWNERS files the ownership of a tree. Each is a team, named by its path, and a file
// belongs to the nearest one that has approvers for it.
func (n *Nested) Alone(tree Tree) *File {
	f := &File{text: textfile.Decode(NestedName, nil), tree: tree, options: Options{Dialect: Kubernetes, Nested: n}}
	for _, folder := range slices.Sorted(maps.Keys(n.byFolder)) {
		file := n.byFolder[folder]
		if file.noParentOwners {
			// It holds even the files that it has no approver for, since nobody above may approve them.
			f.entries = append(f.entries, &entry{teams: []string{file.text.Name}, written: "/" + folder, pattern: folderPattern(folder), role: unreleased, line: 1})
		}
		for i := range file.rules {
			f.entries = append(f.entries, &file.rules[i].entry)
		}
	}
	f.matcher = newMatcher(f.entries)
	return f
}

// approvers lists who may approve a change to a file, those of the nearest folder first.
func (n *Nested) approvers(name string) []string {
	if n == nil {
		return nil
	}
	var people []string
	for _, folder := range slices.Backward(slices.AppendSeq([]string{""}, paths.Above(name))) {
		file := n.byFolder[strings.TrimSuffix(folder, "/")]
		if file == nil {
			continue
		}
		rules := slices.DeleteFunc(slices.Clone(file.rules), func(r approverRule) bool { return !r.pattern.matches(name) })
		exclusive := slices.ContainsFunc(rules, func(r approverRule) bool { return r.exclusive })
		for _, rule := range rules {
			if rule.exclusive == exclusive {
				people = append(people, rule.approvers...)
			}
		}
		if exclusive || file.noParentOwners {
			break
		}
	}
	return people
}

// staleFilters reports the filters that match no file. Like a glob, one may be meant for files to come.
func (n *Nested) staleFilters(tree Tree) []finding.Finding {
	var findings []finding.Finding
	for folder, file := range n.byFolder {
		for _, rule := range file.rules {
			if !slices.ContainsFunc(tree.under(folder), rule.pattern.matches) {
				found := file.text.Finding(finding.StaleEntry, rule.line, rule.column, "%s matches no file", rule.written)
				found.Severity, found.Hint = finding.Warning, "correct or remove it by hand"
				found.Team, found.Subject = rule.team(), path.Join(folder, rule.written)
				findings = append(findings, found)
			}
		}
	}
	finding.Sort(findings)
	return findings
}

// People lists who may approve a team's share of some paths: its committers, and then the approvers
// that OWNERS files name for them. The team "" stands for the paths that have none. A nil file names nobody.
func (f *File) People(team string, paths ...string) []string {
	if f == nil {
		return nil
	}
	people := f.Committers(team)
	for _, name := range paths {
		if teams := f.TeamsOf(name); slices.Contains(teams, team) || team == "" && teams == nil {
			people = append(people, f.options.Nested.approvers(f.asFile(name))...)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(people, func(person string) bool {
		repeated := seen[strings.ToLower(person)]
		seen[strings.ToLower(person)] = true
		return repeated
	})
}

// Source is the file in which the lines of a team's entries are.
func (f *File) Source(team string) string {
	if f.options.Dialect == Kubernetes {
		return team
	}
	return f.Name()
}
