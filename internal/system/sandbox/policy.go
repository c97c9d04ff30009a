// Package sandbox starts a child that can read the system and its own files, write its own folders,
// and reach neither the network nor other processes.
//
// On Linux it uses Landlock and seccomp, and namespaces where the kernel has no Landlock. Each layer
// is applied if the system has it, and [Gaps] says what is left open.
package sandbox

import (
	"context"
	"slices"
	"sync/atomic"
)

// Policy is what a child may use besides the system's programs and libraries. Paths are absolute,
// and cover all that lies below them. One that does not exist is passed over.
type Policy struct {
	// Read never covers the `.git` of a clone that it names, where CI keeps its token.
	Read []string
	// Write may name devices too.
	Write []string
	// Network allows sockets and the other ways to talk to a service.
	Network bool
	// Links allows making symbolic links and named pipes. It is for children whose files we never
	// open afterwards: we are not confined, and would follow a link to anywhere.
	Links bool
	// Chmod lets a child change the mode of a file without asking us. It is for a compiler, which runs
	// none of a repository's code, and whose linker must not fail where we cannot read its memory.
	Chmod bool
	// Off starts the child with all our own rights.
	Off bool
}

// Plus returns a policy that allows what either does.
func (p Policy) Plus(other Policy) Policy {
	return Policy{
		Read: slices.Concat(p.Read, other.Read), Write: slices.Concat(p.Write, other.Write),
		Network: p.Network || other.Network, Links: p.Links || other.Links, Chmod: p.Chmod || other.Chmod, Off: p.Off || other.Off,
	}
}

// Mark is a number by which a child and all its descendants can be found, whatever they do to hide.
type Mark uint64

type policyKey struct{}

// With returns a context whose children get the policy, in place of any earlier one.
func With(ctx context.Context, p Policy) context.Context {
	return context.WithValue(ctx, policyKey{}, p)
}

// Default is the policy of a context that has none. It is nil except in tests that call a back end
// without the runner.
var Default atomic.Pointer[Policy]

// From returns the context's policy. With none, a child gets nothing but the system.
func From(ctx context.Context) Policy {
	if p, ok := ctx.Value(policyKey{}).(Policy); ok {
		return p
	}
	if p := Default.Load(); p != nil {
		return *p
	}
	return Policy{}
}
