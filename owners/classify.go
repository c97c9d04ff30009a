package owners

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/base/yamldoc"
)

// classifyReader walks a classify_rule.yaml. The format is not ours, so unknown keys and odd values
// are passed over; only what would silently lose an entry is a finding.
type classifyReader struct {
	*File
	spans    spanFinder
	problems []finding.Finding
	warnings []finding.Finding
}

func (f *File) readClassifyRule() []finding.Finding {
	root, problems := yamldoc.ParseText(f.text)
	if root == nil {
		return problems
	}
	if root.Kind != yaml.MappingNode {
		return []finding.Finding{f.text.Finding(finding.Syntax, root.Line, root.Column, "expected a team's name and a colon at the start of the line")}
	}
	r := classifyReader{File: f, spans: newSpanFinder(f.text, root)}
	for _, pair := range pairs(root) {
		r.checkKey(pair, nil)
		if yamldoc.Resolve(pair.Value).Kind == yaml.MappingNode {
			r.team(pair.Key, pair.Value)
		}
	}
	if r.problems != nil {
		return slices.CompactFunc(r.problems, func(a, b finding.Finding) bool { return a.Line == b.Line })
	}
	byTeam := map[string][]*entry{}
	for _, e := range f.entries {
		byTeam[e.team()] = append(byTeam[e.team()], e)
	}
	for team, entries := range byTeam {
		f.stripPrefixes(team, entries)
	}
	for _, e := range f.entries {
		e.pattern = classifyPattern(e.path, strings.HasSuffix(e.written, "/") || strings.HasSuffix(e.written, `\`))
		if e.role == unreleased && e.pattern.wild && !f.tree.has(e.path) {
			e.role = marking
		}
	}
	return r.warnings
}

// pairs lists a map, then what `<<` merges into it. A key that is written twice is listed twice.
func pairs(node *yaml.Node) []yamldoc.Pair {
	var own, merged []yamldoc.Pair
	switch node = yamldoc.Resolve(node); node.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Tag != "!!merge" {
				own = append(own, yamldoc.Pair{Key: yamldoc.Resolve(pair[0]), Value: pair[1]})
			} else {
				merged = append(merged, pairs(pair[1])...)
			}
		}
	case yaml.SequenceNode:
		for _, source := range node.Content {
			merged = append(merged, pairs(source)...)
		}
	}
	return yamldoc.Merge(own, merged)
}

func (r *classifyReader) team(key, body *yaml.Node) {
	t := &team{name: strings.TrimSpace(key.Value), line: key.Line, column: key.Column}
	r.teams = append(r.teams, t)
	alias := ""
	for _, field := range pairs(body) {
		if field.Key.Value == "team" && !yamldoc.IsNull(field.Value) {
			alias = strings.TrimSpace(yamldoc.Resolve(field.Value).Value)
		}
	}
	model := func(list string, does role) entry {
		return entry{teams: []string{t.name}, alias: alias, list: t.name + "\x00" + list, role: does}
	}
	for _, field := range pairs(body) {
		r.checkKey(field, teamKeys)
		switch value := yamldoc.Resolve(field.Value); field.Key.Value {
		case "committer", "commiter":
			t.committers = append(t.committers, names(value)...)
		case "llt":
			r.collect(field.Value, nil, model("llt", testing))
		case "src":
			if value.Kind != yaml.MappingNode {
				r.collect(field.Value, nil, model("src", released))
			}
			for _, part := range pairs(value) {
				r.checkKey(part, sourceKeys)
				switch part.Key.Value {
				case "release":
					r.collect(part.Value, nil, model("release", released))
				case "unrelease":
					r.collect(part.Value, nil, model("unrelease", unreleased))
				}
			}
		}
	}
}

// names reads one name, several with commas between, or a list.
func names(node *yaml.Node) []string {
	if yamldoc.IsNull(node) {
		return nil
	}
	node = yamldoc.Resolve(node)
	var found []string
	for name := range strings.FieldsFuncSeq(node.Value, func(r rune) bool { return strings.ContainsRune(",，;；、", r) }) {
		if name = strings.TrimSpace(name); name != "" {
			found = append(found, name)
		}
	}
	if node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			found = append(found, names(item)...)
		}
	}
	return found
}

// collect adds the entries under a node, each a copy of model. list is the list that holds the node.
func (r *classifyReader) collect(written, list *yaml.Node, model entry) {
	switch node := yamldoc.Resolve(written); node.Kind {
	case yaml.MappingNode:
		for _, pair := range pairs(node) {
			inner := model
			inner.list += "\x00" + pair.Key.Value
			r.collect(pair.Value, nil, inner)
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			r.collect(item, node, model)
		}
	default:
		if !yamldoc.IsNull(node) {
			r.add(written, list, model)
		}
	}
}

func (r *classifyReader) add(written, list *yaml.Node, e entry) {
	value := yamldoc.Resolve(written)
	e.written = strings.TrimSpace(value.Value)
	e.path = clean(e.written)
	// Outside a list, a value is a setting such as `ut_check: true` unless it is clearly a path.
	isPath := e.role != testing && !strings.Contains(e.written, ":") && (strings.Contains(e.written, "/") || r.tree.has(e.path))
	swallowsList := e.role != testing && strings.Contains(e.written, " - ")
	if e.written == "" || list == nil && !isPath && !swallowsList {
		return
	}
	e.line, e.column = written.Line, written.Column
	var onOneLine bool
	switch e.place, onOneLine = r.spans.place(written, list); {
	case strings.ContainsRune(e.written, utf8.RuneError):
		r.problems = append(r.problems, r.text.Finding(finding.Syntax, e.line, e.column, textfile.NotUTF8))
	case !onOneLine && value.Style == 0:
		r.runsOn(value)
	case tooIntricate(e.path):
		r.problems = append(r.problems, r.text.Finding(finding.Syntax, e.line, e.column, "the glob has too many `{` or `**`; split it"))
	default:
		r.entries = append(r.entries, &e)
	}
}

// runsOn reports a value into which YAML has folded the following line. As an entry it would be
// stale, and pruning it would remove two live paths.
func (r *classifyReader) runsOn(value *yaml.Node) {
	next := value.Line + 1
	for next < r.text.Lines() && strings.TrimSpace(r.text.Line(next)) == "" {
		next++
	}
	causes := yamldoc.Slips(r.text, next)
	if causes == nil {
		causes = append(causes, r.text.Finding(finding.Syntax, next, 0,
			"YAML joins this line to line %d; start each entry with `- `, at the same indent", value.Line))
	}
	r.problems = append(r.problems, causes...)
}

// clean puts a written path into the form that git uses. The root is "".
func clean(written string) string {
	name := path.Clean("./" + strings.ReplaceAll(written, `\`, "/"))
	if name == "." {
		return ""
	}
	return name
}

func classifyPattern(name string, endsInSlash bool) pattern {
	p := pattern{literal: name, hasLiteral: true, files: true, folders: true, depth: depthOf(name)}
	if strings.ContainsAny(name, wildcards) && doublestar.ValidatePattern(name) {
		p.setGlob(name)
		p.wild, p.files = true, !endsInSlash
	}
	return p
}
