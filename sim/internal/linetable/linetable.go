// Package linetable reads which source line each instruction of an executable came from.
package linetable

import (
	"debug/dwarf"
	"debug/elf"
	"errors"
	"io"
	"slices"
)

// Row is a run of instructions from one place in a source. Its addresses are those of the file,
// before loading.
type Row struct {
	Start, End   uint64
	File         string
	Line, Column int
}

// Sequences returns each stretch of code in the executable, as rows in the order of their addresses.
func Sequences(file *elf.File) ([][]Row, error) {
	if file.Section(".debug_line") == nil {
		return nil, nil
	}
	debug, err := file.DWARF()
	if err != nil {
		return nil, err
	}
	var all [][]Row
	for units := debug.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if err != nil {
			return nil, err
		}
		if unit == nil {
			return linked(file, all), nil
		}
		table, err := debug.LineReader(unit)
		if err != nil {
			return nil, err
		}
		if table == nil {
			continue
		}
		if all, err = appendSequences(all, table); err != nil {
			return nil, err
		}
	}
}

func appendSequences(all [][]Row, table *dwarf.LineReader) ([][]Row, error) {
	var rows []Row
	previous := dwarf.LineEntry{EndSequence: true}
	for next := previous; ; previous = next {
		if err := table.Next(&next); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		if !previous.EndSequence && previous.File != nil && previous.Address < next.Address {
			rows = append(rows, Row{previous.Address, next.Address, previous.File.Name, previous.Line, previous.Column})
		}
		if next.EndSequence && len(rows) > 0 {
			all, rows = append(all, rows), nil
		}
	}
}

// linked drops the rows of the copies of inline functions that the linker left out. It moves them to an
// address that holds no code, or onto the copy that it kept, which comes first.
func linked(file *elf.File, all [][]Row) [][]Row {
	seen := map[uint64]bool{}
	return slices.DeleteFunc(all, func(rows []Row) bool {
		start := rows[0].Start
		isCopy := seen[start]
		seen[start] = true
		return isCopy || !slices.ContainsFunc(file.Sections, func(s *elf.Section) bool {
			return s.Flags&elf.SHF_EXECINSTR != 0 && s.Addr <= start && start < s.Addr+s.Size
		})
	})
}
