package yamldoc

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
)

// Reader takes typed values out of the nodes of a file whose format is ours. A mistake becomes a
// finding and a zero value, so that one run shows every mistake.
type Reader struct {
	File     string
	Findings []finding.Finding
}

// Errorf records a `syntax` finding at a node.
func (r *Reader) Errorf(node *yaml.Node, format string, args ...any) {
	f := finding.Syntax.At(r.File, node.Line, fmt.Sprintf(format, args...))
	f.Column = node.Column
	r.Findings = append(r.Findings, f)
}

// Resolve follows an alias to its anchor.
func Resolve(node *yaml.Node) *yaml.Node {
	for node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return node
}

// IsNull reports whether a node holds nothing.
func IsNull(node *yaml.Node) bool { return node == nil || Resolve(node).Tag == "!!null" }

// Pair is one key of a map, with its value.
type Pair struct{ Key, Value *yaml.Node }

// Pairs lists a map in the order written, then what `<<` merges into it. Null is an empty map.
func (r *Reader) Pairs(node *yaml.Node) []Pair {
	if IsNull(node) {
		return nil
	}
	mapping := Resolve(node)
	if mapping.Kind != yaml.MappingNode {
		r.Errorf(node, "expected keys and values, as in `key: value`")
		return nil
	}
	var own, merged []Pair
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := Resolve(pair[0]), Resolve(pair[1])
		switch first, seen := lines[key.Value]; {
		case key.Tag == "!!merge":
			for _, source := range r.List(value) {
				merged = append(merged, r.Pairs(source)...)
			}
		case seen:
			r.Errorf(key, "%q is already set on line %d", key.Value, first)
		default:
			lines[key.Value] = key.Line
			own = append(own, Pair{key, value})
		}
	}
	return Merge(own, merged)
}

// Merge applies `<<`: a map's own keys win, and then the first source that has a key.
func Merge(own, merged []Pair) []Pair {
	taken := map[string]bool{}
	for _, pair := range own {
		taken[pair.Key.Value] = true
	}
	for _, pair := range merged {
		if !taken[pair.Key.Value] {
			taken[pair.Key.Value] = true
			own = append(own, pair)
		}
	}
	return own
}

// Fields maps each key that is allowed in a map to the function that reads its value.
type Fields map[string]func(value *yaml.Node)

// Map reads each key of a map, and answers an unknown one with the valid ones.
func (r *Reader) Map(node *yaml.Node, fields Fields) {
	for _, pair := range r.Pairs(node) {
		if read, ok := fields[pair.Key.Value]; ok {
			read(pair.Value)
			continue
		}
		r.Errorf(pair.Key, "unknown key %q; the keys here are %s", pair.Key.Value, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
	}
}

// List returns a list's items. Any other value is a list of one, and null a list of none.
func (r *Reader) List(node *yaml.Node) []*yaml.Node {
	if IsNull(node) {
		return nil
	}
	if node = Resolve(node); node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	items := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		items[i] = Resolve(item)
	}
	return items
}

// Each reads one value or a list of them. The result is not nil, so that an empty list differs from an absent one.
func Each[T any](r *Reader, node *yaml.Node, read func(*yaml.Node) T) []T {
	values := []T{}
	for _, item := range r.List(node) {
		values = append(values, read(item))
	}
	return values
}

// String reads a scalar as it was written.
func (r *Reader) String(node *yaml.Node) string {
	if node = Resolve(node); node.Kind != yaml.ScalarNode || IsNull(node) {
		r.Errorf(node, "expected a single value")
		return ""
	}
	return node.Value
}

// Strings reads one scalar or a list of them.
func (r *Reader) Strings(node *yaml.Node) []string { return Each(r, node, r.String) }

// Bool reads true or false.
func (r *Reader) Bool(node *yaml.Node) bool {
	var value bool
	if node.Decode(&value) != nil || IsNull(node) {
		r.Errorf(node, "expected true or false")
	}
	return value
}

// Duration reads a positive time such as 30s.
func (r *Reader) Duration(node *yaml.Node) time.Duration {
	value, err := time.ParseDuration(Resolve(node).Value)
	if err != nil || value <= 0 {
		r.Errorf(node, "expected a time with its unit, such as 30s or 2m")
		return 0
	}
	return value
}
