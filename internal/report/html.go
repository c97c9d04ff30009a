package report

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

var (
	//go:embed html/*.html
	templates embed.FS
	//go:embed html/report.css
	styleSheet string
	//go:embed html/report.js
	script string
)

// page is what the templates see.
type page struct {
	standing
	// Tiles are the top folders of the map.
	Tiles  []*tile
	Style  template.CSS
	Script template.JS
	// ScriptHash lets the page's policy allow this script and no other.
	ScriptHash string
}

func writeHTML(w io.Writer, r *result.Result, o Options) error {
	report, err := teams.New([]*result.Result{r}, teams.Inventory{}, "")
	if err != nil {
		return err
	}
	return writeTeamsHTML(w, report, o)
}

// writeTeamsHTML renders everything here and leaves only the search to the script, because CI
// hosts often serve artifacts with scripts turned off.
func writeTeamsHTML(w io.Writer, r *teams.Report, _ Options) error {
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"link": link, "kinds": func() []result.Kind { return kinds },
		"excerpt": excerptText, "heatmap": heatmapImage, "caseTable": caseTable, "resourceTable": resourceTable,
		"log":   func(text string) string { return strings.Join(linesOf(text), "\n") },
		"value": func(c column, f teams.Figures) int { return c.Of(f) },
		"bar":   statusBar,
	}).ParseFS(templates, "html/*.html")
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(strings.ReplaceAll(script, "\r\n", "\n"))) // As a browser reads it.
	var out strings.Builder
	if err := t.Execute(&out, page{standingOf(r), mapOf(r.Map.Folders), template.CSS(styleSheet), template.JS(script), base64.StdEncoding.EncodeToString(sum[:])}); err != nil {
		return err
	}
	// The page may be printed in a log, and reordered text deceives in a browser too.
	terminal := &terminal{}
	for _, line := range linesOf(out.String()) {
		terminal.line(0, span{plain, line})
	}
	return terminal.flush(w)
}

// link leads to the page whose id is its kind, a hyphen and its name, with the given filters.
func link(kind, name string, filters ...string) template.URL {
	escaped := strings.ReplaceAll(url.PathEscape(joinNonEmpty("-", kind, name)), "%2F", "/")
	return template.URL("#" + joinNonEmpty("?", append([]string{escaped}, filters...)...))
}

func excerptText(f fault) string {
	e, _ := excerptOf(f.Finding)
	return joinNonEmpty("\n", e.source, e.mark)
}

// About is the path by which a fault of no kernel belongs to a folder.
func (f fault) About() string {
	if f.Subject != "" && f.Rule != finding.Unowned {
		return f.Subject
	}
	return f.File
}

// Headline follows the verdict.
func (p page) Headline() string { return p.whole.headline() }

// Scope says which revisions the page is about.
func (p page) Scope() string {
	var head string
	if p.Head != nil {
		head = "at " + commitName(*p.Head)
	}
	return joinNonEmpty(" · ", "owners "+p.Command, p.whole.scope(), head)
}

// Blocking lists the first faults that block, each under one of its teams. Those of kernels come first.
func (p page) Blocking() []fault {
	const most = 6
	var faults []fault
	shownUnder := map[[3]string]string{}
	for _, team := range p.Teams {
		for _, f := range team.all.Current {
			id := [3]string{f.Kernel, f.Place(), f.Message}
			if shownUnder[id] = cmp.Or(shownUnder[id], team.Name); f.Blocks() && shownUnder[id] == team.Name {
				f.Team = team.Name
				faults = append(faults, f)
			}
		}
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return trueFirst(a.Kernel != "", b.Kernel != "") })
	return faults[:min(len(faults), most)]
}

// Errors counts the faults that block.
func (p page) Errors() int { return p.Figures.Kinds["error"] }

// ChangesWithGaps lists the changed files of which some lines did not run.
func (p page) ChangesWithGaps() []change { return p.whole.Changes }

// Rules lists the rules that the page has findings of.
func (p page) Rules() []string {
	var rules []string
	for _, f := range p.whole.all.All() {
		rules = append(rules, string(f.Rule))
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}
