// Package yamldoc reads the YAML that users write, keeping each value's position so that every
// mistake is reported at its line.
package yamldoc

import (
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
)

// Parse returns the root node of a file, or `syntax` findings. An empty file has a nil root.
func Parse(file string, data []byte) (*yaml.Node, []finding.Finding) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, []finding.Finding{finding.Syntax.At(file, 0, err.Error())}
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	return document.Content[0], nil
}
