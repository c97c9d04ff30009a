package unittest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/owners/owners/internal/model/tensor"
)

// place is a line of a source file, with a text that belongs to it.
type place struct {
	file string
	line int
	text string
}

// journal is what one run of the test program says that it did. harness/runtime writes it.
type journal struct {
	// The text of a test is its name, of a launch its tiling key, and of the others a message.
	tests, launches, failures, skips []place
	// firstLaunchAt is the offset of the first launch's entry, or else the journal's length.
	firstLaunchAt int
	// layout has the name and size of each of the inputs.
	inputs, layout []string
	outputs        []tensor.Tensor
	// read are the inputs with their data, which only a job that is debugged records.
	read []tensor.Tensor
	// invented are the inputs that nobody had filled. They hold no data.
	invented    []tensor.Tensor
	blankTiling bool
	// wantedKey is the tiling key of a launch that this executable was not built for.
	wantedKey string
	// abandoned says that a launch could not finish, and ended that the program reached its end.
	abandoned, ended bool
}

// parseJournal stops at an entry that is cut short, as the last one of a killed program may be.
func parseJournal(data []byte) journal {
	j := journal{firstLaunchAt: len(data)}
	for rest := data; ; {
		fields, after, ok := nextEntry(rest)
		if !ok {
			return j
		}
		if j.add(fields); len(j.launches) > 0 {
			j.firstLaunchAt = min(j.firstLaunchAt, len(data)-len(rest))
		}
		rest = after
	}
}

// entryFields is the most fields that an entry has. Shorter entries are padded to it.
const entryFields = 4

func nextEntry(data []byte) (fields [entryFields][]byte, rest []byte, ok bool) {
	const word = 8
	if len(data) < word {
		return fields, nil, false
	}
	count, rest := binary.NativeEndian.Uint64(data), data[word:]
	for i := range count {
		if i >= entryFields || len(rest) < word || binary.NativeEndian.Uint64(rest) > uint64(len(rest)-word) {
			return fields, nil, false
		}
		end := word + binary.NativeEndian.Uint64(rest)
		fields[i], rest = rest[word:end], rest[end:]
	}
	return fields, rest, true
}

func (j *journal) add(fields [entryFields][]byte) {
	switch string(fields[0]) {
	case "test":
		j.tests = append(j.tests, placeIn(fields))
	case "launch":
		j.launches = append(j.launches, placeIn(fields))
	case "failure":
		j.failures = append(j.failures, placeIn(fields))
	case "skipped":
		j.skips = append(j.skips, placeIn(fields))
	case "input":
		j.inputs = append(j.inputs, fmt.Sprintf("%d %q %q", len(j.launches), fields[1], fields[2]))
		j.layout = append(j.layout, fmt.Sprintf("%d %q %s", len(j.launches), fields[1], fields[3]))
	case "output":
		j.outputs = append(j.outputs, tensorIn(fields))
	case "read":
		j.read = append(j.read, tensorIn(fields))
	case "invented":
		j.invented = append(j.invented, tensorIn(fields))
	case "blank-tiling":
		j.blankTiling = true
	case "wants-key":
		j.wantedKey, j.abandoned = string(fields[1]), true
	case "abandoned":
		j.abandoned = true
	case "ended":
		j.ended = true
	}
}

func placeIn(fields [entryFields][]byte) place {
	line, _ := strconv.Atoi(string(fields[2])) // Zero stands for an unknown line.
	return place{file: string(fields[1]), line: max(line, 0), text: string(fields[3])}
}

func tensorIn(fields [entryFields][]byte) tensor.Tensor {
	t := tensor.Tensor{Name: string(fields[1]), DType: tensor.DType(fields[2]), Data: fields[3]}
	if t.DType.Size() == 0 {
		t.DType = tensor.Uint8
	}
	t.Shape = []int{t.Len()}
	return t
}

// digest does not depend on the order in which the test allocated its buffers.
func digest(inputs []string) string {
	sum := sha256.Sum256(fmt.Append(nil, slices.Sorted(slices.Values(inputs))))
	return hex.EncodeToString(sum[:])
}
