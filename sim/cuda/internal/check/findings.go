package check

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// Findings keeps the first of the gravest findings of each rule at each line about each
// subject, and counts the others.
type Findings struct {
	list []finding.Finding
	// index has the findings of each rule at each line.
	index map[findingKey][]int
}

// maxSubjects keeps a line that goes wrong in every allocation from flooding the report.
const maxSubjects = 8

type findingKey struct {
	rule  finding.Rule
	place program.Place
}

// find returns the finding that a new one would repeat. A race is the same from either side.
func (f *Findings) find(key findingKey, subject string, other program.Place) *finding.Finding {
	for n, i := range f.index[key] {
		if f.list[i].Subject == subject || n == maxSubjects-1 {
			return &f.list[i]
		}
	}
	for _, i := range f.index[findingKey{finding.Race, other}] {
		if key.rule == finding.Race && f.list[i].Subject == subject && relatedPlace(&f.list[i]) == key.place {
			return &f.list[i]
		}
	}
	return nil
}

func relatedPlace(found *finding.Finding) program.Place {
	if len(found.Related) == 0 {
		return program.Place{}
	}
	return program.Place{File: found.Related[0].File, Line: found.Related[0].Line}
}

// Add takes in findings, each of which may stand for several occurrences.
func (f *Findings) Add(findings ...finding.Finding) {
	for _, found := range findings {
		key := findingKey{found.Rule, program.Place{File: found.File, Line: found.Line}}
		if first := f.find(key, found.Subject, relatedPlace(&found)); first != nil {
			count := max(first.Count, 1) + max(found.Count, 1)
			if found.Severity == finding.Error && first.Severity != finding.Error {
				*first = found
			}
			first.Count = count
			continue
		}
		if f.index == nil {
			f.index = map[findingKey][]int{}
		}
		f.index[key], f.list = append(f.index[key], len(f.list)), append(f.list, found)
	}
}

// List returns the findings in the order in which they first occurred.
func (f *Findings) List() []finding.Finding { return f.list }

// Soften makes the findings of a rule warnings, and adds the reason to their messages.
func (f *Findings) Soften(rule finding.Rule, reason string) {
	for i := range f.list {
		if found := &f.list[i]; found.Rule == rule {
			found.Severity, found.Message = finding.Warning, found.Message+reason
		}
	}
}
