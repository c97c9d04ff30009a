package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// stepSummaryLimit is the size above which GitHub drops a step's whole summary.
const stepSummaryLimit = 1 << 20

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// writeGitHub annotates what the change answers for. GitHub keeps the first ten of each level, so
// the order matters; the rest stay in the log and in the summary.
func writeGitHub(w io.Writer, r *result.Result, o Options) error {
	d := digestOf(r)
	t := &terminal{}
	t.verdict(d)
	t.lines(0, plain, d.oldSummary())
	for _, f := range locatedFaults(r) {
		if f.urgency() != old {
			t.out.WriteString(annotation(f))
		}
	}
	if err := t.flush(w); err != nil {
		return err
	}
	return appendSummary(o.StepSummary, d)
}

func annotation(f fault) string {
	level := "notice"
	if f.Blocks() {
		level = "error"
	} else if f.Severity == finding.Warning && f.Accepted == "" {
		level = "warning"
	}
	var at string
	if f.File != "" {
		at = "file=" + escapeProperty(inert.Line(f.File)) + ","
		if f.Line > 0 {
			at += fmt.Sprintf("line=%d,", f.Line)
		}
		if f.lastLine > f.Line {
			at += fmt.Sprintf("endLine=%d,", f.lastLine)
		}
		if f.Line > 0 && f.Column > 0 {
			at += fmt.Sprintf("col=%d,", f.Column)
		}
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, at, escapeProperty(f.title()), escapeMessage(f.explanation()))
}

// appendSummary leaves room for what the step has written already. Without a path it does nothing.
func appendSummary(path string, d digest) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteString(markdownOf(d).fit(stepSummaryLimit-int(info.Size())-1) + "\n")
	}
	return errors.Join(err, file.Close())
}
