package finding

import "slices"

// Rule is the stable name of a kind of finding.
type Rule string

// The rules. [Rule.Summary] describes each.
const (
	Syntax            Rule = "syntax"
	StaleEntry        Rule = "stale-entry"
	ForeignEntry      Rule = "foreign-entry"
	DuplicateTeam     Rule = "duplicate-team"
	DuplicateEntry    Rule = "duplicate-entry"
	Overlap           Rule = "overlap"
	ShadowedEntry     Rule = "shadowed-entry"
	LostOwner         Rule = "lost-owner"
	Unowned           Rule = "unowned"
	UnusedWaiver      Rule = "unused-waiver"
	OutOfBounds       Rule = "out-of-bounds"
	Misaligned        Rule = "misaligned"
	Uninitialized     Rule = "uninitialized"
	Race              Rule = "race"
	Deadlock          Rule = "deadlock"
	BarrierDivergence Rule = "barrier-divergence"
	UnalignedSequence Rule = "unaligned-sequence"
	QueueMisuse       Rule = "queue-misuse"
	Leak              Rule = "leak"
	WrongResult       Rule = "wrong-result"
	ChangedResult     Rule = "changed-result"
	Cost              Rule = "cost"
	Occupancy         Rule = "occupancy"
	Spill             Rule = "spill"
	Build             Rule = "build"
	Crash             Rule = "crash"
	Timeout           Rule = "timeout"
	Tiling            Rule = "tiling"
	WeakenedTest      Rule = "weakened-test"
	Unsupported       Rule = "unsupported"
	Untested          Rule = "untested"
	Approval          Rule = "approval"
)

type declaration struct {
	rule     Rule
	severity Severity
	summary  string
}

var declarations = []declaration{
	{Syntax, Error, "The ownership file, a manifest or the settings cannot be read."},
	{StaleEntry, Error, "An ownership entry matches no file."},
	{ForeignEntry, Note, "An ownership entry lies outside this repository's prefix."},
	{DuplicateTeam, Error, "A team is declared twice."},
	{DuplicateEntry, Warning, "An ownership entry is written twice."},
	{Overlap, Warning, "Two teams claim the same file."},
	{ShadowedEntry, Warning, "An ownership entry never wins, because another overrides it for every file."},
	{LostOwner, Error, "A file that had a team at the base revision has none."},
	{Unowned, Warning, "A kernel source has no team."},
	{UnusedWaiver, Warning, "A waiver in the settings matches no finding."},
	{OutOfBounds, Error, "A kernel reads or writes outside the buffer that it was given."},
	{Misaligned, Error, "An address lacks the alignment that the instruction needs."},
	{Uninitialized, Error, "Bytes that nobody wrote reach an output or a decision."},
	{Race, Error, "Two accesses to the same bytes, one a write, have no order between them."},
	{Deadlock, Error, "A kernel waits for something that never comes."},
	{BarrierDivergence, Error, "Only some threads of a block reach a barrier."},
	{UnalignedSequence, Error, "Unaligned loads or stores lack their set-up or flush, or jump."},
	{QueueMisuse, Error, "A queue's operations are out of step."},
	{Leak, Warning, "A buffer is still held when the kernel ends."},
	{WrongResult, Error, "An output differs from its reference, or a test, program or command failed."},
	{ChangedResult, Error, "An output with no reference differs from the base revision."},
	{Cost, Warning, "A counter grew by more than 10%."},
	{Occupancy, Error, "Fewer waves fit on a compute unit than at the base revision."},
	{Spill, Error, "A kernel spills more registers than at the base revision."},
	{Build, Error, "A kernel does not compile."},
	{Crash, Error, "A kernel dies."},
	{Timeout, Error, "A kernel does not end."},
	{Tiling, Error, "An operator's host code plans a launch that cannot run, or refuses a case that it took before."},
	{WeakenedTest, Warning, "A change drops a case, a test or a manifest, or loosens a tolerance."},
	{Unsupported, Warning, "A kernel uses something that is not simulated."},
	{Untested, Warning, "A kernel has no cases, or none that could check the change."},
	{Approval, Error, "A team that owns a changed file has not approved."},
}

// Rules lists every rule, ownership first.
func Rules() []Rule {
	rules := make([]Rule, len(declarations))
	for i, d := range declarations {
		rules[i] = d.rule
	}
	return rules
}

// Severity is the rule's usual level. A check may report a milder form of the fault lower or a worse
// one higher, and the settings may change it.
func (r Rule) Severity() Severity { return r.declaration().severity }

// Summary describes the rule in one sentence.
func (r Rule) Summary() string { return r.declaration().summary }

func (r Rule) declaration() declaration {
	if i := slices.IndexFunc(declarations, func(d declaration) bool { return d.rule == r }); i >= 0 {
		return declarations[i]
	}
	return declaration{rule: r, severity: Error}
}

// At returns a finding of this rule at its usual severity.
func (r Rule) At(file string, line int, message string) Finding {
	return Finding{Rule: r, Severity: r.Severity(), File: file, Line: line, Message: message}
}
