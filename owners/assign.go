package owners

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

// Disowns reports whether a line takes a file's owners away on purpose.
func (f *File) Disowns(file string) bool {
	winners := f.winners(file)
	return len(winners) > 0 && len(teamsIn(winners)) == 0
}

// Assign adds an entry for each path, which must have no team yet, in the manner of the team's other
// entries. skipped lists the paths whose team has no list that can take one.
//
// The result is read back first. If any other file would have other owners, Assign fails.
func (f *File) Assign(teamOf map[string]string) (_ *Repair, skipped []string, err error) {
	if f.options.Dialect == Kubernetes {
		return nil, nil, errors.New("with OWNERS files there is no list to patch; copy the team's OWNERS file into the folder")
	}
	var edits []textfile.Edit
	assigned, sharing := map[string]string{}, f.sharing()
	for _, name := range slices.Sorted(maps.Keys(teamOf)) {
		if f.options.Dialect.IsCodeowners() {
			edits = append(edits, f.afterLine(f.lastLine(), codeownersPath(name, !f.tree.isFile(name))+" "+teamOf[name]))
		} else if model := f.nearestEntry(teamOf[name], name, sharing); model != nil {
			edits = append(edits, f.afterEntry(model, name))
		} else {
			skipped = append(skipped, name)
			continue
		}
		assigned[name] = teamOf[name]
	}
	repair, err := f.repair(edits, func(edited *File) error { return f.verifyAssigned(edited, assigned) })
	return repair, skipped, err
}

func (f *File) lastLine() int { return f.text.LineAt(len(strings.TrimRight(f.text.Text, "\r\n"))) }

// afterLine adds a line. It goes before the old line's break, of which the last line may have none.
func (f *File) afterLine(line int, text string) textfile.Edit {
	end := f.text.LineStart(line) + len(f.text.Line(line))
	return textfile.Edit{Start: end, End: end, New: f.text.LineBreak(line) + text}
}

// nearestEntry finds the team's released entry whose path starts most like name, in a list that only that team uses.
func (f *File) nearestEntry(team, name string, sharing map[span][]*entry) (nearest *entry) {
	longest := -1
	for _, e := range f.entries {
		if e.team() != team || e.role != released || e.foreign || e.place.layout != ownLine && e.place.layout != inBrackets ||
			e.place.item != e.place.value || slices.ContainsFunc(sharing[e.place.value], func(other *entry) bool { return other.team() != team }) {
			continue
		}
		shared := 0
		for shared < min(len(name), len(e.path)) && name[shared] == e.path[shared] {
			shared++
		}
		if shared >= longest {
			nearest, longest = e, shared
		}
	}
	return nearest
}

func (f *File) afterEntry(model *entry, name string) textfile.Edit {
	at := model.place.item
	value := quote(f.spell(model, name), f.text.Text[at.start:at.end])
	if model.place.layout == inBrackets {
		return textfile.Edit{Start: at.end, End: at.end, New: ", " + value}
	}
	return f.afterLine(model.line, f.text.Text[f.text.LineStart(model.line):at.start]+value)
}

func (f *File) verifyAssigned(edited *File, teamOf map[string]string) error {
	for _, file := range f.tree.Files {
		want := f.TeamsOf(file)
		for _, name := range slices.AppendSeq([]string{file}, paths.Above(file)) {
			if team, ok := teamOf[strings.TrimSuffix(name, "/")]; ok {
				want = append(want, team)
				break
			}
		}
		if got := edited.TeamsOf(file); !slices.Equal(got, want) {
			return fmt.Errorf("the owners of %s would be [%s], not [%s]", file, strings.Join(got, ", "), strings.Join(want, ", "))
		}
	}
	return nil
}
