package config

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize"
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/handles"
	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/owners"
)

// Load reads the settings of a tree. With no file, or one that has `syntax` findings, they are the defaults.
func Load(tree fs.FS) (*Settings, []finding.Finding, error) {
	data, err := fs.ReadFile(tree, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil, nil
	}
	if err != nil {
		return nil, nil, err
	}
	text, problems := yamldoc.Decode(FileName, data)
	if problems != nil {
		return Default(), problems, nil
	}
	root, problems := yamldoc.ParseText(text)
	r := reader{yamldoc.Reader{File: FileName, Findings: problems}}
	settings := r.settings(root)
	if r.Findings == nil {
		return settings, nil, nil
	}
	for i, f := range r.Findings {
		r.Findings[i].Source = text.Finding(f.Rule, f.Line, 0, "").Source
	}
	return Default(), r.Findings, nil
}

// ForChange returns the settings that judge a change: those of the base, so that a change cannot
// switch off its own check. It can only add include folders within the repository. The findings are
// head's, and the notes say which settings were used.
func ForChange(base, head fs.FS) (settings *Settings, problems []finding.Finding, notes []string, err error) {
	own, problems, err := Load(head)
	if err != nil {
		return nil, nil, nil, err
	}
	settings, baseProblems, err := Load(base)
	if err != nil {
		return nil, nil, nil, err
	}
	// A change that moves a folder of headers must be able to say where it went.
	for _, dir := range own.IncludeDirs {
		if info, err := fs.Stat(head, dir); err == nil && info.IsDir() && !slices.Contains(settings.IncludeDirs, dir) {
			settings.IncludeDirs = append(settings.IncludeDirs, dir)
		}
	}
	before, _ := fs.ReadFile(base, FileName) // Load has reported any error but absence
	after, _ := fs.ReadFile(head, FileName)
	switch {
	case baseProblems != nil:
		notes = []string{fmt.Sprintf("%s cannot be read at the base (line %d: %s), so the default settings apply", FileName, baseProblems[0].Line, baseProblems[0].Message)}
	case !slices.Equal(before, after):
		notes = []string{FileName + " differs from the base; the base's settings apply until the change is merged"}
	}
	return settings, problems, notes, nil
}

type reader struct{ yamldoc.Reader }

func (r *reader) settings(root *yaml.Node) *Settings {
	s := Default()
	r.Map(root, yamldoc.Fields{
		"ownership": func(n *yaml.Node) { s.Ownership = r.ownership(n) },
		"rules":     func(n *yaml.Node) { s.Rules = r.rules(n) },
		"teams":     func(n *yaml.Node) { s.Teams = r.teams(n) },
		"exclude":   func(n *yaml.Node) { s.Exclude = yamldoc.Each(&r.Reader, n, r.glob) },
		"include":   func(n *yaml.Node) { s.IncludeDirs = yamldoc.Each(&r.Reader, n, r.path) },
		"env":       func(n *yaml.Node) { s.PassEnv = yamldoc.Each(&r.Reader, n, r.variable) },
		"waivers":   func(n *yaml.Node) { s.Waivers = yamldoc.Each(&r.Reader, n, r.waiver) },
		"sandbox":   func(n *yaml.Node) { s.Sandbox = r.sandbox(n) },
		"compilers": func(n *yaml.Node) {
			r.Map(n, yamldoc.Fields{
				"cxx":    func(n *yaml.Node) { s.CXX = r.String(n) },
				"clang":  func(n *yaml.Node) { s.Clang = r.String(n) },
				"python": func(n *yaml.Node) { s.Python = r.String(n) },
			})
		},
		"limits": func(n *yaml.Node) {
			r.Map(n, yamldoc.Fields{
				"time":   func(n *yaml.Node) { s.Limits.Time = r.Duration(n) },
				"memory": func(n *yaml.Node) { s.Limits.Memory = r.size(n) },
				"output": func(n *yaml.Node) { s.Limits.Output = r.size(n) },
				"cases":  func(n *yaml.Node) { s.SearchCases = r.count(n) },
				"cache":  func(n *yaml.Node) { s.CacheBytes = r.size(n) },
			})
		},
	})
	return s
}

func oneOf[T ~string](r *reader, node *yaml.Node, what string, choices ...T) T {
	value := T(yamldoc.Resolve(node).Value)
	if !slices.Contains(choices, value) {
		names := make([]string, len(choices))
		for i, choice := range choices {
			names[i] = string(choice)
		}
		r.Errorf(node, "unknown %s %q; use one of %s", what, value, strings.Join(names, ", "))
	}
	return value
}

