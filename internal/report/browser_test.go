package report_test

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/testkit/testenv"
)

var screenshots = flag.String("screenshots", "", "a folder in which the browser test leaves pictures of the report")

// browser is one tab of a headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	t.Cleanup(cancel)
	// The defaults turn off background networking, and the sandbox only for root.
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1200, 1000), chromedp.StartTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) open(page, fragment string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String() + fragment))
}

// eval gives a script's value as text, once the page has handled its pending events.
func (b browser) eval(script string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](
		"new Promise(done => setTimeout(done, 20)).then(() => String("+script+"))", chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(script, err)
	}
	return value
}

// shows checks how many elements that match a selector are visible.
func (b browser) shows(selector string, want int) {
	b.t.Helper()
	if got := b.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", selector)); got != fmt.Sprint(want) {
		b.t.Errorf("%s of %s are visible, want %d", got, selector, want)
	}
}

func (b browser) theme(name string) (background string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.t.Fatal(err)
	}
	return b.eval("getComputedStyle(document.body).backgroundColor")
}

func (b browser) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}

func TestTheReportInABrowser(t *testing.T) {
	t.Parallel()
	b := startBrowser(t)
	page := renderTeams(t, report.HTML, nightlies(t, ""))
	b.open(page, "")
	light := b.theme("light")
	b.shows("#teams tbody tr", 26)
	b.shows(".team", 0)
	b.shows("#overview .chart:first-child .plot > span", 10)
	b.shows("#map .tile", 510)
	b.shows(`#map .tile[data-team="(unowned)"]`, 10)
	same(t, "0", b.eval(`performance.getEntriesByType("resource").filter(r => !r.name.startsWith("data:")).length`))
	b.screenshot("overview")

	// A search covers every team, and filters combine with it.
	b.do(chromedp.SendKeys(chromedp.CSS("[name=words]"), "OP07"))
	b.shows(".kernel", 10)
	b.shows(".team", 1)
	b.do(chromedp.SetValue(chromedp.CSS("[name=state]"), "untested"))
	b.shows(".kernel", 2)
	same(t, "2 kernels in all teams", b.eval(`document.getElementById("matches").textContent`))
	b.do(chromedp.Click(chromedp.CSS("[type=reset]")))
	b.shows("#overview", 1)
	b.do(chromedp.SetValue(chromedp.CSS("[name=rule]"), "wrong-result"))
	b.shows(".fault", 10)
	b.do(chromedp.SetValue(chromedp.CSS("[name=kind]"), "fixed"))
	b.shows(".kernel", 0)
	b.do(chromedp.Click(chromedp.CSS("[type=reset]")))
	b.shows("#overview", 1)

	// A team's link works on its own, also with Chinese and a space in the name.
	b.do(chromedp.Click(chromedp.CSS(`#teams [data-team^="矩阵"] + a`)))
	b.shows("#overview", 0)
	b.open(page, b.eval("location.hash"))
	b.shows(".team", 1)
	b.shows(".kernel", 20)
	same(t, teamName(3), b.eval(`document.querySelector(".team:not([hidden]) h1").textContent`))
	same(t, "false,true", b.eval(`(() => {
		const canvas = new OffscreenCanvas(8, 4).getContext("2d");
		canvas.drawImage(document.querySelector(".team:not([hidden]) .mismatch img"), 0, 0);
		return [6, 7].map(x => canvas.getImageData(x, 3, 1, 1).data[3] > 0);
	})()`))
	if b.theme("dark") == light {
		t.Error("the dark theme has the light background")
	}
	b.screenshot("team")

	b.open(render(t, report.HTML, blockedGate()), "")
	b.shows("#blocking p", 2)
	b.do(chromedp.Click(chromedp.CSS("#blocking a")))
	b.shows("#team-index .fault", 2)
	b.screenshot("gate")

	const markup = `<img src=x onerror="document.title='taken'"></script><script>document.title='taken'</script>`
	b.open(render(t, report.HTML, hostileRun(markup)), "")
	same(t, "owners: fail", b.eval("document.title"))
	same(t, markup, b.eval(`document.querySelector("#teams a").textContent`))
	b.shows("#filters", 1)
}
