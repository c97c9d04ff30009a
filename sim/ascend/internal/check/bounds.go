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
		if access.Mode == trace.Change || low >= 0 && low <= high && high <= access.Buffer.Size {
			continue
		}
		l.report(finding.OutOfBounds, finding.Error, instruction.At, func(f *finding.Finding) {
			f.Subject = instruction.At.Name + " " + verb(access.Mode)
			f.Message = fmt.Sprintf("%s bytes [%d,%d) of %s", f.Subject, low, high, bufferName(access.Buffer))
			l.relate(f, access.Buffer.Origin, "the buffer comes from here")
		})
		return
	}
}
