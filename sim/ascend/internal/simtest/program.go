package simtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/testkit/must"
)

// Wanted requires exactly the findings that the comments of a whole program want.
func Wanted(t *testing.T, root, source string, findings []finding.Finding) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, source))
	must.Do(t, err)
	compare(t, source, parse("SCENARIO(program)" + string(text))[0].wants, findings)
}
