// Package export carries out `owners export`.
package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
)

var notInHandles = regexp.MustCompile(`[^\pL\pN_-]`)

// Codeowners writes the ownership as a CODEOWNERS file. A team with no handles in the settings gets a
// placeholder, since a guess could summon a stranger; the notes say so.
func Codeowners(l *ownership.Loaded) (data []byte, notes []string, err error) {
	placeholders := map[string][]string{}
	data, err = l.File.Export(func(team string) []string {
		if handles := l.Settings.Teams[team].Handles; len(handles) > 0 {
			return handles
		}
		if placeholders[team] == nil {
			placeholders[team] = []string{"@YOUR_ORG/" + strings.TrimLeft(notInHandles.ReplaceAllString(team, "-"), "-")}
		}
		return placeholders[team]
	})
	teams := l.File.Teams()
	if lacking := slices.DeleteFunc(slices.Clone(teams), func(team string) bool { return placeholders[team] == nil }); len(lacking) > 0 {
		notes = append(notes, fmt.Sprintf("the host will ask nobody for the files of %s: they have placeholders until %s gives them `teams: {NAME: {handles: [\"@org/team\"]}}`",
			strings.Join(lacking, ", "), config.FileName))
	}
	return data, notes, err
}
