package who

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/inert"
)

// WriteText prints a path, its teams and the lines that say so, with tabs between.
func (a *Answer) WriteText(w io.Writer) error {
	var out strings.Builder
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = inert.Line(cells[i])
		}
		out.WriteString(strings.TrimRight(strings.Join(cells, "\t"), "\t") + "\n")
	}
	const noTeam = "(no team)"
	for _, p := range a.Paths {
		if p.Files > 0 {
			for _, team := range p.Teams {
				claims := slices.DeleteFunc(slices.Clone(p.Entries), func(c Claim) bool { return c.Team != team })
				files := 0
				for _, claim := range claims {
					files += claim.Files
				}
				row(p.Path+"/", team, a.lines(claims), fmt.Sprintf("%d of %d files", files, p.Files))
			}
			if p.Unowned > 0 {
				row(p.Path+"/", noTeam, "", fmt.Sprintf("%d of %d files", p.Unowned, p.Files))
			}
			continue
		}
		teams, remark := strings.Join(p.Teams, " "), ""
		if teams == "" {
			teams = noTeam
		}
		if p.Deleted {
			remark = "deleted; as of the base"
		} else if p.Missing {
			remark = "not a tracked path"
		}
		row(p.Path, teams, a.lines(p.Entries), remark)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (a *Answer) lines(claims []Claim) string {
	const most = 3
	var lines []string
	for _, claim := range claims {
		if line := fmt.Sprint(claim.Line); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) == 0:
		return ""
	case len(lines) > most:
		return fmt.Sprintf("%s:%s and %d more", a.File, strings.Join(lines[:most], ","), len(lines)-most)
	}
	return a.File + ":" + strings.Join(lines, ",")
}
