package report_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// largeReport adds to the nightlies: team 1 shares kernels 37 and 74, which fail, and 1. Kernel n has 1 + n%80
// files, of which the first has untested lines. A last gate finds 80 old errors and one new one.
func largeReport(t *testing.T) string {
	t.Helper()
	runs := nightlyRuns()
	last := runs[len(runs)-1]
	for i := range last.Kernels {
		k := &last.Kernels[i]
		var n int
		if _, err := fmt.Sscanf(path.Base(k.Name), "op%d", &n); err != nil {
			t.Fatal(err)
		}
		k.Files = 1 + n%80
		k.Coverage = []result.FileCoverage{{File: k.Name + "/k.h", Teams: k.Teams, Ran: result.LineSet(model.LinesOf(5)), NotRun: result.LineSet(model.LinesOf(1, 3, 9))}}
		if n == 1 || n == 37 || n == 74 {
			k.Teams = append(k.Teams, teamName(24))
		}
	}
	gate := &result.Result{Command: "gate", Base: &result.Revision{Name: "main"}, Head: last.Head}
	for i := range 81 {
		entry := fmt.Sprintf("group1/op074/gone%d", i)
		gate.Findings = append(gate.Findings, finding.Finding{
			Rule: finding.StaleEntry, Severity: finding.Error, New: i == 0, File: "o.yaml", Line: i + 1, Team: teamName(i % 9), Subject: entry, Message: entry + " matches no file",
		})
	}
	gate.Fixed = []finding.Finding{{Rule: finding.StaleEntry, Severity: finding.Error, Team: teamName(0), Message: "mended"}}
	gate.Conclude()
	r, err := teams.New(append(runs, gate), teams.Inventory{}, "")
	if err != nil {
		t.Fatal(err)
	}
	return renderTeams(t, report.HTML, r)
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// travel goes Back or Forward, and waits until the page has heard of it.
func (b browser) travel(steps int) {
	b.t.Helper()
	script := fmt.Sprintf(`new Promise(done => { addEventListener("popstate", () => done(""), {once: true}); history.go(%d) })`, steps)
	if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) view() string {
	b.t.Helper()
	return b.eval(`[location.hash, ...new FormData(document.forms[0]).values(), matches.checkVisibility() ? matches.textContent : ""].join("|")`)
}

func (b browser) resize(width int64) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: 844, DeviceScaleFactor: 1}); err != nil {
		b.t.Fatal(err)
	}
}

func TestALargeReportInABrowser(t *testing.T) {
	t.Parallel()
	tab, page := startBrowser(t), largeReport(t)
	tab.open(page, "")
	for _, part := range []struct {
		name  string
		check func(browser, string)
	}{
		{"Back and Forward", checkBackAndForward}, {"typed links", checkTypedLinks}, {"counts", checkCounts},
		{"the map", checkMap}, {"a phone", checkPhone}, {"no script", checkWithoutScript},
	} {
		t.Run(part.name, func(t *testing.T) {
			b := browser{t, tab.ctx}
			b.eval(`location.hash = ""`)
			part.check(b, page)
		})
	}
}

func checkBackAndForward(b browser, _ string) {
	const searched, filtered = "#overview?words=op07|op07||||10 kernels, 82 findings, 10 files in all teams", "#overview?words=op07&state=untested|op07|untested|||2 kernels in all teams"
	b.do(chromedp.SendKeys(chromedp.CSS("[name=words]"), "op07"), chromedp.SetValue(chromedp.CSS("[name=state]"), "untested"))
	same(b.t, filtered, b.view())
	b.click(".team:not([hidden]) > h1 a")
	contains(b.t, b.view(), "?words=op07&state=untested|op07|untested|||2 kernels in this team")
	b.travel(-1)
	same(b.t, filtered, b.view())
	b.travel(-1)
	same(b.t, searched, b.view())
	b.travel(-1)
	same(b.t, "|||||", b.view())
	b.shows("#overview", 1)
	b.travel(2)
	same(b.t, filtered, b.view())
	b.shows(".kernel", 2)

	// Back from another page loads the report again.
	b.do(chromedp.Navigate("about:blank"))
	b.eval("setTimeout(() => history.back(), 50)")
	b.do(chromedp.WaitVisible(chromedp.CSS("#matches")))
	same(b.t, filtered, b.view())
	b.shows(".kernel", 2)
}

