// Package program lowers a PTX module to flat code, with every name, type and jump resolved.
package program

import (
	"github.com/ianlancetaylor/demangle"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Program is a module that has been loaded onto a device.
type Program struct {
	Device *memory.Device
	// Constants holds the registers below zero: register -1 is Constants[0].
	Constants []alu.Lanes
	// Places is indexed by Site.
	Places []Place
	// Shared is indexed by [memory.SharedIndex]. The first is the dynamic shared memory.
	Shared []SharedVariable
	// Variables holds the module's global and constant variables by their names in the PTX.
	Variables map[string]*memory.Region
	// Marks is above the number of every mark.
	Marks int
	// Functions are the kernels and device functions that the module defines.
	Functions []*Function

	byName map[string]*Function
}

// Place is a line of the user's source.
type Place struct {
	File string
	Line int
}

// Site numbers a Place. Site 0 is code that is not the user's, which takes its caller's place.
type Site uint32

// SiteBits is the width of a Site.
const SiteBits = 18

// SharedVariable is a variable that each block has its own copy of.
type SharedVariable struct {
	Name string
	Size int
}

// Function is a kernel or a device function.
type Function struct {
	// Name is the source's name, without parameters.
	Name  string
	Site  Site
	Entry bool
	Code  []Instruction
	// Registers and Stack are the sizes of one call's frame.
	Registers, Stack int
	// Arguments receive a device function's parameters, eight bytes each.
	Arguments []Reg
	// Params are a kernel's parameters, which take ParamBytes together.
	Params     []Param
	ParamBytes int
	MaxThreads int

	address uint64
	source  *ptx.Function
	// shared and callees are what the code names.
	shared  map[int]bool
	callees map[*Function]bool
}

// Param is one of a kernel's parameters.
type Param struct {
	*ptx.Variable
	Offset int
}

// functionStride spaces function addresses. They stay even, as pointers to members require.
const functionStride = 16

// Kernel returns the kernel with this name in the PTX, or nil.
func (p *Program) Kernel(name string) *Function {
	if f := p.byName[name]; f != nil && f.Entry {
		return f
	}
	return nil
}

// FunctionAt returns the function that a pointer points to, or nil.
func (p *Program) FunctionAt(address uint64) *Function {
	if index := address/functionStride - 1; address%functionStride == 0 && index < uint64(len(p.Functions)) {
		return p.Functions[index]
	}
	return nil
}

// StaticShared is the size of the shared variables of a kernel and of all that it calls by name.
func (p *Program) StaticShared(kernel *Function) int {
	total, counted, reached := 0, map[int]bool{}, map[*Function]bool{kernel: true}
	for queue := []*Function{kernel}; len(queue) > 0; queue = queue[1:] {
		for index := range queue[0].shared {
			if !counted[index] {
				counted[index], total = true, total+p.Shared[index].Size
			}
		}
		for callee := range queue[0].callees {
			if !reached[callee] {
				reached[callee], queue = true, append(queue, callee)
			}
		}
	}
	return total
}

// SourceName turns a symbol into the name that the source uses, such as "scale<float>".
func SourceName(symbol string) string {
	return demangle.Filter(symbol, demangle.NoParams, demangle.MaxLength(10))
}
