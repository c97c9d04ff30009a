package shards

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/owners/owners/internal/base/textfile"
)

// CostsFile is where a repository keeps its kernels' costs. It is tracked, because all shards must read
// the same figures: a cache could change, or fail, between two of them.
const CostsFile = ".owners-costs"

// Costs maps a kernel's name to the time that it takes on one core.
type Costs map[string]time.Duration

var costLine = regexp.MustCompile(`^(\d{1,7}(?:\.\d+)?)\s+(.+)$`)

// ParseCosts reads lines of seconds and a kernel's name. Of two for one kernel the later counts, so
// the files of several shards can be joined. Lines that cannot be read are left out, and the error names the first.
func ParseCosts(name string, data []byte) (costs Costs, err error) {
	const mostBytes = 8 << 20
	if len(data) > mostBytes {
		return nil, fmt.Errorf("%s is larger than the limit of 8 MiB", name)
	}
	costs = Costs{}
	text := textfile.Decode(name, data)
	for number := text.Lines(); number > 0; number-- {
		line := strings.TrimSpace(text.Line(number))
		if line == "" || line[0] == '#' {
			continue
		}
		fields := costLine.FindStringSubmatch(line)
		if fields == nil {
			err = fmt.Errorf("%s:%d: expected seconds and a kernel's folder, as in `12.5 math/add`", name, number)
			continue
		}
		if _, later := costs[fields[2]]; !later {
			costs[fields[2]], _ = time.ParseDuration(fields[1] + "s") // the pattern admits only such numbers
		}
	}
	return costs, err
}

// Text is what [ParseCosts] reads.
func (c Costs) Text() []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if !strings.ContainsAny(name, "\r\n") {
			text = fmt.Appendf(text, "%s\t%s\n", strconv.FormatFloat(c[name].Seconds(), 'f', 1, 64), name)
		}
	}
	return text
}
