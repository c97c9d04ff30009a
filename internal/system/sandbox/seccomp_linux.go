package sandbox

import (
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// auditArch names the system calls that the filter knows. It is 0 on other processors.
var auditArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]

// refusal makes a system call fail with an error number.
type refusal struct {
	call  uint32
	errno unix.Errno
	// when, if it is set, limits the refusal to some calls.
	when *condition
}

// condition holds if an argument's bits under the mask are the value, or with differs if they are not.
type condition struct {
	argument, mask, value uint32
	differs               bool
}

// refusals close what the other layers leave open.
func (l layers) refusals(p Policy) []refusal {
	refusals := []refusal{
		{unix.SYS_SETRLIMIT, unix.EPERM, &condition{argument: 0, mask: ^uint32(0), value: markLimit}},
		{unix.SYS_PRLIMIT64, unix.EPERM, &condition{argument: 1, mask: ^uint32(0), value: markLimit}},
		// A ring makes system calls that the filter does not see.
		{call: unix.SYS_IO_URING_SETUP, errno: unix.ENOSYS},
		{unix.SYS_PRLIMIT64, unix.EPERM, &condition{argument: 0, mask: ^uint32(0), differs: true}},
	}
	deny := func(calls ...uint32) {
		for _, call := range calls {
			refusals = append(refusals, refusal{call: call, errno: unix.EPERM})
		}
	}
	deny(unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_BPF)
	if l.landlock == 0 && !l.namespaces {
		deny(unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD)
	}
	if !p.Links && l.landlock == 0 {
		deny(append([]uint32{unix.SYS_SYMLINKAT, unix.SYS_MKNODAT}, oldLinkCalls...)...)
	}
	if l.landlock > 0 && l.landlock < landlockTruncate {
		deny(unix.SYS_TRUNCATE)
		refusals = append(refusals, refusal{call: unix.SYS_OPENAT2, errno: unix.ENOSYS})
		for call, flags := range openCalls {
			refusals = append(refusals, refusal{call, unix.EACCES, &condition{argument: flags, mask: unix.O_TRUNC | unix.O_ACCMODE, value: unix.O_TRUNC}})
			refusals = append(refusals, refusal{call, unix.EACCES, &condition{argument: flags, mask: unix.O_ACCMODE, value: unix.O_ACCMODE}})
		}
	}
	if p.Network {
		return refusals
	}
	deny(unix.SYS_SHMAT, unix.SYS_SHMGET, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
		unix.SYS_SEMGET, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK)
	if l.landlock >= landlockUnixSockets || l.namespaces {
		// The child can reach only the local sockets that it makes itself.
		return append(refusals, refusal{unix.SYS_SOCKET, unix.EACCES, &condition{argument: 0, mask: ^uint32(0), value: unix.AF_UNIX, differs: true}})
	}
	// One end of a datagram pair could send to any local socket. Stream types have the low bits 01.
	return append(refusals, refusal{call: unix.SYS_SOCKET, errno: unix.EACCES},
		refusal{unix.SYS_SOCKETPAIR, unix.EACCES, &condition{argument: 1, mask: 3, value: unix.SOCK_STREAM, differs: true}})
}

// filter returns the refusals as a BPF program over the kernel's seccomp_data.
func (l layers) filter(p Policy) []unix.SockFilter {
	const (
		callAt, archAt, argumentsAt = 0, 4, 16
		// x32Calls and up are the same calls under other numbers.
		x32Calls = 0x40000000
	)
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skip := func(test uint16, value uint32, ifTrue, ifFalse int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: uint8(ifTrue), Jf: uint8(ifFalse)}
	}
	fail := func(errno unix.Errno) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
	}
	program := []unix.SockFilter{
		load(archAt), skip(unix.BPF_JEQ, auditArch, 1, 0), fail(unix.ENOSYS),
		load(callAt), skip(unix.BPF_JGE, x32Calls, 0, 1), fail(unix.ENOSYS),
	}
	for _, r := range l.refusals(p) {
		body := []unix.SockFilter{fail(r.errno)}
		if c := r.when; c != nil {
			test := skip(unix.BPF_JEQ, c.value, 0, 1)
			if c.differs {
				test = skip(unix.BPF_JEQ, c.value, 1, 0)
			}
			mask := unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask}
			body = []unix.SockFilter{load(argumentsAt + 8*c.argument), mask, test, fail(r.errno), load(callAt)}
		}
		program = slices.Concat(program, []unix.SockFilter{skip(unix.BPF_JEQ, r.call, 0, len(body))}, body)
	}
	return append(program, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
}

// installFilter binds the calling thread. Without the flag, older kernels slow it down to guard it
// against speculation.
func installFilter(program []unix.SockFilter) error {
	header := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&header)))
	if errno != 0 {
		return errno
	}
	return nil
}

func hasSeccomp() bool {
	works := make(chan bool)
	onSpareThread(func() {
		works <- auditArch != 0 && unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil && installFilter(layers{}.filter(Policy{})) == nil
	})
	return <-works
}
