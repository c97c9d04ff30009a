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
		places = append(places, linesAt(debug, symbols[anchor].Value+uint64(offset))...)
	}
	return places
}

// linesAt returns an address's line, and then those of the calls that were inlined around it. It
// reads each table through, because its sequences are not in the order of their addresses.
func linesAt(debug *dwarf.Data, address uint64) []trace.Label {
	for units := debug.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if err != nil || unit == nil {
			return nil
		}
		table, err := debug.LineReader(unit)
		if err != nil || table == nil {
			continue
		}
		previous := dwarf.LineEntry{EndSequence: true}
		for next := previous; table.Next(&next) == nil; previous = next {
			if !previous.EndSequence && previous.File != nil && previous.Address <= address && address < next.Address {
				return append([]trace.Label{{File: previous.File.Name, Line: previous.Line}}, inlinedCalls(debug, units, table.Files(), address)...)
			}
		}
	}
}

// inlinedCalls searches the rest of a unit, and returns the innermost call first.
func inlinedCalls(debug *dwarf.Data, entries *dwarf.Reader, files []*dwarf.LineFile, address uint64) []trace.Label {
	var calls []trace.Label
	for entry, _ := entries.Next(); entry != nil && entry.Tag != dwarf.TagCompileUnit; entry, _ = entries.Next() {
		if entry.Tag != dwarf.TagInlinedSubroutine {
			continue
		}
		ranges, _ := debug.Ranges(entry) // An entry that cannot be read holds no address.
		file, _ := entry.Val(dwarf.AttrCallFile).(int64)
		line, _ := entry.Val(dwarf.AttrCallLine).(int64)
		holds := slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] <= address && address < r[1] })
		if holds && file < int64(len(files)) && files[file] != nil {
			calls = slices.Insert(calls, 0, trace.Label{File: files[file].Name, Line: int(line)})
		}
	}
	return calls
}
