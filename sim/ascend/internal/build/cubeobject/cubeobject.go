// Package cubeobject lets one program hold two builds of a source: one for vector cores, and one for cube cores.
package cubeobject

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

const suffix = ".cube"

// ourVariable matches the mangled name of a variable in namespace owners, or of its guard. Both builds share those.
var ourVariable = regexp.MustCompile(`^_Z(?:GV)?Z?NK?6owners`)

// cubeRuntime starts the mangled name of a function in namespace owners::cube.
const cubeRuntime = "_ZN6owners4cube"

// Names reports whether an object file, in any format, has a symbol whose name ends with name.
func Names(object []byte, name string) bool { return bytes.Contains(object, []byte(name+"\x00")) }

type object struct {
	data    []byte
	file    *elf.File
	symbols []elf.Symbol
}

// Separate gives new names to all that the objects define, in place. It returns false if they are not 64-bit ELF files.
func Separate(paths []string) (bool, error) {
	objects := make([]object, len(paths))
	exported := map[string]bool{}
	for i, path := range paths {
		o := &objects[i]
		var err error
		if o.data, err = os.ReadFile(path); err != nil {
			return false, err
		}
		if o.file, err = elf.NewFile(bytes.NewReader(o.data)); err != nil || o.file.Class != elf.ELFCLASS64 {
			return false, nil //nolint:nilerr // It is in another format.
		}
		if o.symbols, err = o.file.Symbols(); err != nil {
			return false, fmt.Errorf("reading the symbols of %s: %w", path, err)
		}
		for _, symbol := range o.symbols {
			if isOwn(symbol) && elf.ST_BIND(symbol.Info) != elf.STB_LOCAL {
				exported[symbol.Name] = true
			}
		}
	}
	for i, o := range objects {
		if err := os.WriteFile(paths[i], o.renamed(exported), 0o600); err != nil {
			return false, err
		}
	}
	return true, nil
}

// isOwn reports whether the build for cube cores has its own copy of what a symbol defines.
func isOwn(symbol elf.Symbol) bool {
	kind := elf.ST_TYPE(symbol.Info)
	if symbol.Section == elf.SHN_UNDEF || kind == elf.STT_SECTION || kind == elf.STT_FILE {
		return false
	}
	return kind != elf.STT_OBJECT && kind != elf.STT_TLS || !ourVariable.MatchString(symbol.Name)
}

// renamed appends a longer string table to the file. A group of sections is known by one of its symbols, so the linker
// then keeps both builds of each inline function.
func (o object) renamed(exported map[string]bool) []byte {
	order, table := o.file.ByteOrder, o.file.SectionByType(elf.SHT_SYMTAB)
	old := o.file.Sections[table.Link]
	names := slices.Clone(o.data[old.Offset : old.Offset+old.Size])
	for i, symbol := range o.symbols {
		if isOwn(symbol) || symbol.Section == elf.SHN_UNDEF && exported[symbol.Name] {
			// The table starts with an empty symbol, and each symbol with the offset of its name.
			order.PutUint32(o.data[table.Offset+uint64(i+1)*elf.Sym64Size:], uint32(len(names)))
			names = append(names, symbol.Name+suffix+"\x00"...)
		}
	}
	var section elf.Section64
	headers := order.Uint64(o.data[unsafe.Offsetof(elf.Header64{}.Shoff):])
	header := o.data[headers+uint64(table.Link)*uint64(unsafe.Sizeof(section)):]
	order.PutUint64(header[unsafe.Offsetof(section.Off):], uint64(len(o.data)))
	order.PutUint64(header[unsafe.Offsetof(section.Size):], uint64(len(names)))
	return append(o.data, names...)
}

// UsesCubeUnit reports whether a separated object calls the simulated cube unit.
func UsesCubeUnit(path string) (bool, error) {
	symbols, err := symbolsOf(path)
	return slices.ContainsFunc(symbols, func(s elf.Symbol) bool {
		return s.Section == elf.SHN_UNDEF && strings.HasPrefix(s.Name, cubeRuntime)
	}), err
}

// Pairs returns the table that the runtime reads: for each function of an executable that has both builds, their two
// offsets from [trace.Anchor].
func Pairs(executable string) ([]byte, error) {
	symbols, err := symbolsOf(executable)
	var anchor uint64
	// Static functions of several units may have one name. Both builds list them in the same order.
	addresses := map[string][]uint64{}
	for _, symbol := range symbols {
		if symbol.Name == trace.Anchor {
			anchor = symbol.Value
		} else if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
			addresses[symbol.Name] = append(addresses[symbol.Name], symbol.Value)
		}
	}
	var table []byte
	for name, vector := range addresses {
		if cube := addresses[name+suffix]; len(cube) == len(vector) {
			for i := range cube {
				table = binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(table, vector[i]-anchor), cube[i]-anchor)
			}
		}
	}
	return table, err
}

func symbolsOf(path string) ([]elf.Symbol, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Symbols()
}
