// Package check judges a trace. Each check is a listener of its own.
package check

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/trace"
	"github.com/owners/owners/sim/internal/cxx"
)

// Config says what the trace came from.
type Config struct {
	Chip     cann.Chip
	AutoSync bool
	// Root holds the user's files. A finding with no line among them goes to Fallback, which is relative.
	Root, Fallback string
	// Lines returns the places of a [trace.Signal]'s stack, innermost first.
	Lines func(stack []int64) []trace.Label
}

// Checker runs every check on one trace.
type Checker struct {
	log      log
	progress progress
	races    races
	counters counters
}

// New returns a checker that has heard nothing yet.
func New(config Config) *Checker {
	c := &Checker{log: log{config: config, byLabel: map[labelKey]*finding.Finding{}}}
	c.progress.log = &c.log
	c.races = newRaces(&c.log)
	return c
}

// Listen takes the next event.
func (c *Checker) Listen(event trace.Event) {
	if instruction, ok := event.(*trace.Instruction); ok {
		checkBounds(&c.log, instruction)
	}
	c.progress.listen(event)
	c.races.listen(event)
	c.counters.listen(event)
}

// Stopped records that the program ended early, for a reason that is not in the trace.
func (c *Checker) Stopped(rule finding.Rule, message, detail string) {
	c.progress.stopped(rule, message, detail)
}

// InLaunch reports whether a launch has begun and not ended.
func (c *Checker) InLaunch() bool { return c.progress.launch != nil }

// Outcome returns what the checks have found.
func (c *Checker) Outcome() model.Outcome {
	result := model.Outcome{
		Finished: !c.progress.unfinished && !c.InLaunch(), Counters: c.counters.totals(),
		Missing: c.progress.missing, Notes: c.progress.notes, Undefined: c.progress.undefined,
		OrderDependent: c.log.orderDependent,
	}
	for _, f := range c.log.findings {
		if f.Count == 1 {
			f.Count = 0
		}
		result.Findings = append(result.Findings, *f)
	}
	finding.Sort(result.Findings)
	return result
}

// log keeps one finding for each rule, level, line and subject.
type log struct {
	config   Config
	findings []*finding.Finding
	byLabel  map[labelKey]*finding.Finding
	// orderDependent is set by a race between cores or threads, which we run in only one of the possible orders.
	orderDependent bool
}

type labelKey struct {
	rule     finding.Rule
	severity finding.Severity
	at       *trace.Label
	subject  string
}

// report counts a fault, and calls describe if it is the first of its kind at the line.
func (l *log) report(rule finding.Rule, severity finding.Severity, at *trace.Label, subject string, describe func(*finding.Finding)) {
	key := labelKey{rule, severity, at, subject}
	if l.byLabel[key] == nil {
		fresh := &finding.Finding{Rule: rule, Severity: severity, File: l.config.Fallback, Subject: subject}
		if file, ok := l.userFile(at); ok {
			fresh.File, fresh.Line = file, at.Line
		}
		same := slices.IndexFunc(l.findings, func(f *finding.Finding) bool {
			return f.Rule == rule && f.Severity == severity && f.File == fresh.File && f.Line == fresh.Line && f.Subject == subject
		})
		if same < 0 {
			describe(fresh)
			same, l.findings = len(l.findings), append(l.findings, fresh)
		}
		l.byLabel[key] = l.findings[same]
	}
	l.byLabel[key].Count++
}

// userFile returns the name of a label's file under the root. A label that holds an address gets its line now.
func (l *log) userFile(at *trace.Label) (string, bool) {
	if at == nil {
		return "", false
	}
	if at.File == trace.InCode {
		place := l.innermostUserLine([]int64{int64(at.Line)})
		at.File, at.Line = place.File, place.Line
	}
	return cxx.Relative(l.config.Root, at.File)
}

// innermostUserLine returns an empty label if no frame of the stack is in the user's files.
func (l *log) innermostUserLine(stack []int64) trace.Label {
	for _, place := range l.config.Lines(stack) {
		if _, ok := cxx.Relative(l.config.Root, place.File); ok {
			return place
		}
	}
	return trace.Label{}
}

// relate adds a second place to a finding, if that is in the user's files.
func (l *log) relate(f *finding.Finding, at *trace.Label, message string) {
	if file, ok := l.userFile(at); ok {
		f.Related = append(f.Related, finding.Location{File: file, Line: at.Line, Message: message})
	}
}

// bufferName reads like "a 128-byte UB buffer" or "x (400 bytes in GM)".
func bufferName(buffer *trace.Buffer) string {
	switch {
	case buffer.Origin == nil:
		return fmt.Sprintf("the %d-byte %s", buffer.Size, buffer.Space)
	case buffer.Space == trace.GM:
		return fmt.Sprintf("%s (%d bytes in GM)", buffer.Origin.Name, buffer.Size)
	case buffer.Space == trace.UB:
		return fmt.Sprintf("a UB buffer of %d bytes", buffer.Size)
	default:
		return fmt.Sprintf("a buffer of %d bytes in %s", buffer.Size, buffer.Space)
	}
}

func verb(mode trace.Mode) string {
	if mode == trace.Read || mode == trace.Poll {
		return "reads"
	}
	return "writes"
}