func checkTypedLinks(b browser, _ string) {
	for typed, team := range map[string]string{
		"#team-team-05@ops": teamName(5), "#team-矩阵 团队@ops": teamName(3), "#team-%E7%9F%A9%E9%98%B5+%E5%9B%A2%E9%98%9F%40ops": teamName(3), "#team-(unowned)": teams.Nobody,
	} {
		b.eval(fmt.Sprintf("location.hash = %q", typed))
		b.shows("section", 1)
		same(b.t, team, b.text("section:not([hidden]) h1"))
	}
	b.eval(`location.hash = "#team-%zz"`)
	b.shows("#overview", 1)
	contains(b.t, b.text("#matches"), "no such page")
}

func checkCounts(b browser, _ string) {
	// Kernel 37n fails for n up to 10. Of the 72 multiples of 7, only 259 is among them.
	contains(b.t, b.text("#overview h1"), "11 errors, 80 old errors, 1 fixed; 510 kernels: 10 failed, 429 passed, 71 untested")
	same(b.t, "These are 6 of 11 errors. Show all.", b.text("#blocking .rest"))
	b.shows("#failing > div", 10)
	contains(b.t, b.text("#failing > div"), "group8/op370", "first failed at aaaaaaaaa (2025-05-10), last passed at 999999999")
	for column, want := range map[string]string{
		"fail": "10 kernels", "pass": "429 kernels", "untested": "71 kernels", "errors": "11 findings", "old errors": "80 findings", "stale": "81 findings", "fixed": "1 finding",
	} {
		link := fmt.Sprintf("#teams tfoot [data-name=%q] a", column)
		same(b.t, strings.Fields(want)[0], b.text(link))
		b.click(link)
		contains(b.t, " "+b.text("#matches"), " "+want)
		b.travel(-1)
	}
	b.click("#failing a")
	same(b.t, "owners test group8/op370 --base main", b.eval(`document.querySelector("section:not([hidden]) .item:not([hidden]) .command").textContent`))
	b.click("section:not([hidden]) .item:not([hidden]) .command")
	same(b.t, "owners test group8/op370 --base main", b.eval("getSelection().toString().trim()"))
	contains(b.t, b.text("section:not([hidden]) .untested:not([hidden])"), "group8/op370/k.h 3 of 4 lines, in 1-3, 9")
	b.screenshot("failing")
}

func checkMap(b browser, _ string) {
	same(b.t, "4", b.eval(`(() => {
		const area = (op) => (({width, height}) => width * height)(document.querySelector('.tile[href="#folder-group1/' + op + '"]').getBoundingClientRect());
		return Math.round(area("op079") / area("op059") * 3);
	})()`))
	b.click(`.tile[href="#folder-group1/op074"]`)
	b.shows(".folder", 1)
	contains(b.t, b.text(".folder:not([hidden])"), "group1/op074/", teamName(3), teamName(24))
	b.shows(".kernel", 2)
	b.shows(".fault[data-rule=stale-entry]", 81)
	b.screenshot("folder")
}

func checkPhone(b browser, _ string) {
	b.resize(390)
	defer b.resize(1200)
	const overflows = `[...document.querySelectorAll("main, main :is(h1, .card, #map, #teams td, .command)")].filter(e => e.getBoundingClientRect().right > 390).length`
	same(b.t, "0", b.eval(overflows))
	same(b.t, "true", b.eval(`map.offsetWidth > 340 && map.offsetHeight < 600 && new Set([...map.children].map(top => top.offsetLeft)).size > 2`))
	same(b.t, `"kernels "`, b.eval(`getComputedStyle(document.querySelector("#teams tbody td[data-name]"), "::before").content`))
	b.shows("#teams tbody td:first-child", 26)
	b.screenshot("phone")
	b.click("#failing a")
	same(b.t, "0", b.eval(overflows))
	b.screenshot("phone-team")
}

func checkWithoutScript(b browser, page string) {
	page, _, _ = strings.Cut(page, "<script>")
	b.open(page, "")
	b.shows("section", 1)
	b.click(`.tile[href="#folder-group1/op074"]`)
	b.shows("#overview", 0)
	b.click(".folder:target .list a")
	b.shows("section", 1)
	b.shows(".team:target", 1)
}
