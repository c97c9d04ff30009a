package owners

import (
	"path"
	"slices"
	"strings"

	"github.com/xrash/smetrics"
)

// children lists the names in a folder.
func (t Tree) children(folder string) []string {
	var names []string
	for files := t.under(folder); len(files) > 0; {
		name, _, deeper := strings.Cut(strings.TrimPrefix(files[0][len(folder):], "/"), "/")
		names = append(names, name)
		skip := 1
		if deeper {
			skip = len(t.under(path.Join(folder, name)))
		}
		files = files[max(skip, 1):]
	}
	return names
}

// nearMiss finds the path that was probably meant: one that differs by letter case, by a doubled
// folder or by a typo in one name.
func (t Tree) nearMiss(name string) (string, bool) {
	return t.descend("", strings.Split(name, "/"), true)
}

func (t Tree) descend(folder string, rest []string, mayMistype bool) (string, bool) {
	if len(rest) == 0 {
		return folder, folder != ""
	}
	if next := path.Join(folder, rest[0]); t.has(next) {
		return t.descend(next, rest[1:], mayMistype)
	}
	if rest[0] == path.Base(folder) && len(rest) > 1 {
		return t.descend(folder, rest[1:], mayMistype)
	}
	// One slip in a short name, or two in a long one, still leaves it recognisable.
	allowed := 0
	if mayMistype {
		allowed = min(2, len(rest[0])/3)
	}
	best, fewest := "", allowed+1
	for _, child := range t.children(folder) {
		if max(len(child)-len(rest[0]), len(rest[0])-len(child)) >= fewest {
			continue
		}
		if slips := slipsBetween(child, rest[0]); slips < fewest {
			if found, ok := t.descend(path.Join(folder, child), rest[1:], mayMistype && slips == 0); ok {
				best, fewest = found, slips
			}
		}
	}
	return best, best != ""
}

// slipsBetween is the edit distance with letter case ignored, and two swapped letters counted as one slip.
func slipsBetween(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	slips := smetrics.WagnerFischer(a, b, 1, 1, 1)
	if slips == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) {
		return 1
	}
	return slips
}
