package report

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// ErrNoLines is the error for the lcov format from a command that runs no kernel of the repository.
var ErrNoLines = errors.New("--format lcov is for `owners gate` and `owners test`; a saved result holds only the changed lines")

// writeLCOV writes a tracefile. A line's count is 1 if it ran, since we do not count how often.
func writeLCOV(w io.Writer, r *result.Result, _ Options) error {
	if r.Lines == nil {
		return ErrNoLines
	}
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.Lines)) {
		file, found, hit := r.Lines[name], 0, 0
		if len(file.Compiled) == 0 {
			continue
		}
		fmt.Fprintf(&out, "TN:\nSF:%s\n", inert.Line(name))
		for line := range file.Compiled.All() {
			count := 0
			if file.Executed.Has(line) {
				count = 1
			}
			found, hit = found+1, hit+count
			fmt.Fprintf(&out, "DA:%d,%d\n", line, count)
		}
		fmt.Fprintf(&out, "LF:%d\nLH:%d\nend_of_record\n", found, hit)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
