package sandbox

import (
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// auditArch names the system calls that the filter knows. It is 0 on other processors.
var auditArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]

// refusal makes a system call fail with an error number, or with 0 do nothing.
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
	if l.landlock > 0 {
		// Landlock governs neither owners nor access lists. Tools that copy them take these answers calmly.
		for _, call := range append([]uint32{unix.SYS_FCHOWN, unix.SYS_FCHOWNAT}, oldChownCalls...) {
			refusals = append(refusals, refusal{call: call, errno: 0})
		}
		for _, call := range []uint32{
			unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT,
		} {
			refusals = append(refusals, refusal{call: call, errno: unix.EOPNOTSUPP})
		}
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

// filter returns the refusals as a BPF program over the kernel's seccomp_data. It passes the calls
// in supervised to a listener.
func (l layers) filter(p Policy, supervised map[uint32]chmodForm) []unix.SockFilter {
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
	for call := range supervised {
		program = append(program, skip(unix.BPF_JEQ, call, 0, 1), unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_USER_NOTIF})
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

// applyFilter binds the calling thread.
func (l layers) applyFilter(p Policy, rules []rule) error {
	if l.landlock > 0 && !p.Chmod {
		listener, err := installFilter(l.filter(p, chmodCalls), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
		if err == nil {
			go serveChmod(listener, rules)
			return nil
		}
		// A process has one listener at most, and some containers have taken the place.
	}
	_, err := installFilter(l.filter(p, nil), 0)
	return err
}

func installFilter(program []unix.SockFilter, flags uintptr) (listener int, err error) {
	header := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	// Without this flag, older kernels slow a filtered process down to guard it against speculation.
	flags |= unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&header)))
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}

func hasSeccomp() bool {
	works := make(chan bool)
	onSpareThread(func() {
		works <- auditArch != 0 && unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil && layers{}.applyFilter(Policy{}, nil) == nil
	})
	return <-works
}
