// Package host is the simulator's side of the CUDA runtime: it serves the calls of a running program.
package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

type request uint64

// The requests, as in runtime/channel.h. The method that serves each names its arguments.
const (
	registerKernel request = iota
	registerVariable
	loadModule
	describeDevice
	reset
	status
	errorSeen
	callFailed
	allocate
	mapHost
	free
	describePointer
	copyBytes
	fill
	describeSymbol
	describeKernel
	allowShared
	launch
	createStream
	recordEvent
	waitForEvent
	syncStream
	syncEvent
	syncDevice
	hostFault
	lack
	multiply
)

// code is a cudaError_t.
type code uint64

const (
	success              code = 0
	invalidValue         code = 1
	outOfMemory          code = 2
	invalidConfiguration code = 9
	invalidSymbol        code = 13
	invalidDirection     code = 21
	invalidFunction      code = 98
	invalidHandle        code = 400
	assertFailed         code = 710
	alreadyRegistered    code = 712
	notRegistered        code = 713
	launchFailed         code = 719
)

// Report is what a program's kernels did.
type Report struct {
	Findings check.Findings
	Counters check.Counters
	Launches int
	Missing  []string
	// Marks has, for each module, the marks that its threads passed.
	Marks []map[int]bool
	// Notes describe the calls that failed, and what could not be checked.
	Notes []string
	// Abandoned is set if the simulator ended the program, for a reason that is among the findings.
	Abandoned bool
	// Running is a finding at the kernel that was running when the context ended, if one was.
	Running *finding.Finding
}

type session struct {
	Report
	channel
	arch   compile.Arch
	device *memory.Device
	built  *compile.Executable
	// call is the one being served.
	call call

	timeline *stream.Timeline
	// protections has the pages that the program has protected for us.
	protections map[uint64]stream.Protection

	// kernels and symbols are keyed by the host's address for them.
	kernels map[uint64]*kernel
	symbols map[uint64]*symbol
	// origins has the regions that the program has allocated and not yet freed.
	origins     map[*memory.Region]origin
	allocations int
	// sticky is the error of a kernel that failed, which every call returns until a reset.
	sticky code
	// unseen are the refused launches, copies and fills that the program has not asked about.
	unseen []finding.Finding
	// failure is an error of the simulator itself.
	failure error
}

// Serve answers a program's calls until it ends, or must be ended.
func Serve(ctx context.Context, from io.Reader, to io.Writer, built *compile.Executable, arch compile.Arch, memoryLimit int64) (*Report, error) {
	s := &session{
		channel: channel{from: from, to: to}, arch: arch, device: memory.NewDevice(memoryLimit), built: built, timeline: stream.NewTimeline(),
		kernels: map[uint64]*kernel{}, symbols: map[uint64]*symbol{}, origins: map[*memory.Region]origin{},
	}
	for range built.Modules {
		s.Marks = append(s.Marks, map[int]bool{})
	}
	s.device.Fetch = func(region *memory.Region) ([]byte, error) {
		data := s.read(region.Base, make([]byte, region.Size))
		return data, s.err
	}
	for s.call = s.receive(); s.err == nil; s.call = s.receive() {
		answer := s.serve(ctx, s.call)
		if s.Abandoned || s.failure != nil {
			break
		}
		s.watch()
		s.reply(answer)
	}
	s.Findings.Add(s.unseen...)
	if errors.Is(s.failure, errGone) {
		s.failure = nil
	}
	return &s.Report, s.failure
}

func (s *session) serve(ctx context.Context, c call) reply {
	a := c.Args
	switch c.Request {
	case registerKernel:
		s.kernels[a[1]] = &kernel{name: qualifiedName{a[0], s.text(a[2], a[3])}}
	case registerVariable:
		s.symbols[a[1]] = &symbol{name: qualifiedName{a[0], s.text(a[2], a[3])}}
	case loadModule:
		s.load(a[0])
	case describeDevice:
		l := s.arch.Limits()
		return ok(uint64(s.arch), program.Processors, uint64(l.BlockShared), uint64(s.device.Budget.Limit()), uint64(l.Shared), uint64(l.Threads), uint64(l.Blocks))
	case reset:
		s.reset()
	case errorSeen:
		s.unseen = nil
	case callFailed:
		if rule := lossRules[a[3]]; rule != "" {
			return s.refuseWork(rule, code(a[0]), "%s", s.text(a[1], a[2]))
		}
		return s.refuse(code(a[0]), "%s", s.text(a[1], a[2]))
	case lack:
		s.lack(s.text(a[0], a[1]))
	case hostFault:
		return s.hostFault(a[0])
	case createStream, recordEvent, waitForEvent:
		s.serveOrder(c)
	case syncStream, syncEvent, syncDevice:
		s.serveOrder(c)
		return reply{code: s.sticky}
	default:
		if s.sticky != success {
			return reply{code: s.sticky}
		}
		return s.serveDevice(ctx, c)
	}
	return ok()
}

// serveDevice serves the calls that need a working device.
func (s *session) serveDevice(ctx context.Context, c call) reply {
	switch a := c.Args; c.Request {
	case status:
		return ok(uint64(s.device.Budget.Left()))
	case allocate:
		return s.allocate(int(a[0]))
	case mapHost:
		return s.mapHost(a[0], int(a[1]), origin(a[2]))
	case free:
		return s.free(a[0], origin(a[1]))
	case describePointer:
		return ok(s.memoryType(a[0]))
	case copyBytes:
		return s.copyBytes(a[0], a[1], int(a[2]), a[3])
	case fill:
		return s.fill(a[0], byte(a[1]), int(a[2]))
	case multiply:
		return s.multiply(ctx, a[0])
	case describeSymbol:
		return s.describeSymbol(a[0])
	case describeKernel, allowShared, launch:
		return s.serveKernel(ctx, c)
	}
	return reply{code: invalidValue}
}

func ok(values ...uint64) (r reply) {
	copy(r.values[:], values)
	return r
}

// maxNotes keeps a program that fails in a loop from flooding the report.
const maxNotes = 10

// refuse answers with an error, and notes why. A program may expect the error, so it is no finding.
func (s *session) refuse(c code, format string, args ...any) reply {
	s.remark(fmt.Sprintf("a runtime call failed with error %d: ", c) + fmt.Sprintf(format, args...))
	return reply{code: c}
}

// lossRules is indexed by the Loss of runtime/channel.h.
var lossRules = map[uint64]finding.Rule{1: finding.Crash, 2: finding.OutOfBounds}

// refuseWork is for a copy, a fill or a free that is not done. Unless the program asks for the
// error, it goes on as if it had been, which is a finding.
func (s *session) refuseWork(rule finding.Rule, c code, format string, args ...any) reply {
	if len(s.unseen) < maxNotes {
		at := s.built.Locate(s.call.Stack[:])
		found := rule.At(at.File, at.Line, fmt.Sprintf(format, args...)+"; the call does nothing, and the program never asks for the error")
		found.Subject = "a runtime call"
		s.unseen = append(s.unseen, found)
	}
	return s.refuse(c, format, args...)
}

// lack ends the program at a call that is not simulated.
func (s *session) lack(name string) {
	at := s.built.Locate(s.call.Stack[:])
	found := finding.Unsupported.At(at.File, at.Line, name+" is not simulated")
	found.Subject = name
	s.Findings.Add(found)
	s.Missing, s.Abandoned = append(s.Missing, name), true
}

func (s *session) remark(note string) {
	if len(s.Notes) < maxNotes && !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}
