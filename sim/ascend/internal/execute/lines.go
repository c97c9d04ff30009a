package execute

import (
	"debug/dwarf"
	"debug/elf"
	"slices"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

// sourceLines looks a call stack up in the executable's line table. Without one, as on macOS, it
// returns nothing, and the finding goes to the last instruction that ran.
func sourceLines(executable string, stack []int64) []trace.Label {
	file, err := elf.Open(executable)
	if err != nil {
		return nil
	}
	defer file.Close()
	symbols, err := file.Symbols()
	anchor := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == trace.Anchor })
	if err != nil || anchor < 0 {
		return nil
	}
	debug, err := file.DWARF()
	if err != nil {
		return nil
	}
	var places []trace.Label
	for _, offset := range stack {
		if place, ok := lineAt(debug, symbols[anchor].Value+uint64(offset)); ok {
			places = append(places, place)
		}
	}
	return places
}

// lineAt reads each table through, because its sequences are not in the order of their addresses.
func lineAt(debug *dwarf.Data, address uint64) (trace.Label, bool) {
	for units := debug.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if err != nil || unit == nil {
			return trace.Label{}, false
		}
		table, err := debug.LineReader(unit)
		if err != nil || table == nil {
			continue
		}
		previous := dwarf.LineEntry{EndSequence: true}
		for next := previous; table.Next(&next) == nil; previous = next {
			if !previous.EndSequence && previous.File != nil && previous.Address <= address && address < next.Address {
				return trace.Label{File: previous.File.Name, Line: previous.Line}, true
			}
		}
	}
}
