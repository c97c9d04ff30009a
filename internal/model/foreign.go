package model

import (
	"regexp"
	"slices"

	"github.com/owners/owners/internal/base/yamldoc"
)

var (
	ourTarget   = regexp.MustCompile(`\btarget["']?\s*:\s*["']?(?:ascend|cuda|amdgpu|command)\b`)
	topLevelKey = regexp.MustCompile(`(?m)^([\w-]+):`)
)

// IsForeign reports whether a file called kernel.yaml belongs to another tool. A manifest with
// mistakes is still ours: it names one of our targets, or at least half of its keys are ours.
func IsForeign(data []byte) bool {
	if ourTarget.Match(data) {
		return false
	}
	var names []string
	if root, problems := yamldoc.Parse(ManifestFile, data); len(problems) == 0 && !yamldoc.IsNull(root) {
		for _, pair := range (&yamldoc.Reader{}).Pairs(root) {
			names = append(names, pair.Key.Value)
		}
		if len(names) == 0 {
			return root.Value == "" && len(root.Content) > 0 // A list, such as a playbook.
		}
	} else {
		// Another tool's file may be a template, or hold several documents.
		for _, match := range topLevelKey.FindAllSubmatch(data, -1) {
			names = append(names, string(match[1]))
		}
	}
	all := len(names)
	return 2*len(slices.DeleteFunc(names, func(name string) bool { return slices.Contains(manifestKeys, name) })) > all
}
