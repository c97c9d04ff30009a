package changes

import (
	"maps"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/reach"
	"github.com/owners/owners/internal/result"
)

// Kernel is what the cases of one kernel did at head.
type Kernel struct {
	// Files are its kernel and tiling code. Each path that is built maps to the file with its text, which
	// is another only for a link.
	Files map[string]string
	Cases []Case
	// CannotRun says why all or part of the kernel has no coverage: it is unsupported, has no cases or does
	// not build. It explains the lines that are in no build.
	CannotRun string
}

// Case is one run.
type Case struct {
	Coverage model.Coverage
	// NotJudged says why the run shows nothing about the lines that it executed. It is empty for a case that
	// finished, and whose outputs a reference, its own checks or the base judged.
	NotJudged string
}

// mostQuoted is the number of a file's changed lines whose text a result may hold.
const mostQuoted = 500

var causeOf = map[reach.State]result.Cause{
	reach.NotBuilt: result.NotBuilt, reach.Skipped: result.SkippedIf, reach.Unused: result.Unused,
	reach.NoCode: result.NoCode, reach.NotReached: result.NotReached, reach.Unknown: result.NoRecord,
}

// Of says what became of the changed lines in the kernel's files, for [result.Result.SetChanges]. A file
// in which only comments and layout changed is left out.
func (d *Diff) Of(k Kernel) ([]result.Change, error) {
	runs := map[string]*reach.Runs{"": reach.NewRuns(d.Head.ReadFile)}
	for _, c := range k.Cases {
		if runs[c.NotJudged] == nil {
			runs[c.NotJudged] = reach.NewRuns(d.Head.ReadFile)
		}
		runs[c.NotJudged].Add(c.Coverage)
	}
	var changes []result.Change
	for _, builtAs := range slices.Sorted(maps.Keys(k.Files)) {
		file, err := d.file(k.Files[builtAs])
		if err != nil {
			return nil, err
		}
		if file.Empty() {
			continue
		}
		change := result.Change{File: k.Files[builtAs]}
		for i, line := range bestOf(runs, builtAs, file.Edit) {
			if line.State == reach.Ran && line.notJudged == "" {
				change.Ran = append(change.Ran, line.Number)
				continue
			}
			gap := k.explain(line)
			if i < mostQuoted {
				gap.Source = []string{file.quote(line.Number)}
			}
			change.NotRun, change.Gaps = append(change.NotRun, line.Number), append(change.Gaps, gap)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// answer is the furthest that a line got, and why the cases that took it there do not count.
type answer struct {
	reach.Line
	notJudged string
}

// bestOf prefers the judged cases, whose key sorts first.
func bestOf(runs map[string]*reach.Runs, name string, edit cxxtext.Edit) []answer {
	var best []answer
	for _, notJudged := range slices.Sorted(maps.Keys(runs)) {
		for i, line := range runs[notJudged].Lines(name, edit) {
			if i == len(best) {
				best = append(best, answer{line, notJudged})
			} else if line.State > best[i].State {
				best[i] = answer{line, notJudged}
			}
		}
	}
	return best
}

func (k Kernel) explain(line answer) result.Gap {
	gap := result.Gap{Lines: []int{line.Number}, Cause: causeOf[line.State], Why: line.Why}
	switch {
	case line.State == reach.Ran:
		gap.Cause, gap.Why = result.NotJudged, "reached only by a case that "+line.notJudged
	case line.State == reach.NotBuilt && k.CannotRun != "":
		gap.Cause, gap.Why = result.CannotRun, k.CannotRun
	case line.State == reach.NotBuilt:
		gap.Why = "no case builds this file"
	}
	return gap
}

// AllLines returns each statement of the kernel's files as Compiled, whether or not a compiler made code of
// it, and as Executed those that ran in any case, judged or not.
func AllLines(head Files, k Kernel) (model.Coverage, error) {
	runs := reach.NewRuns(head.ReadFile)
	for _, c := range k.Cases {
		runs.Add(c.Coverage)
	}
	all := model.Coverage{}
	for builtAs, name := range k.Files {
		text, err := readIfThere(head, name)
		if err != nil {
			return nil, err
		}
		var lines model.FileCoverage
		for _, line := range runs.Lines(builtAs, cxxtext.Whole(text)) {
			if line.Executable {
				lines.Compiled.Add(line.Number)
			}
			if line.Executable && line.State == reach.Ran {
				lines.Executed.Add(line.Number)
			}
		}
		all[name] = all[name].Merge(lines)
	}
	return all, nil
}
