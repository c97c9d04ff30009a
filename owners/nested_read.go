package owners

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/base/yamldoc"
)

// nestedKeys decide who may approve. The format is not ours, so other keys are passed over.
var nestedKeys = []string{"approvers", "filters", "files", "options", "no_parent_owners", "aliases"}

// nestedReader walks an OWNERS or OWNERS_ALIASES file.
type nestedReader struct {
	yamldoc.Reader
	text *textfile.File
	// aliases go by their names in lower case.
	aliases  map[string][]string
	warnings []finding.Finding
}

// readNested calls walk with the root of a file, and reports whether the file has no error.
func readNested(name string, data []byte, walk func(*nestedReader, *yaml.Node)) (problems []finding.Finding, ok bool) {
	text, problems := yamldoc.Decode(name, data)
	if problems != nil {
		return problems, false
	}
	root, problems := yamldoc.ParseText(text)
	if root == nil {
		return problems, problems == nil
	}
	r := &nestedReader{Reader: yamldoc.Reader{File: name}, text: text}
	walk(r, root)
	for _, f := range r.Findings {
		problems = append(problems, text.Finding(finding.Syntax, f.Line, f.Column, "%s", f.Message))
	}
	return append(problems, r.warnings...), problems == nil
}

func readAliases(data []byte) (map[string][]string, []finding.Finding) {
	aliases := map[string][]string{}
	problems, ok := readNested(aliasesName, data, func(r *nestedReader, root *yaml.Node) {
		r.known(root, yamldoc.Fields{"aliases": func(n *yaml.Node) {
			for _, alias := range r.Pairs(n) {
				aliases[strings.ToLower(alias.Key.Value)] = r.people(alias.Value)
			}
		}})
	})
	if !ok {
		return nil, problems
	}
	return aliases, problems
}

func readOwnersFile(name string, data []byte, aliases map[string][]string) (*ownersFile, []finding.Finding) {
	file, folder := &ownersFile{}, clean(path.Dir(name))
	problems, ok := readNested(name, data, func(r *nestedReader, root *yaml.Node) {
		r.aliases, file.text = aliases, r.text
		add := func(at *yaml.Node, written string, matching pattern, list *yaml.Node, exclusive bool) {
			if approvers := r.people(list); len(approvers) > 0 {
				e := entry{teams: []string{name}, written: written, path: folder, pattern: matching, role: released, line: at.Line, column: at.Column}
				file.rules = append(file.rules, approverRule{e, approvers, exclusive})
			}
		}
		// each reads a map from the patterns of some files to their people.
		each := func(exclusive bool) func(*yaml.Node) {
			return func(n *yaml.Node) {
				for _, pair := range r.Pairs(n) {
					matching := r.filter(folder, pair.Key)
					r.known(pair.Value, yamldoc.Fields{"approvers": func(list *yaml.Node) { add(pair.Key, pair.Key.Value, matching, list, exclusive) }})
				}
			}
		}
		r.known(root, yamldoc.Fields{
			"approvers": func(list *yaml.Node) { add(list, "/"+folder, folderPattern(folder), list, false) },
			"filters":   each(false),
			"files":     each(true),
			"options": func(n *yaml.Node) {
				r.known(n, yamldoc.Fields{"no_parent_owners": func(n *yaml.Node) { file.noParentOwners = r.Bool(n) }})
			},
		})
	})
	if !ok {
		return nil, problems
	}
	return file, problems
}

// known reads the keys that mean something, and warns of one that looks misspelt or wrongly indented.
func (r *nestedReader) known(node *yaml.Node, fields yamldoc.Fields) {
	for _, pair := range r.Pairs(node) {
		key := pair.Key.Value
		near := slices.IndexFunc(nestedKeys, func(name string) bool { return slipsBetween(strings.ToLower(key), name) <= 1 })
		if read, ok := fields[key]; ok {
			read(pair.Value)
		} else if near >= 0 {
			cause := "did you mean `" + nestedKeys[near] + "`?"
			if key == nestedKeys[near] {
				cause = "check its indent"
			}
			r.warnings = append(r.warnings, ignoredKey(r.text, pair.Key, cause))
		}
	}
}

// people reads a list of names, with each alias replaced by its members.
func (r *nestedReader) people(list *yaml.Node) []string {
	var people []string
	for _, item := range r.List(list) {
		if item.Kind != yaml.ScalarNode {
			r.Errorf(item, "expected a user's name")
		}
		for _, name := range names(item) {
			members, isAlias := r.aliases[strings.ToLower(name)]
			switch {
			case strings.ContainsRune(name, utf8.RuneError):
				r.Errorf(item, textfile.NotUTF8)
			case strings.ContainsFunc(name, unicode.IsSpace):
				r.Errorf(item, "%q is not one name; start each name with `- `, at the same indent", name)
			case isAlias:
				people = append(people, members...)
			default:
				people = append(people, name)
			}
		}
	}
	return people
}

func folderPattern(folder string) pattern {
	return pattern{literal: folder, hasLiteral: true, folders: true, depth: depthOf(folder)}
}

func (r *nestedReader) filter(folder string, key *yaml.Node) pattern {
	expression, err := regexp.Compile(key.Value)
	if err != nil {
		r.Errorf(key, "expected a regular expression, such as `\\.h$`: %v", err)
		return pattern{}
	}
	p := folderPattern(folder)
	p.narrowedBy = expression
	return p
}
