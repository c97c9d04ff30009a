package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/internal/model/generate"
)

var archPatterns = map[Target]*regexp.Regexp{
	Ascend: regexp.MustCompile(`^(?i:ascend|dav|kirin)[\w-]+$`),
	CUDA:   regexp.MustCompile(`^sm_\d+[a-z]?$`),
	AMDGPU: regexp.MustCompile(`^gfx[\w:+-]+$`),
}

// CheckArch returns an error for a name that cannot be an architecture of the target.
func (t Target) CheckArch(arch string) error {
	if !archPatterns[t].MatchString(arch) {
		return fmt.Errorf("%q is no architecture of target %s, such as %s", arch, t, t.DefaultArch())
	}
	return nil
}

// ParseManifest reads the manifest at name. It returns nil and `syntax` findings if there is any mistake.
// exists returns an error for a path that is not a file of the repository.
func ParseManifest(name string, data []byte, exists func(name string) error) (*Manifest, []finding.Finding) {
	root, findings := yamldoc.Parse(name, data)
	if len(findings) > 0 {
		return nil, findings
	}
	if yamldoc.IsNull(root) {
		return nil, []finding.Finding{finding.Syntax.At(name, 1, "the manifest is empty; it needs at least `target`")}
	}
	r := &reader{Reader: yamldoc.Reader{File: name}, exists: exists, budget: generate.NewBudget()}
	m := r.manifest(root)
	if len(r.Findings) > 0 {
		finding.Sort(r.Findings)
		// A mistake inside an anchor is met once for each alias.
		return nil, slices.CompactFunc(r.Findings, func(a, b finding.Finding) bool { return a.Line == b.Line && a.Message == b.Message })
	}
	return m, nil
}

var manifestKeys = []string{
	"target", "arch", "source", "entry", "program", "args", "run", "cache", "defines", "include", "inputs", "timeout", "auto_sync", "cases",
}

func (r *reader) manifest(root *yaml.Node) *Manifest {
	found := r.keys(root, manifestKeys...)
	m := &Manifest{Path: r.File, AutoSync: true}
	found.with("source", func(n *yaml.Node) { m.Sources = yamldoc.Each(&r.Reader, n, r.file) })
	found.with("defines", func(n *yaml.Node) { m.Defines = r.defines(n) })
	found.with("include", func(n *yaml.Node) { m.IncludeDirs = yamldoc.Each(&r.Reader, n, r.path) })
	found.with("inputs", func(n *yaml.Node) { m.Inputs = yamldoc.Each(&r.Reader, n, r.glob) })
	found.with("timeout", func(n *yaml.Node) { m.Timeout = r.Duration(n) })
	found.with("auto_sync", func(n *yaml.Node) { m.AutoSync = r.Bool(n) })

	found.with("target", func(n *yaml.Node) { m.Target = Target(n.Value) })
	if m.Target != Command && archPatterns[m.Target] == nil {
		r.Errorf(cmp.Or(found["target"], root), "`target` must be ascend, cuda, amdgpu or command")
		return nil
	}
	m.Archs = r.archs(found["arch"], m.Target)
	m.Kind = r.kind(root, found, m)
	return m
}

func (r *reader) glob(node *yaml.Node) string {
	pattern := r.path(node)
	if !doublestar.ValidatePattern(pattern) {
		r.Errorf(node, "%s is not a valid glob", node.Value)
	}
	return pattern
}

func (r *reader) archs(node *yaml.Node, target Target) []string {
	var archs []string
	if target != Command {
		for _, item := range r.List(node) {
			if err := target.CheckArch(item.Value); err != nil {
				r.Errorf(item, "%v", err)
			} else if !slices.Contains(archs, item.Value) {
				archs = append(archs, item.Value)
			}
		}
	}
	if len(archs) == 0 {
		return []string{target.DefaultArch()}
	}
	return archs
}

// kind refuses a key that would have no effect, since its author believes that it has one.
func (r *reader) kind(root *yaml.Node, found keys, m *Manifest) Kind {
	if m.Target != Ascend {
		r.forbid(found, "to target "+string(m.Target), "auto_sync")
	}
	if m.Target == Command {
		return r.shell(root, found)
	}
	r.forbid(found, "to target "+string(m.Target), "run", "cache")
	if m.Target == AMDGPU {
		r.forbid(found, "to target amdgpu", "program")
	}
	if units := yamldoc.Each(&r.Reader, found["program"], r.file); len(units) > 0 {
		r.forbid(found, "beside `program`", "source", "entry", "cases")
		m.Sources = units
		return Program{Args: r.Strings(found["args"])}
	}
	function := Function{Cases: r.caseSpecs(found["cases"], m.Target)}
	found.with("entry", func(n *yaml.Node) { function.Entry = r.matching(n, cxxName, "the name of a function") })
	switch {
	case len(m.Sources) == 0:
		r.Errorf(root, "the manifest needs `source` or `program`")
	case len(function.Cases) > 0 && found["entry"] == nil:
		r.Errorf(found["cases"], "cases need `entry`, the name of the function to launch")
	default:
		r.forbid(found, "without `program`; a case has its own `args`", "args")
	}
	if m.Target == AMDGPU {
		return Measured{function}
	}
	return function
}

func (r *reader) shell(root *yaml.Node, found keys) (shell Shell) {
	r.forbid(found, "to target command", "arch", "source", "entry", "program", "args", "defines", "include", "cases")
	if found["run"] == nil {
		r.Errorf(root, "target command needs `run`")
	}
	found.with("run", func(n *yaml.Node) { shell.Run, shell.Line = r.String(n), n.Line })
	found.with("cache", func(n *yaml.Node) { shell.Cache = r.Bool(n) })
	return shell
}
