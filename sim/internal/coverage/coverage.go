// Package coverage finds which lines of a repository's files a natively compiled program runs.
//
// Nothing is compiled for it but the line table (-g1). When the program starts, a small runtime puts a
// breakpoint on each piece of code that comes from those files. The first hit marks a byte in a shared
// file and takes the breakpoint away. So a loop runs at full speed, our own headers are not touched, and
// the record is whole however the process ends.
package coverage

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/linetable"
)

// Probes are the breakpoints of one executable. They serve any number of runs, also at the same time.
// The zero value has none, and gives no coverage.
type Probes struct {
	// addressFile lists the addresses for the runtime. A run's record has one byte for each.
	addressFile string
	// spotAt gives, for each address, its index in spots.
	spotAt []int
	spots  []spot
	// unrun is the coverage of a run that executes nothing.
	unrun model.Coverage
}

// spot is a place in a source. It has code at several addresses if it is in a template, or can throw.
type spot struct {
	file         string
	line, column int
}

// Load finds the code of the files under root, in an executable that was linked with [Runtime]. Built is
// what [Preprocess] gave for its units, merged. Load writes one file in dir, which runs must be able to read.
func Load(executable, root, dir string, built model.Coverage) (Probes, error) {
	if !supported {
		return Probes{}, nil
	}
	rows, err := repositoryRows(executable, root)
	if err != nil {
		return Probes{}, fmt.Errorf("reading the line table of %s: %w", executable, err)
	}
	probes := Probes{unrun: built.Merge(nil)}
	indexes := map[spot]int{}
	var addresses []byte
	for _, row := range rows {
		at := spot{row.File, row.Line, row.Column}
		if _, known := indexes[at]; !known {
			indexes[at], probes.spots = len(probes.spots), append(probes.spots, at)
			file := probes.unrun[at.file]
			file.Compiled.Add(at.line)
			probes.unrun[at.file] = file
		}
		probes.spotAt = append(probes.spotAt, indexes[at])
		addresses = binary.NativeEndian.AppendUint64(addresses, row.Start)
	}
	list, err := os.CreateTemp(dir, "probes")
	if err != nil {
		return Probes{}, err
	}
	probes.addressFile = list.Name()
	_, err = list.Write(addresses)
	return probes, errors.Join(err, list.Close())
}

// repositoryRows are sorted by address, and name files by their paths from root.
func repositoryRows(executable, root string) ([]linetable.Row, error) {
	file, err := elf.Open(executable)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sequences, err := linetable.Sequences(file)
	names := newNamer(root)
	var rows []linetable.Row
	for _, sequence := range sequences {
		for _, row := range sequence {
			if row.File = names.of(row.File); row.File != "" && row.Line > 0 {
				rows = append(rows, row)
			}
		}
	}
	slices.SortFunc(rows, func(a, b linetable.Row) int { return cmp.Compare(a.Start, b.Start) })
	return rows, err
}

// Env returns the variables that make a run write its record to a file, which the run creates.
//
// A program that forks for each case calls `extern "C" void owners_coverage_record(const char* file)` first
// in each child. The child's record starts as a copy of its parent's.
func (p Probes) Env(record string) []string {
	if p.addressFile == "" {
		return nil
	}
	return []string{"OWNERS_PROBES=" + p.addressFile, "OWNERS_PROBE_RECORD=" + record}
}

// Read returns the coverage in a run's record. It is nil if the run left none, because it did not start
// or the system does not let a program change its own code.
func (p Probes) Read(record string) (model.Coverage, error) {
	hits, err := os.ReadFile(record)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (len(hits) == 0 || len(hits) != len(p.spotAt)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	reached := make([]bool, len(p.spots))
	for i, hit := range hits {
		reached[p.spotAt[i]] = reached[p.spotAt[i]] || hit != 0
	}
	type tally struct{ reached, missed model.Lines }
	tallies := make(map[string]*tally, len(p.unrun))
	for name := range p.unrun {
		tallies[name] = &tally{}
	}
	for i, at := range p.spots {
		if reached[i] {
			tallies[at.file].reached.Add(at.line)
		} else {
			tallies[at.file].missed.Add(at.line)
		}
	}
	covered := make(model.Coverage, len(p.unrun))
	for name, file := range p.unrun {
		lines := tallies[name]
		file.Executed, file.Partial = lines.reached, lines.reached.Without(lines.reached.Without(lines.missed))
		previous := 0
		for line := range file.Compiled.All() {
			if file.Executed.Has(previous) && !file.Executed.Has(line) {
				file.Stopped.Add(previous)
			}
			previous = line
		}
		covered[name] = file
	}
	return covered, nil
}