func (r *reader) ownership(node *yaml.Node) (o Ownership) {
	r.Map(node, yamldoc.Fields{
		"file":   func(n *yaml.Node) { o.File = r.inside(n) },
		"prefix": func(n *yaml.Node) { o.Prefix = r.inside(n) },
		"dialect": func(n *yaml.Node) {
			o.Dialect = oneOf(r, n, "dialect", owners.ClassifyRule, owners.GitHub, owners.GitLab, owners.Kubernetes)
		},
		"required": func(n *yaml.Node) { o.Required = yamldoc.Each(&r.Reader, n, r.glob) },
	})
	return o
}

func (r *reader) rules(node *yaml.Node) map[finding.Rule]finding.Severity {
	rules := map[finding.Rule]finding.Severity{}
	for _, pair := range r.Pairs(node) {
		rule := oneOf(r, pair.Key, "rule", finding.Rules()...)
		rules[rule] = oneOf(r, pair.Value, "severity", finding.Error, finding.Warning, finding.Note, Off)
		if rule == finding.Syntax && rules[rule] != finding.Error {
			r.Errorf(pair.Value, "syntax is always an error, since what cannot be read is not checked; to let one file through, give a waiver its rule and path")
		}
	}
	return rules
}

func (r *reader) teams(node *yaml.Node) map[string]Team {
	teams := map[string]Team{}
	for _, pair := range r.Pairs(node) {
		var team Team
		r.Map(pair.Value, yamldoc.Fields{
			"members": func(n *yaml.Node) { team.Members = r.Strings(n) },
			"handles": func(n *yaml.Node) { team.Handles = yamldoc.Each(&r.Reader, n, r.handle) },
		})
		teams[pair.Key.Value] = team
	}
	return teams
}

func (r *reader) waiver(node *yaml.Node) Waiver {
	w := Waiver{line: node.Line}
	before := len(r.Findings)
	r.Map(node, yamldoc.Fields{
		"rule":   func(n *yaml.Node) { w.Rule = oneOf(r, n, "rule", finding.Rules()...) },
		"path":   func(n *yaml.Node) { w.Path = r.glob(n) },
		"kernel": func(n *yaml.Node) { w.Kernel = r.glob(n) },
		"team":   func(n *yaml.Node) { w.Team = r.String(n) },
		"reason": func(n *yaml.Node) { w.Reason = strings.TrimSpace(r.String(n)) },
	})
	switch {
	case len(r.Findings) > before:
	case w.Reason == "":
		r.Errorf(node, "a waiver needs a reason")
	case w.Rule == "" && w.Path == "" && w.Kernel == "" && w.Team == "":
		r.Errorf(node, "a waiver needs a rule, path, kernel or team to match")
	case w.Rule == finding.Syntax && w.Path == "":
		r.Errorf(node, "a waiver for syntax needs a path")
	}
	return w
}

func (r *reader) path(node *yaml.Node) string {
	text := strings.TrimSpace(r.String(node))
	if text == "" && node.Tag == "!!str" {
		r.Errorf(node, "expected a path; the root is `.`")
	}
	return path.Clean(strings.ReplaceAll(text, `\`, "/"))
}

// inside reads a path from the repository root.
func (r *reader) inside(node *yaml.Node) string {
	name := path.Clean("./" + r.path(node))
	if !fs.ValidPath(name) {
		r.Errorf(node, "%q is outside the repository", node.Value)
	}
	return name
}

func (r *reader) glob(node *yaml.Node) string {
	glob := r.inside(node)
	if !doublestar.ValidatePattern(glob) {
		r.Errorf(node, "%q is not a valid glob", node.Value)
	}
	return glob
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func (r *reader) variable(node *yaml.Node) string {
	if !variableName.MatchString(node.Value) {
		r.Errorf(node, "expected the name of an environment variable, with no value")
	}
	return node.Value
}

func (r *reader) handle(node *yaml.Node) string {
	if !handles.OnGitLab(node.Value) {
		r.Errorf(node, `expected "@user", "@org/team" or an email address`)
	}
	return node.Value
}

func (r *reader) count(node *yaml.Node) int {
	count, err := strconv.Atoi(yamldoc.Resolve(node).Value)
	if err != nil || count < 1 {
		r.Errorf(node, "expected a whole number, at least 1")
	}
	return count
}

func (r *reader) size(node *yaml.Node) int64 {
	// A comma could be a decimal point or a separator of thousands.
	size, err := humanize.ParseBytes(node.Value)
	if err != nil || size == 0 || size > math.MaxInt64 || strings.Contains(node.Value, ",") {
		r.Errorf(node, "expected a size such as 512MiB or 4GiB")
	}
	return int64(size)
}
