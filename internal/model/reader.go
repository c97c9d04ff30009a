package model

import (
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/internal/model/generate"
	"github.com/owners/owners/internal/model/tensor"
)

// reader adds the kinds of value that only manifests have.
type reader struct {
	yamldoc.Reader
	// exists returns an error for a path that is not a file of the repository.
	exists func(name string) error
	budget *generate.Budget
	// keptBytes counts the outputs that have no reference, which stay in memory until they are compared.
	keptBytes int
}

// fresh returns a reader for the same manifest, with no findings.
func (r *reader) fresh() *reader {
	return &reader{Reader: yamldoc.Reader{File: r.File}, exists: r.exists}
}

// path reads a path relative to the manifest, and returns it relative to the repository root.
func (r *reader) path(node *yaml.Node) string {
	written := strings.ReplaceAll(r.String(node), `\`, "/")
	joined := path.Join(path.Dir(r.File), written)
	if path.IsAbs(written) || !fs.ValidPath(joined) {
		r.Errorf(node, "%s lies outside the repository", written)
		return ""
	}
	return joined
}

func (r *reader) file(node *yaml.Node) string {
	before := len(r.Findings)
	name := r.path(node)
	if len(r.Findings) == before {
		if err := r.exists(name); err != nil {
			r.Errorf(node, "%v", err)
		}
	}
	return name
}

func (r *reader) number(node *yaml.Node) tensor.Number {
	var value any
	if node.Decode(&value) == nil {
		switch value := value.(type) {
		case int:
			return tensor.Integer(int64(value))
		case uint64:
			return tensor.Unsigned(value)
		case float64:
			return tensor.Real(value)
		case bool:
			if value {
				return tensor.Integer(1)
			}
			return tensor.Integer(0)
		}
	}
	r.Errorf(node, "expected a number%s", unquoteAdvice(node))
	return tensor.Number{}
}

// numbers reads values of a type, flattening nested lists.
func (r *reader) numbers(node *yaml.Node, dtype tensor.DType) []tensor.Number {
	if node.Kind != yaml.SequenceNode {
		n := r.number(node)
		if err := dtype.Holds(n); err != nil {
			r.Errorf(node, "%v", err)
		}
		return []tensor.Number{n}
	}
	values := []tensor.Number{}
	for _, item := range r.List(node) {
		values = append(values, r.numbers(item, dtype)...)
	}
	return values
}

func (r *reader) integer(node *yaml.Node, least int) int {
	var value int
	if node.ShortTag() != "!!int" || node.Decode(&value) != nil || value < least {
		r.Errorf(node, "expected a whole number of at least %d%s", least, unquoteAdvice(node))
		return least
	}
	return value
}

// unquoteAdvice explains the refusal of what looks like a number.
func unquoteAdvice(node *yaml.Node) string {
	if _, err := strconv.ParseFloat(node.Value, 64); err == nil && node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return "; in quotes it is text"
	}
	return ""
}

// These patterns also keep text out of the C++ that a launch is generated from.
var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	cxxName    = regexp.MustCompile(`^[A-Za-z_:][\w:<>, *-]*$`)
	caseName   = regexp.MustCompile(`^[^\x00-\x1f#@()]+$`)
)

func (r *reader) matching(node *yaml.Node, pattern *regexp.Regexp, what string) string {
	if node.Kind != yaml.ScalarNode || !pattern.MatchString(node.Value) {
		r.Errorf(node, "expected %s", what)
	}
	return node.Value
}

func (r *reader) defines(node *yaml.Node) map[string]string {
	defines := map[string]string{}
	for _, pair := range r.Pairs(node) {
		name := r.matching(pair.Key, identifier, "the name of a macro")
		if yamldoc.IsNull(pair.Value) {
			defines[name] = "1"
		} else {
			defines[name] = r.String(pair.Value)
		}
	}
	return defines
}

// keys are the values of a map whose meanings depend on each other, by key.
type keys map[string]*yaml.Node

// keys reads a map that may hold the allowed keys only.
func (r *reader) keys(node *yaml.Node, allowed ...string) keys {
	found, fields := keys{}, yamldoc.Fields{}
	for _, name := range allowed {
		fields[name] = func(value *yaml.Node) { found[name] = value }
	}
	r.Map(node, fields)
	return found
}

// with calls read if the key is present.
func (k keys) with(name string, read func(*yaml.Node)) {
	if node := k[name]; node != nil {
		read(node)
	}
}

// forbid reports each of the named keys that is present.
func (r *reader) forbid(found keys, reason string, names ...string) {
	for _, name := range names {
		found.with(name, func(node *yaml.Node) { r.Errorf(node, "`%s` does not apply %s", name, reason) })
	}
}

// oneOf returns which of the named keys is present, and reports any second one.
func (r *reader) oneOf(found keys, names ...string) string {
	for i, name := range names {
		if found[name] != nil {
			r.forbid(found, "beside `"+name+"`", names[i+1:]...)
			return name
		}
	}
	return ""
}
