package check

import (
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/trace"
)

// progress follows launches to their ends, and passes on what the runtime reports itself.
type progress struct {
	log *log
	// launch is where the open launch began, and latest the last place that it was seen.
	launch, latest *trace.Label
	unfinished     bool
	// signalled is set once the runtime has said why the process is about to die.
	signalled      bool
	missing, notes []string
	// undefined is what the latest launch left undefined, by allocation.
	undefined map[string][]model.Span
}

func (p *progress) listen(event trace.Event) {
	switch event := event.(type) {
	case *trace.Instruction:
		p.latest = event.At
	case *trace.Launch:
		p.launch, p.latest, p.signalled, p.undefined = event.At, event.At, false, nil
	case *trace.Undefined:
		if p.undefined == nil {
			p.undefined = map[string][]model.Span{}
		}
		name := event.Buffer.Origin.Name
		p.undefined[name] = append(p.undefined[name], model.Span{Start: int(event.Start), End: int(event.End)})
	case *trace.LaunchEnd:
		if !event.Finished && len(p.missing) == 0 && !slices.ContainsFunc(p.log.findings, isError) {
			p.stopped(finding.Crash, "the launch could not go on", "")
		}
		p.unfinished = p.unfinished || !event.Finished
		p.launch, p.latest, p.signalled = nil, nil, false
	case *trace.Fault:
		p.fault(event)
	case *trace.Signal:
		p.signal(event)
	case *trace.Unsupported:
		p.unfinished = true
		p.missing = appendOnce(p.missing, event.At.Name)
		p.log.report(finding.Unsupported, finding.Unsupported.Severity(), event.At, event.At.Name, func(f *finding.Finding) {
			f.Message = "the kernel uses " + event.At.Name + ", which is not simulated"
		})
	case *trace.Note:
		p.notes = appendOnce(p.notes, event.Text)
	}
}

func (p *progress) fault(fault *trace.Fault) {
	severity := finding.Error
	if fault.Warning {
		severity = finding.Warning
	}
	if !fault.Warning && (fault.Rule == finding.Race || fault.Rule == finding.BarrierDivergence) {
		p.log.orderDependent = true
	}
	p.log.report(fault.Rule, severity, fault.At, fault.At.Name, func(f *finding.Finding) {
		f.Message = fault.Message
		if fault.Related == nil {
			return
		}
		if fault.Rule == finding.Uninitialized {
			f.Message += "; it comes from " + fault.Related.Name
			p.log.relate(f, fault.Related, "the undefined value starts here")
			return
		}
		p.log.relate(f, fault.Related, fault.Related.Name)
	})
}

func (p *progress) signal(signal *trace.Signal) {
	p.unfinished, p.signalled = true, true
	at := p.latest
	if place := p.log.innermostUserLine(signal.Stack); place.File != "" {
		at = &place
	}
	// A pointer's access is reported just before it faults.
	file, _ := p.log.userFile(at)
	if signal.Rule == finding.OutOfBounds && at != nil && slices.ContainsFunc(p.log.findings, func(f *finding.Finding) bool {
		return f.Rule == signal.Rule && isError(f) && f.File == file && f.Line == at.Line
	}) {
		return
	}
	p.log.report(signal.Rule, finding.Error, at, "", func(f *finding.Finding) {
		f.Message = signal.Cause
		if signal.Rule == finding.OutOfBounds {
			return
		}
		who, fate := "the kernel", " dies: "
		if p.launch == nil {
			who = "the host code"
		}
		if signal.Rule == finding.Timeout {
			fate = " does not end: "
		}
		f.Message = who + fate + signal.Cause
	})
}

func (p *progress) stopped(rule finding.Rule, message, detail string) {
	p.unfinished = true
	if !p.signalled {
		p.log.report(rule, finding.Error, p.latest, "", func(f *finding.Finding) { f.Message, f.Detail = message, detail })
	}
}

func isError(f *finding.Finding) bool { return f.Severity == finding.Error }

func appendOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
