package model

import "github.com/owners/owners/internal/model/tensor"

// Definition is what an operator's _def.cpp declares for one chip.
type Definition struct {
	// Type is the operator's name, such as RmsNorm.
	Type            string
	Inputs, Outputs []Port
	Attributes      []Attribute
}

// Port is a declared input or output.
type Port struct {
	Name           string
	Optional, List bool
	// ValueDependent is set if the host code reads the input's contents.
	ValueDependent bool
	// DTypes and Formats have one length in all ports. Their n-th elements form one legal combination.
	DTypes  []tensor.DType
	Formats []string
}

// Attribute is a declared attribute.
type Attribute struct {
	Name     string
	Required bool
	// Default has the attribute's type, as in [Call.Attributes]. It is that type's zero if none is declared.
	Default any
}
