package trace

import (
	"fmt"
	"strings"

	"github.com/owners/owners/finding"
)

// The kinds of record, with the fields that each uses.
const (
	kindLabel       = iota // id; offset: line; text: name, NUL, file
	kindLaunch             // id: label
	kindLaunchEnd          // a: finished
	kindCore               // id: the core that runs from here on; a: is a cube core; blocks: its block
	kindBuffer             // id; a: space; offset: address; size; blocks: label
	kindInstruction        // id: label; a: pipe; b: through pointers
	kindAccess             // id: buffer; a: mode; b: whose UB; c: loose; offset and the span
	kindRelease            // id: token; a: pipe; b: shared between cores
	kindAcquire            // likewise
	kindBarrier            // a: pipe
	kindFault              // id: a label named after the subject; a: rule; b: is a warning; blocks: a related label or 0; text: message, or none to count
	kindUnsupported        // id: label
	kindNote               // text
	kindSignal             // a: rule; text: message, NUL, then return addresses as 64-bit offsets from the anchor
	kindCopy               // a: direction; size: bytes
	kindUndefined          // id: buffer; offset; size

	recordSize = 48
	maxText    = 4096
)

// The trace carries indexes into these lists.
var (
	kindNames = []string{
		kindLabel: "label", kindLaunch: "launch", kindLaunchEnd: "launch-end", kindCore: "core", kindBuffer: "buffer",
		kindInstruction: "instruction", kindAccess: "access", kindRelease: "release", kindAcquire: "acquire", kindBarrier: "barrier",
		kindFault: "fault", kindUnsupported: "unsupported", kindNote: "note", kindSignal: "signal", kindCopy: "copy",
		kindUndefined: "undefined",
	}
	pipeNames  = []string{S: "S", V: "V", M: "M", MTE1: "MTE1", MTE2: "MTE2", MTE3: "MTE3", All: "ALL", FIX: "FIX"}
	spaceNames = []string{GM: "GM", UB: "UB", "L1", "L0A", "L0B", "L0C", "bias-table", "Fixpipe-buffer", "L0A-scales", "L0B-scales", "L0B-indices"}
	modeNames  = []string{Read: "read", Write: "write", Accumulate: "accumulate", Store: "store", Change: "change", Poll: "poll"}
	faultRules = []finding.Rule{
		finding.OutOfBounds, finding.Misaligned, finding.Uninitialized, finding.Race, finding.Deadlock,
		finding.UnalignedSequence, finding.QueueMisuse, finding.Leak, finding.Crash, finding.Build, finding.BarrierDivergence,
	}
	signalRules = []finding.Rule{finding.Crash, finding.OutOfBounds, finding.Timeout}
	directions  = []Direction{"in", "out", "within"}
)

// Header returns the same numbers as C++, for the side that writes the trace.
func Header() string {
	return fmt.Sprintf(`#pragma once
enum pipe_t : uint8_t { PIPE_%s };
namespace owners { %s%s inline constexpr int kSpaces = %d; inline constexpr const char* kSpaceNames[] = {"%s"}; }
namespace owners::trace { %s%s%s%s inline constexpr size_t kRecordSize = %d, kMaxText = %d; }
`, strings.Join(pipeNames, ", PIPE_"), enum("Rule", faultRules), enum("Space", spaceNames), len(spaceNames),
		strings.ReplaceAll(strings.Join(spaceNames, `", "`), "-", " "),
		enum("Kind", kindNames), enum("Access", modeNames), enum("Stop", signalRules), enum("Direction", directions), recordSize, maxText)
}

// enum spells a name such as "out-of-bounds" as kOutOfBounds.
func enum[Name ~string](typeName string, names []Name) string {
	var text strings.Builder
	for _, name := range names {
		text.WriteString(" k")
		for word := range strings.SplitSeq(string(name), "-") {
			text.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
		text.WriteString(",")
	}
	return "enum class " + typeName + " : uint8_t {" + text.String() + " };\n"
}
