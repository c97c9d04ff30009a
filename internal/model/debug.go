package model

import "github.com/owners/owners/internal/model/tensor"

// Debug is what a run keeps for a person who debugs it. It is filled only on request, and never cached.
type Debug struct {
	// Expected holds the outputs of the references.
	Inputs, Outputs, Expected []tensor.Tensor
	// Sources is the copy of the repository's files from which Build makes the kernel.
	Sources string
	Build   []CommandLine
	// Process is nil unless the kernel ran as native code.
	Process *Process
	// Entry names the function that was launched, where that is known.
	Entry string
}

// CommandLine is a program with its arguments, and the folder that it starts in.
type CommandLine struct {
	Args []string
	Dir  string
}

// Process is what it takes to start a kernel's program again.
type Process struct {
	CommandLine
	// Env holds NAME=VALUE pairs.
	Env   []string
	Stdin []byte
	// Pipes counts the descriptors, from 3 up, to which the program writes its trace and its outputs.
	Pipes int
}
