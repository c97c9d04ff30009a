package ownership

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/owners"
)

// lostOwners reports the files that had a team at the base and have none once the change is merged.
func (c *checker) lostOwners(base, head *owners.File) ([]finding.Finding, error) {
	merged, problems, err := c.onceMerged(head)
	if merged == nil {
		return problems, err
	}
	// origins maps each file that lost its team to its path at the base.
	origins, added := map[string]string{}, map[string]bool{}
	for _, file := range slices.Concat(c.Head.Files(), c.Head.Submodules()) {
		switch {
		case len(merged.Owners(file)) > 0:
		case !paths.Listed(c.Base.Files(), file) && !slices.Contains(c.Base.Submodules(), file):
			added[file] = true
		case len(base.Owners(file)) > 0:
			origins[file] = file
		}
	}
	if len(added) > 0 {
		stale := c.newlyStaleLines()
		moves, err := gitscan.Renames(c.Base, c.Head, func(from string) bool {
			// An entry that was left behind is an error already, and pruning it gives the file back.
			return len(base.Owners(from)) > 0 && !slices.ContainsFunc(head.Owners(from), func(o owners.Owner) bool { return stale[o.Line] })
		})
		if err != nil {
			return nil, err
		}
		for _, move := range moves {
			if move.Unknown {
				return nil, fmt.Errorf("cannot tell whether %s moved and lost its team, because this partial clone could not fetch the contents", move.From)
			}
			if added[move.To] && !move.Boilerplate {
				origins[move.To] = move.From
			}
		}
	}
	return c.describeLosses(base, merged, origins), nil
}

// onceMerged reads the ownership file by head's own settings, which may name another file or prefix.
func (c *checker) onceMerged(head *owners.File) (*owners.File, []finding.Finding, error) {
	own, mistakes, err := config.Load(c.Head)
	if err != nil {
		return nil, nil, err
	}
	was, is := c.Settings.Ownership, own.Ownership
	if mistakes != nil || was.File == is.File && was.Dialect == is.Dialect && was.Prefix == is.Prefix {
		return head, nil, nil
	}
	found, err := find(c.Head, is)
	if errors.Is(err, ErrNoFile) {
		unreadable := finding.Syntax.At(config.FileName, 0, "with these settings no file has a team: "+err.Error())
		unreadable.New = true
		return nil, []finding.Finding{unreadable}, nil
	} else if err != nil {
		return nil, nil, err
	}
	file, problems := found.parse(c.Head)
	for i := range problems {
		problems[i].New = true
	}
	return file, problems, nil
}

func (c *checker) newlyStaleLines() map[int]bool {
	lines := map[int]bool{}
	for _, f := range c.Settings.Apply(c.report.Findings) {
		if f.Rule == finding.StaleEntry && f.Blocks() {
			lines[f.Line] = true
		}
	}
	return lines
}

// describeLosses makes one finding for each former team of each folder in which no file has a team.
func (c *checker) describeLosses(base, merged *owners.File, origins map[string]string) []finding.Finding {
	type loss struct{ gap, team, accepted string }
	var order []loss
	files := map[loss][]string{}
	for _, gap := range merged.Unowned(slices.Sorted(maps.Keys(origins))) {
		for _, file := range gap.Files {
			l := loss{gap: gap.Path, team: base.TeamsOf(origins[file])[0]}
			if c.AcceptLoss != nil {
				l.accepted = cmp.Or(c.AcceptLoss(file), c.AcceptLoss(origins[file]))
			}
			if files[l] = append(files[l], file); len(files[l]) == 1 {
				order = append(order, l)
			}
		}
	}
	var findings []finding.Finding
	for _, l := range order {
		lost := files[l]
		place, origin := commonPath(lost), origins[lost[0]]
		f := finding.LostOwner.At(place, 0, fmt.Sprintf("%s belonged to %s, and now has no team", place, l.team))
		if len(lost) > 1 {
			f.Message = fmt.Sprintf("%d files in %s/ belonged to %s, and now have no team", len(lost), place, l.team)
		}
		if origin != lost[0] {
			f.Message += fmt.Sprintf("; %s was %s", strings.TrimPrefix(lost[0], path.Dir(place)+"/"), origin)
		}
		owner := base.Owners(origin)[0]
		f.Team, f.Subject, f.New, f.Accepted = l.team, place, true, l.accepted
		for _, other := range base.Owners(origin)[1:] {
			f.Related = append(f.Related, finding.Location{File: place, Team: other.Team, Message: other.Team + " owned it too"})
		}
		f.Hint = fmt.Sprintf("at the base, line %d of %s (%s) applied; name a team again, or add the commit trailer `Owners-Accept: %s %s REASON`",
			owner.Line, base.Source(owner.Team), owner.Entry, place, finding.LostOwner)
		findings = append(findings, f)
	}
	return findings
}

// commonPath is the one file, or the deepest folder that holds all of a sorted list.
func commonPath(files []string) string {
	common := files[0]
	for !paths.Within(files[len(files)-1], common) {
		common = path.Dir(common)
	}
	return common
}
