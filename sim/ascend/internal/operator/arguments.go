package operator

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/host"
)

// null is the index of no buffer.
const null = math.MaxUint32

// buffer is one allocation in global memory.
type buffer struct {
	tensor.Tensor
	undefined bool
	// output is set for a buffer that the kernel is to write. port and place say which output it is.
	output      bool
	port, place int
}

// link puts the address of a tensor at an offset in a list. Both are indices of buffers.
type link struct{ List, Offset, Tensor uint32 }

// arguments is the global memory of one launch.
type arguments struct {
	buffers []buffer
	links   []link
	// passed holds the index of the buffer for each parameter of the entry.
	passed []uint32
}

// tensorName tells the tensors of a list apart.
func tensorName(port string, list bool, place int) string {
	if list {
		return fmt.Sprintf("%s[%d]", port, place)
	}
	return port
}

func layOut(launch *host.Launch, call model.Call, inputs [][]tensor.Tensor) *arguments {
	a := &arguments{}
	// ofInput holds the buffers of each input, for an output that is written in place.
	ofInput := map[int][]uint32{}
	for _, arg := range launch.Arguments {
		var tensors []uint32
		switch {
		case arg.Absent:
		case arg.Kind == host.Input:
			for place, t := range inputs[arg.Index] {
				t.Name = tensorName(arg.Name, arg.List, place)
				tensors = append(tensors, a.add(buffer{Tensor: t}))
			}
			ofInput[arg.Index] = tensors
		case arg.Kind == host.Output:
			tensors = a.addOutput(arg, call.Outputs[arg.Index], ofInput[arg.Input])
		case arg.Kind == host.TilingData:
			tensors = []uint32{a.add(buffer{Tensor: raw("the tiling data", launch.Tiling)})}
		case arg.Kind == host.Workspace:
			tensors = []uint32{a.add(buffer{Tensor: tensor.Unwritten("the workspace", tensor.Uint8, []int{int(launch.Workspace)}), undefined: true})}
		case arg.Kind == host.ShapeBuffer:
			tensors = []uint32{a.add(buffer{Tensor: raw(arg.Name, make([]byte, arg.Bytes)), output: true, port: -1})}
		}
		switch {
		case len(tensors) == 0:
			a.passed = append(a.passed, null)
		case arg.List:
			a.passed = append(a.passed, a.addList(arg.Name, tensors))
		default:
			a.passed = append(a.passed, tensors[0])
		}
	}
	if len(call.Outputs) == 0 {
		// An operator that declares no output updates its inputs.
		for _, index := range slices.Concat(slices.Collect(maps.Values(ofInput))...) {
			a.buffers[index].output, a.buffers[index].port = true, -1
		}
	}
	return a
}

// defined lists the buffers that hold data before the launch.
func (a *arguments) defined() (tensors []tensor.Tensor) {
	for _, b := range a.buffers {
		if !b.undefined {
			tensors = append(tensors, b.Tensor)
		}
	}
	return tensors
}

func raw(name string, data []byte) tensor.Tensor {
	return tensor.Tensor{Name: name, DType: tensor.Uint8, Shape: []int{len(data)}, Data: data}
}

func (a *arguments) add(b buffer) uint32 {
	a.buffers = append(a.buffers, b)
	return uint32(len(a.buffers) - 1)
}

func (a *arguments) addOutput(arg host.Argument, operand model.Operand, input []uint32) (tensors []uint32) {
	if arg.InPlace && len(input) > 0 {
		for place, index := range input {
			b := &a.buffers[index]
			b.output, b.port, b.place = true, arg.Index, place
		}
		return input
	}
	for place, spec := range operand.Tensors {
		b := buffer{Tensor: tensor.Unwritten(tensorName(arg.Name, arg.List, place), spec.DType, spec.Shape), undefined: true, output: true, port: arg.Index, place: place}
		if arg.InitValue != nil {
			value := tensor.Integer(int64(*arg.InitValue))
			if spec.DType.IsFloat() {
				value = tensor.Real(*arg.InitValue)
			}
			b.Tensor, b.undefined = b.Fill(func(int) tensor.Number { return value }), false
		}
		tensors = append(tensors, a.add(b))
	}
	return tensors
}

// addList lays a list out as ListTensorDesc reads it: the offset of the addresses, each tensor's rank
// and shape, and the addresses.
func (a *arguments) addList(name string, tensors []uint32) uint32 {
	const word = 8
	words := []uint64{0}
	for place, index := range tensors {
		shape := a.buffers[index].Shape
		words = append(words, uint64(place)<<32|uint64(len(shape)))
		for _, extent := range shape {
			words = append(words, uint64(extent))
		}
		if len(shape) == 0 {
			words = append(words, math.MaxUint32)
		}
	}
	words[0] = uint64(word * len(words))
	for _, index := range tensors {
		a.links = append(a.links, link{uint32(len(a.buffers)), uint32(word * len(words)), index})
		words = append(words, 0)
	}
	data, _ := binary.Append(nil, binary.NativeEndian, words) // A slice of numbers always encodes.
	return a.add(buffer{Tensor: raw("the list "+name, data)})
}

// request is what launcher.h reads. The buffers are not copied into it.
func (a *arguments) request(launch *host.Launch) io.Reader {
	var parts []io.Reader
	put := func(values ...any) {
		var data []byte
		for _, value := range values {
			data, _ = binary.Append(data, binary.NativeEndian, value) // These types have a fixed size.
		}
		parts = append(parts, bytes.NewReader(data))
	}
	put(uint32(launch.Blocks), launch.TilingKey, build.KernelType(launch.KernelType).Code(), uint32(len(a.buffers)))
	for _, b := range a.buffers {
		name := b.Name[:min(len(b.Name), math.MaxUint8)]
		put(uint8(len(name)), []byte(name), uint64(len(b.Data)), b.undefined, b.output)
		parts = append(parts, bytes.NewReader(b.Data))
	}
	put(uint32(len(a.links)), a.links, uint32(len(a.passed)), a.passed)
	return io.MultiReader(parts...)
}
