package harness

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/internal/backend"
)

// misfitStatus is how harness.h exits when a number does not fit its field.
const misfitStatus = 3

// Launch runs one case in a process of its own.
func (k *kernel) Launch(ctx context.Context, launch backend.Launch) (model.Outcome, error) {
	program, err := k.programFor(ctx, launch.TilingKey)
	if err != nil {
		return model.Outcome{}, err
	}
	request, err := execute.Feed(k.request(launch))
	if err != nil {
		return model.Outcome{}, err
	}
	defer request.Close()
	replyIn, replyOut, err := os.Pipe()
	if err != nil {
		return model.Outcome{}, err
	}
	defer replyIn.Close()
	size := 0
	for _, arg := range launch.Args {
		if arg.Output {
			size += len(arg.Data)
		}
	}
	replies := make(chan []byte, 1)
	go func() {
		reply := execute.ReplyBuffer(max(size, binary.Size(uint32(0))))
		got, _ := io.ReadFull(replyIn, reply) // A short reply is judged below.
		replies <- reply[:got]
	}()

	result, exit, err := execute.Run(ctx, k.job, program, execute.Options{
		AutoSync: k.job.Manifest.AutoSync, Stdin: request, Files: []*os.File{replyOut},
	})
	if err != nil || !result.Finished {
		return result, err
	}
	reply := <-replies
	if exit.Code == misfitStatus && len(reply) == binary.Size(uint32(0)) {
		return model.Outcome{}, k.fieldMisfit(launch, int(binary.NativeEndian.Uint32(reply)))
	}
	if !exit.OK() || len(reply) != size {
		result.Finished = false
		result.Findings = append(result.Findings, finding.Crash.At(k.job.Manifest.Path, 0, "the kernel's process "+exit.String()))
		return result, nil
	}
	for _, arg := range launch.Args {
		if arg.Output {
			output := arg.Tensor
			output.Data, reply = slices.Clip(reply[:len(arg.Data)]), reply[len(arg.Data):]
			result.Outputs = append(result.Outputs, output)
		}
	}
	return result, nil
}

// request is what harness.h reads. Buffers are not copied into it.
func (k *kernel) request(launch backend.Launch) [][]byte {
	order := binary.NativeEndian
	blocks := uint32(min(int64(launch.Grid[0]), math.MaxUint32))
	parts := [][]byte{order.AppendUint64(order.AppendUint32(nil, blocks), launch.TilingKey)}
	for i, arg := range launch.Args {
		switch k.params[i].Kind {
		case backend.Buffer:
			parts = append(parts, append(order.AppendUint64(nil, uint64(len(arg.Data))), flag(arg.Undefined), flag(arg.Output)), arg.Data)
		case backend.Scalar:
			parts = append(parts, arg.Data)
		case backend.Struct:
			for _, field := range arg.Fields {
				parts = append(parts, encodeNumber(field))
			}
		}
	}
	return parts
}

func encodeNumber(number tensor.Number) []byte {
	encoded := binary.NativeEndian.AppendUint64([]byte{flag(number.IsFloat)}, math.Float64bits(number.Float))
	return binary.NativeEndian.AppendUint64(encoded, uint64(number.Int))
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// fieldMisfit names a field by its index among those of all structs.
func (k *kernel) fieldMisfit(launch backend.Launch, index int) error {
	for i, param := range k.params {
		if index < len(param.Fields) {
			reason := fmt.Sprintf("%s does not fit the type of %s.%s", launch.Args[i].Fields[index], param.Struct, param.Fields[index])
			return &backend.SignatureError{Reason: reason}
		}
		index -= len(param.Fields)
	}
	return fmt.Errorf("the harness of %s names a field that it does not have", k.job.Manifest.Path)
}
