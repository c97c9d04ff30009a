package host

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// tiled is what a tiling function leaves in its context.
type tiled struct {
	Key                   uint64
	KeyStack, BlocksStack stack
	// KeyDeclaration is the index of the one that encoded the key, or -1.
	KeyDeclaration int
	Blocks         int
	// Data is in hexadecimal, and Struct names the struct of BEGIN_TILING_DATA_DEF that it holds, if any.
	Data, Struct  string
	Workspace     uint64
	LocalMemory   int
	ClearsOutputs bool
}

// maxBlocks is the most that a device launches.
const maxBlocks = 65535

// launch judges the tiling's answer. Start is where its function begins.
func (p *Program) launch(plan *Plan, t *tiled, start place) error {
	keyAt, blocksAt := p.places.innermost(t.KeyStack, start), p.places.innermost(t.BlocksStack, start)
	fault := func(at place, subject, message string) {
		found := finding.Tiling.At(at.file, at.line, message)
		found.Subject = subject
		plan.Findings = append(plan.Findings, found)
	}
	switch {
	case t.Blocks == 0 && hasEmptyTensor(plan.Call):
		plan.Refused = &Refusal{Empty, "the tiling asks for no blocks, since a tensor is empty", blocksAt.file, blocksAt.line}
		return nil
	case t.Blocks == 0:
		fault(blocksAt, "blocks", "the tiling asks for no blocks")
	case t.Blocks > maxBlocks:
		fault(blocksAt, "blocks", fmt.Sprintf("the tiling asks for %d blocks, and a device launches at most %d", t.Blocks, maxBlocks))
	}
	if t.Workspace > math.MaxInt64 {
		fault(start, "workspace", fmt.Sprintf("the tiling asks for a workspace of %d bytes", int64(t.Workspace)))
	}
	var chosen instance
	if declaration := p.keyDeclaration(t); declaration >= 0 {
		var err error
		if chosen, err = p.keys[declaration].decode(t.Key); t.Key == math.MaxUint64 {
			fault(keyAt, "key", "the tiling gives GET_TPL_TILING_KEY a value that ASCENDC_TPL_ARGS_DECL does not list")
		} else if err != nil {
			fault(keyAt, "key", fmt.Sprintf("the kernel lacks tiling key %d: %v", t.Key, err))
		}
	} else if p.entry.template && !p.entry.plain {
		refusal := p.lacks(p.entry.file, 0, "template key", "the kernel's entry is a template, but the host code includes no ASCENDC_TPL_ARGS_DECL for it")
		plan.Findings, plan.Missing = append(plan.Findings, refusal.Findings...), refusal.Missing
	}
	if len(plan.Findings) > 0 {
		return nil
	}
	if t.Struct != "" {
		t.Struct = cmp.Or(structFor(p.structs, p.declared.Type, t.Key), t.Struct)
	}
	data, err := hex.DecodeString(t.Data)
	plan.Launch = &Launch{
		Kernel: p.kernel(plan.Call, chosen, t.Struct), TilingKey: t.Key, KeyFile: keyAt.file, KeyLine: keyAt.line,
		Blocks: t.Blocks, KernelType: chosen.kernelType, Tiling: data,
		Workspace: int64(t.Workspace), LocalMemory: t.LocalMemory, Arguments: p.arguments(plan.Call, t.ClearsOutputs),
	}
	// A tiling that asks for less has left the reserve out.
	if t.Workspace >= cann.WorkspaceReserve {
		plan.Launch.Workspace -= cann.WorkspaceReserve
	}
	return err
}

// keyDeclaration returns the index of the declaration by which the kernel reads the key, or -1 for a plain key.
func (p *Program) keyDeclaration(t *tiled) int {
	switch {
	case !p.entry.template && p.entry.plain, t.KeyDeclaration < 0 && p.entry.template == p.entry.plain:
		return -1
	case p.entry.key >= 0 && p.keys[p.entry.key].ofKernel():
		return p.entry.key
	case p.entry.key < 0:
		return t.KeyDeclaration
	// A tiling that operators share may encode the key by the header of another kernel.
	case t.KeyDeclaration >= 0 && len(p.keys[t.KeyDeclaration].selections) > 0 && slices.Contains(p.entry.files, p.fileOf(p.keys[t.KeyDeclaration])):
		return t.KeyDeclaration
	default:
		return p.entry.key
	}
}

func hasEmptyTensor(call model.Call) bool {
	return slices.ContainsFunc(slices.Concat(call.Inputs, call.Outputs), func(operand model.Operand) bool {
		return slices.ContainsFunc(operand.Tensors, func(t model.TensorSpec) bool { return slices.Contains(t.Shape, 0) })
	})
}

// shapeBytes is what a shape buffer holds for each output: its rank and eight extents.
const shapeBytes = 9 * 8

func (p *Program) arguments(call model.Call, clearsOutputs bool) []Argument {
	var arguments []Argument
	for i, port := range p.definition.Inputs {
		arguments = append(arguments, Argument{Kind: Input, Name: port.Name, Index: i, List: port.List, Absent: len(call.Inputs[i].Tensors) == 0})
	}
	shapes := Argument{Kind: ShapeBuffer, Name: "shapes"}
	for i, port := range p.declared.Outputs {
		output := Argument{Kind: Output, Name: port.Name, Index: i, List: port.Option == listPort, Absent: len(call.Outputs[i].Tensors) == 0}
		if input := indexOf(p.declared.Inputs, port.Name); input >= 0 && !arguments[input].Absent {
			output.InPlace, output.Input, output.Absent = true, input, false
		} else if !output.Absent {
			output.InitValue = port.initValue(call.Outputs[i].Tensors[0], clearsOutputs)
		}
		if port.ShapeComputed {
			shapes.Bytes += shapeBytes
		}
		arguments = append(arguments, output)
	}
	if shapes.Bytes > 0 {
		arguments = append(arguments, shapes)
	}
	return append(arguments, Argument{Kind: Workspace, Name: "workspace"}, Argument{Kind: TilingData, Name: "tiling"})
}

// initValue is nil for an output that nothing fills before the launch.
func (p port) initValue(t model.TensorSpec, cleared bool) *float64 {
	var value float64
	if len(p.InitValues) > 0 {
		// The runtime writes each with %a, which always parses.
		value, _ = strconv.ParseFloat(p.InitValues[max(0, slices.Index(p.Types, t.DType.Code()))%len(p.InitValues)], 64)
	} else if !cleared {
		return nil
	}
	return &value
}
