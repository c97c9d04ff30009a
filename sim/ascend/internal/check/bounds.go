package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/ascend/internal/trace"
)

// checkBounds holds each access against the buffer that its pointer came from.
func checkBounds(l *log, instruction *trace.Instruction) {
	for i := range instruction.Accesses {
		access := &instruction.Accesses[i]
		low, high := access.Extent()
		if access.Mode == trace.Change || access.Loose || low >= 0 && low <= high && high <= access.Buffer.Size {
			continue
		}
		action := instruction.At.Name + " " + verb(access.Mode)
		subject := action
		if access.Buffer.Space == trace.GM && access.Buffer.Origin != nil {
			subject += " " + access.Buffer.Origin.Name
		}
		l.report(finding.OutOfBounds, finding.Error, instruction.At, subject, func(f *finding.Finding) {
			f.Message = fmt.Sprintf("%s bytes [%d,%d) of %s", action, low, high, bufferName(access.Buffer))
			l.relate(f, access.Buffer.Origin, "the buffer comes from here")
		})
	}
}
