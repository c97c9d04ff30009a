package cxx

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
)

const (
	// Later errors mostly follow from the first few.
	maxFindings = 5
	// Template arguments can make a message thousands of characters long.
	maxMessage = 400
)

// Findings returns one `build` finding for each of the first lines with an error. An error that has
// no place under root is put at the file named fallback, which is relative to root.
func (e *CompileError) Findings(root, fallback string) []finding.Finding {
	if len(e.Errors) == 0 {
		return []finding.Finding{finding.Build.At(fallback, 0, "the compiler "+e.Exit.String())}
	}
	var findings []finding.Finding
	for _, d := range e.Errors {
		place, ok := d.Within(root)
		if !ok {
			place = Place{File: fallback}
		}
		if slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.File == place.File && f.Line == place.Line }) {
			continue
		}
		message := strings.ReplaceAll(d.Message, root+string(filepath.Separator), "")
		if len(message) > maxMessage {
			message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
		}
		found := finding.Build.At(place.File, place.Line, message)
		found.Column = place.Column
		findings = append(findings, found)
	}
	if more := len(findings) - maxFindings; more > 0 {
		findings = findings[:maxFindings]
		findings[maxFindings-1].Detail = fmt.Sprintf("Further lines with errors: %d.", more)
	}
	return findings
}
