package suggest

import (
	"math"
	"path"
	"strings"

	"github.com/owners/owners/internal/base/paths"
)

// byLayout goes by folders that are divided among teams as name's own is. If the kernels of add and of
// mul have one team, add/op_api is likely to have that of mul/op_api. The votes sum to the best likeness.
func (e *evidence) byLayout(name string, neighbours []neighbour) clue {
	var twins similar
	for above := range paths.Above(name) {
		above = strings.TrimSuffix(above, "/")
		for _, other := range e.children(path.Dir(above)) {
			twin := paths.Moved(name, above, other.path)
			teams := e.sharesOf(twin)
			if len(teams) == 0 {
				continue
			}
			agreement := 0.0
			for _, n := range neighbours {
				if team := n.teams.leader(); paths.Within(n.path, above) {
					agreement += math.Min(n.teams[team], e.sharesOf(paths.Moved(n.path, above, other.path))[team])
				}
			}
			twins = append(twins, likeness{neighbour{twin, teams}, agreement / float64(len(neighbours))})
		}
	}
	return twins.clue(func(likest string) string {
		return "it owns " + likest + ", whose folder is divided among teams in a similar way"
	})
}
