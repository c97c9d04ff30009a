package llvmir

import (
	"encoding/hex"
	"path/filepath"
	"regexp"
	"strings"
)

// debugInfo is the metadata of a module's line tables.
type debugInfo struct {
	// nodes maps a name such as !12 to its text.
	nodes map[string]string
	// files maps the nodes of the user's files to their names.
	files map[string]string
}

var (
	fileNode = regexp.MustCompile(`^!DIFile\(filename: "([^"]*)", directory: "([^"]*)"`)
	escape   = regexp.MustCompile(`\\(\\|[0-9A-F]{2})`)
)

func readDebugInfo(module string, sources Sources) *debugInfo {
	d := &debugInfo{nodes: map[string]string{}, files: map[string]string{}}
	for line := range strings.Lines(module) {
		if line[0] != '!' {
			continue
		}
		id, text, _ := strings.Cut(line, " = ")
		d.nodes[id] = text
		if m := fileNode.FindStringSubmatch(text); m != nil {
			path := unescape(m[1])
			if !filepath.IsAbs(path) {
				path = filepath.Join(unescape(m[2]), path)
			}
			if name, ok := sources.Name(path); ok {
				d.files[id] = name
			}
		}
	}
	return d
}

func unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(escaped string) string {
		if decoded, err := hex.DecodeString(escaped[1:]); err == nil {
			return string(decoded)
		}
		return `\`
	})
}

// field returns a node's number or reference, or "". It searches from the end, past any name.
func (d *debugInfo) field(node, name string) string {
	text := d.nodes[node]
	start := max(strings.LastIndex(text, " "+name+": "), strings.LastIndex(text, "("+name+": "))
	if start < 0 {
		return ""
	}
	value := text[start+len(name)+3:]
	return value[:max(strings.IndexAny(value, ",)"), 0)]
}

// position returns the position of a location or a function, if it is in one of the user's files.
func (d *debugInfo) position(node string) (Position, bool) {
	file := d.field(node, "file")
	if file == "" {
		file = d.field(d.field(node, "scope"), "file")
	}
	at := Position{d.files[file], number(d.field(node, "line")), number(d.field(node, "column"))}
	return at, at.File != "" && at.Line > 0
}

// positions returns what has run once an instruction has: its own position, the head of its
// function, and the same for each call that it was inlined at.
func (d *debugInfo) positions(location string) []Position {
	var reached []Position
	for ; location != ""; location = d.field(location, "inlinedAt") {
		for _, node := range []string{location, d.field(location, "scope")} {
			if at, ok := d.position(node); ok {
				reached = append(reached, at)
			}
		}
	}
	return reached
}
