package reference

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

//go:embed harness.h
var harnessHeader string

// call runs a plain C++ function. Such code has no 16-bit floats, so it gets and gives those as float.
func (o *Oracle) call(ctx context.Context, q question) (tensor.Tensor, error) {
	h := o.newHarness(q)
	program, err := o.programs.Do(h.source(), func() (string, error) { return o.compile(ctx, q, h.source()) })
	if err != nil {
		return tensor.Tensor{}, err
	}
	dir, err := os.MkdirTemp(o.job.Scratch, "call")
	if err != nil {
		return tensor.Tensor{}, err
	}
	defer os.RemoveAll(dir)
	in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out")
	if err := os.WriteFile(in, h.input, 0o600); err != nil {
		return tensor.Tensor{}, err
	}
	child := o.child(dir)
	child.Args = []string{program, in, out}
	exit, err := proc.Run(ctx, child)
	if err == nil && !exit.OK() {
		err = o.failedRun(q, q.Function+"()", exit)
	}
	if err != nil {
		return tensor.Tensor{}, err
	}
	want := q.output.Widened()
	if want.Data, err = os.ReadFile(out); err != nil {
		return want, o.fail(q, finding.WrongResult, "", "%s was not judged: %s() did not return", q.output.Name, q.Function)
	}
	return want.Convert(q.output.DType)
}

// harness is a program that calls the function, and the input of one call. The program depends on
// the arguments' types alone, so that it is compiled once.
type harness struct {
	file, function string
	body           strings.Builder
	arguments      []string
	output         string
	input          []byte
}

func (o *Oracle) newHarness(q question) *harness {
	h := &harness{file: filepath.Join(o.job.Root, q.File), function: q.Function}
	for position, param := range q.Params {
		variable := fmt.Sprintf("argument%d", position)
		i := slices.IndexFunc(o.params, func(p backend.Param) bool { return p.Name == param.Arg })
		switch {
		case i < 0:
			h.tensor(variable, "*", scalar(param.Value))
		case o.params[i].Kind == backend.Struct:
			h.structure(variable, o.params[i], q.launch.Args[i].Fields)
		case o.params[i].Kind == backend.Scalar:
			h.tensor(variable, "*", q.launch.Args[i].Widened())
		default:
			buffer := q.launch.Args[i].Widened()
			if q.launch.Args[i].Undefined {
				// A reference may sum into its output.
				buffer.Data = make([]byte, len(buffer.Data))
			}
			h.tensor(variable, "", buffer)
		}
		if param.Arg == q.output.Name {
			h.output = variable
		}
	}
	return h
}

func scalar(n tensor.Number) tensor.Tensor {
	dtype := tensor.Int64
	if n.IsFloat {
		dtype = tensor.Float64
	}
	return tensor.Unwritten("", dtype, nil).Fill(func(int) tensor.Number { return n })
}

func (h *harness) send(data []byte) {
	h.input = append(binary.LittleEndian.AppendUint64(h.input, uint64(len(data))), data...)
}

// tensor passes a pointer, or with dereference "*" the value that it points to.
func (h *harness) tensor(variable, dereference string, t tensor.Tensor) {
	h.send(t.Data)
	fmt.Fprintf(&h.body, "  const auto %s = owners_reference::Read(in);\n", variable)
	h.arguments = append(h.arguments, fmt.Sprintf("%sstatic_cast<%s*>(%s.data)", dereference, t.DType.CType(), variable))
}

func (h *harness) structure(variable string, param backend.Param, values []tensor.Number) {
	fmt.Fprintf(&h.body, "  %s %s{};\n", param.Struct, variable)
	for i, field := range param.Fields {
		isFloat := byte(0)
		if values[i].IsFloat {
			isFloat = 1
		}
		h.send([]byte{isFloat})
		h.send(scalar(values[i]).Data)
		fmt.Fprintf(&h.body, "  owners_reference::Assign(%s.%s, in);\n", variable, field)
	}
	h.arguments = append(h.arguments, variable)
}

func (h *harness) source() string {
	return harnessHeader + fmt.Sprintf(`#include "%s"
int main(int, char** argv) {
  FILE* in = fopen(argv[1], "rb");
%s  %s(%s);
  return owners_reference::Write(argv[2], %s);
}
`, h.file, h.body.String(), h.function, strings.Join(h.arguments, ", "), h.output)
}

func (o *Oracle) compile(ctx context.Context, q question, source string) (string, error) {
	compiler, err := o.job.Tools.CXX(ctx)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(o.job.Scratch, "reference")
	if err != nil {
		return "", err
	}
	program, unit := filepath.Join(dir, "reference"), filepath.Join(dir, "call.cpp")
	if err := os.WriteFile(unit, []byte(source), 0o600); err != nil {
		return "", err
	}
	defines := maps.Clone(o.job.Defines)
	for name, value := range defines {
		if value == tensor.Float16.CType() || value == tensor.BFloat16.CType() {
			defines[name] = tensor.Float32.CType()
		}
	}
	args := append(cxx.Preprocessor(defines, o.job.IncludeDirs), "-std=c++17", "-O1", "-ffp-contract=off", "-w", "-o", program, unit)
	err = cxx.Run(ctx, compiler, dir, args...)
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		said := strings.ReplaceAll(failure.Exit.Tail, dir+string(filepath.Separator), "")
		err = o.fail(q, finding.Build, said, "%s does not compile, or its %s() does not take these arguments", q.File, q.Function)
	}
	return program, err
}
