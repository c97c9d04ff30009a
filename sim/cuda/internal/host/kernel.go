package host

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/machine"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

type qualifiedName struct {
	module uint64
	text   string
}

// kernel and symbol get all but their names when their module is loaded.
type kernel struct {
	name     qualifiedName
	program  *program.Program
	function *program.Function
	// sharedLimit is the most shared memory that a launch may use, which the program can raise.
	sharedLimit int
}

type symbol struct {
	name   qualifiedName
	region *memory.Region
}

func (s *session) load(index uint64) {
	if index >= uint64(len(s.built.Modules)) || s.built.Modules[index] == nil {
		return
	}
	module := s.built.Modules[index]
	for _, note := range module.Notes {
		s.remark(note)
	}
	source := module.Source
	source.HostAddresses = map[string]uint64{}
	for address, v := range s.symbols {
		if v.name.module == index && slices.Contains(module.Managed, v.name.text) {
			source.HostAddresses[v.name.text] = address
		}
	}
	loaded, err := program.New(source, s.device)
	if err != nil {
		s.Findings.Add(finding.Crash.At("", 0, fmt.Sprintf("the device's variables cannot be loaded: %v", err)))
		s.Abandoned = true
		return
	}
	for _, k := range s.kernels {
		if k.name.module == index {
			k.program, k.function, k.sharedLimit = loaded, loaded.Kernel(k.name.text), machine.MaxStaticShared
		}
	}
	for _, v := range s.symbols {
		if v.name.module != index {
			continue
		}
		if v.region = loaded.Variables[v.name.text]; v.region != nil && v.region.Host {
			s.write(v.region.Base, v.region.Data)
			v.region.Data = nil
		}
	}
}

func (s *session) describeSymbol(address uint64) reply {
	v := s.symbols[address]
	if v == nil || v.region == nil {
		return s.refuse(invalidSymbol, "a symbol is not a __device__ or __constant__ variable")
	}
	return ok(v.region.Base, uint64(v.region.Size))
}

func (s *session) serveKernel(ctx context.Context, c call) reply {
	k, a := s.kernels[c.Args[0]], c.Args
	if k == nil || k.function == nil {
		return s.refuse(invalidFunction, "a function is not a kernel")
	}
	static := k.program.StaticShared(k.function)
	switch c.Request {
	case describeKernel:
		return ok(uint64(static), uint64(k.sharedLimit-static), uint64(cmp.Or(k.function.MaxThreads, machine.MaxThreads)))
	case allowShared:
		if most := s.arch.Limits().BlockShared - static; a[1] > uint64(max(most, 0)) {
			return s.refuse(invalidValue, "%s can have at most %d bytes of dynamic shared memory on sm_%d", k.function.Name, most, s.arch)
		}
		k.sharedLimit = static + int(a[1])
		return ok()
	}
	l := machine.Launch{
		Program: k.program, Kernel: k.function, Params: s.parameters(k.function, a[1]), SharedBytes: int(a[2]), SharedLimit: k.sharedLimit,
		Grid: check.Dim{int(a[3]), int(a[4]), int(a[5])}, Block: check.Dim{int(a[6]), int(a[7]), int(a[8])}, Cooperative: a[9] != 0, Traced: true,
	}
	if streamIsLive := a[10] != 0; !streamIsLive {
		return s.refuseLaunch(l, invalidHandle, "its stream has been destroyed")
	}
	return s.launch(ctx, l, s.Marks[k.name.module])
}

// refuseLaunch holds a finding against a program that goes on as if the kernel had run.
func (s *session) refuseLaunch(l machine.Launch, c code, reason string) reply {
	if len(s.unseen) < maxNotes {
		s.unseen = append(s.unseen, l.At(finding.Crash, fmt.Sprintf("%s never ran, and the program did not check: %s", l.Kernel.Name, reason)))
	}
	return s.refuse(c, "%s was not launched: %s", l.Kernel.Name, reason)
}

// parameters follows the host's array of pointers to a launch's arguments.
func (s *session) parameters(f *program.Function, array uint64) []byte {
	params, pointers := make([]byte, f.ParamBytes), s.read(array, make([]byte, 8*len(f.Params)))
	for i, param := range f.Params {
		s.read(binary.NativeEndian.Uint64(pointers[8*i:]), params[param.Offset:][:param.Size])
	}
	return params
}

// launch succeeds even if the kernel fails. As on a GPU, the calls after it report that.
func (s *session) launch(ctx context.Context, l machine.Launch, passed map[int]bool) reply {
	result, err := machine.Run(ctx, l)
	if refused, ok := errors.AsType[*machine.ConfigurationError](err); ok {
		return s.refuseLaunch(l, invalidConfiguration, refused.Reason)
	}
	s.Launches++
	s.Findings.Add(result.Findings.List()...)
	if err != nil {
		if !errors.Is(err, ctx.Err()) {
			s.failure = err
		}
		running := l.At(finding.Timeout, "")
		s.Running, s.err = &running, errGone
		return reply{}
	}
	for _, mark := range result.Marks {
		passed[mark] = true
	}
	s.Counters.Add(&result.Counters)
	s.Missing, s.Abandoned = append(s.Missing, result.Missing...), result.Ending == machine.Abandoned
	s.sticky = map[machine.Ending]code{machine.Asserted: assertFailed, machine.Trapped: launchFailed}[result.Ending]
	s.print(stdout, result.Stdout)
	s.print(stderr, result.Stderr)
	if result.Ending == machine.Completed {
		for _, region := range result.Written {
			s.write(region.Base, region.Data)
		}
		op := &stream.Operation{What: l.Kernel.Name, Place: placeOf(l.Program, l.Kernel)}
		s.Findings.Add(s.timeline.Issue(s.call.Stream, op, result.Touches)...)
	}
	for _, region := range result.Fetched {
		region.Data = nil
	}
	return ok()
}

func placeOf(p *program.Program, kernel *program.Function) func() program.Place {
	return func() program.Place { return p.Places[kernel.Site] }
}
