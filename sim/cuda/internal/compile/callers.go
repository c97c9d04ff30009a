package compile

import (
	"debug/elf"
	"slices"
	"sync"

	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/internal/linetable"
)

// locator returns an executable's Locate. Few runs need it, so the line table is read at the first call.
func (b *Builder) locator(executable string) func([]uint64) program.Place {
	table := sync.OnceValue(func() []linetable.Row {
		file, err := elf.Open(executable)
		if err != nil {
			return nil // Findings then name the main file alone, as on a system with another format.
		}
		defer file.Close()
		sequences, _ := linetable.Sequences(file)
		return slices.Concat(sequences...)
	})
	return func(stack []uint64) program.Place {
		rows := table()
		for _, address := range stack {
			i := slices.IndexFunc(rows, func(row linetable.Row) bool { return row.Start <= address && address < row.End })
			if i < 0 {
				continue
			}
			if name, ok := b.userFile(rows[i].File); ok {
				return program.Place{File: name, Line: rows[i].Line}
			}
		}
		return program.Place{File: b.job.Manifest.Sources[0]}
	}
}
