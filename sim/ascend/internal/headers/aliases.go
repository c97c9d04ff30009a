package headers

import (
	_ "embed" // For aliases.txt.
	"os"
	"path/filepath"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

//go:embed aliases.txt
var aliases string

// WriteAliases completes a copy of the include folder with the vendor's other names for its headers,
// and with the trace's numbers.
func WriteAliases(includeDir string) error {
	files := map[string]string{"owners/core/trace_format.h": trace.Header()}
	var heading []string
	for line := range strings.Lines(aliases) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Fields(strings.Trim(line, "[]\r\n"))
		default:
			for name := range strings.FieldsSeq(line) {
				for _, folder := range heading[1:] {
					files[filepath.Join(folder, name)] = "#include <" + heading[0] + ">\n"
				}
			}
		}
	}
	for name, text := range files {
		file := filepath.Join(includeDir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Aliases describes what WriteAliases writes, for a cache key.
func Aliases() string { return aliases + trace.Header() }
