package model

import (
	"fmt"
	"strings"

	"github.com/owners/owners/internal/model/tensor"
)

// Case is one launch of a kernel's entry, with every value known.
type Case struct {
	Name string
	// Line is where the case starts in the manifest, and ArgsLine where its arguments do.
	Line, ArgsLine int
	Grid, Block    [3]int
	SharedBytes    int
	TilingKey      uint64
	Defines        map[string]string
	Args           []Arg
}

// ArgKind says how an argument reaches the entry.
type ArgKind int

// The kinds of argument.
const (
	Buffer ArgKind = iota
	Scalar
	Struct
)

// Arg is one argument. A Buffer's contents come from Data, unless it is Undefined.
type Arg struct {
	Name  string
	Line  int
	Kind  ArgKind
	DType tensor.DType
	// Shape is nil where a .npy file gives it.
	Shape []int
	Data  Data
	// Undefined marks an output or a workspace that the case does not fill.
	Undefined bool
	// Expect is set for an output.
	Expect *Expect

	Struct string
	Fields []Field
}

// Data says what a tensor holds: Values (one value fills it), a File, or else seeded numbers.
type Data struct {
	Values []tensor.Number
	File   string
	Range  tensor.Range
	Seed   int
}

// Field is one number in a struct, by its C++ path, such as "dims[1]".
type Field struct {
	Path  string
	Value tensor.Number
}

// Judge is the kind of reference that an output is compared with.
type Judge int

// The kinds of reference.
const (
	ByBase Judge = iota
	ByValues
	ByFile
	ByFunction
	ByCommand
)

// Expect says how an output is judged.
type Expect struct {
	Line   int
	Judge  Judge
	Values []tensor.Number
	// File is the .npy file, or the C++ file that holds Function.
	File     string
	Function string
	// Params are what Function is called with: the case's arguments, or further Scalars.
	Params    []Param
	Command   string
	Tolerance tensor.Tolerance
}

// Param is an argument of a reference function: the name of one of the case's, or else a number.
type Param struct {
	Arg   string
	Value tensor.Number
}

// Files lists the data files and reference sources that the case names.
func (c *Case) Files() []string {
	var files []string
	for _, arg := range c.Args {
		if arg.Data.File != "" {
			files = append(files, arg.Data.File)
		}
		if arg.Expect != nil && arg.Expect.File != "" {
			files = append(files, arg.Expect.File)
		}
	}
	return files
}

// Arg returns the argument of that name, or nil.
func (c *Case) Arg(name string) *Arg {
	for i := range c.Args {
		if c.Args[i].Name == name {
			return &c.Args[i]
		}
	}
	return nil
}

// Fingerprint is equal for cases that launch the same inputs and expect the same of them. Names and
// lines do not count, nor the paths of files; the caller adds their contents.
func (c *Case) Fingerprint() string {
	var text strings.Builder
	fmt.Fprintln(&text, c.Grid, c.Block, c.SharedBytes, c.TilingKey, c.Defines)
	for _, arg := range c.Args {
		expect := Expect{}
		if arg.Expect != nil {
			expect = *arg.Expect
		}
		isOutput := arg.Expect != nil
		arg.Line, arg.Data.File, arg.Expect, expect.Line, expect.File = 0, "", nil, 0, ""
		fmt.Fprintln(&text, arg, isOutput, expect)
	}
	return text.String()
}
