package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model/tensor"
)

// Case says what to compute: the inputs, the outputs and what is expected of them. Results are
// compared by case, so they must not change when only the [Launch] does.
type Case struct {
	// Line is where the case starts in the manifest.
	Line int
	Args []Arg
}

// Launch says how one revision computes a case.
type Launch struct {
	Grid, Block [3]int
	SharedBytes int
	TilingKey   uint64
	Defines     map[string]string
	// Args are the entry's, in order: those of the case, with the structs and workspaces among them.
	Args     []Arg
	ArgsLine int
}

// Case returns what the launch computes.
func (l Launch) Case(line int) *Case {
	return &Case{line, slices.DeleteFunc(slices.Clone(l.Args), func(arg Arg) bool {
		return arg.Kind == Struct || arg.Undefined && arg.Expect == nil
	})}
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

// ArgNamed returns the argument of that name, or nil.
func ArgNamed(args []Arg, name string) *Arg {
	if i := slices.IndexFunc(args, func(arg Arg) bool { return arg.Name == name }); i >= 0 {
		return &args[i]
	}
	return nil
}

// Fingerprint is equal for launches that give the same inputs and expect the same of them. Names and
// lines do not count, nor the paths of files; the caller adds their contents.
func (l Launch) Fingerprint() string {
	var text strings.Builder
	fmt.Fprintln(&text, l.Grid, l.Block, l.SharedBytes, l.TilingKey, l.Defines)
	for _, arg := range l.Args {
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
