// Package ptx reads PTX text into a syntax tree. It knows no instruction's meaning.
package ptx

import (
	"fmt"
	"strconv"
	"strings"
)

// Module is one PTX file.
type Module struct {
	// Files maps the numbers in .loc directives to paths.
	Files     map[int]string
	Variables []*Variable
	Functions []*Function
	Aliases   []Alias
}

// Alias is a second name for a function.
type Alias struct{ Name, Target string }

// Position is a place in the PTX text and, where a .loc directive precedes it, in its source.
type Position struct {
	Line                   int
	SourceFile, SourceLine int
}

// Error is a mistake in the PTX.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Space is a state space.
type Space uint8

// The state spaces. An access that names none is Generic.
const (
	Generic Space = iota
	Global
	Shared
	Local
	Const
	Param
)

var spaceNames = [...]string{"generic", "global", "shared", "local", "constant", "parameter"}

func (s Space) String() string { return spaceNames[s] }

// spaces maps a modifier to the space that it selects.
var spaces = map[string]Space{
	"global": Global, "shared": Shared, "shared::cta": Shared, "local": Local, "const": Const, "param": Param,
}

// Variable is a named piece of memory or a parameter.
type Variable struct {
	Position
	Name  string
	Space Space
	Type  Type
	// Size is in bytes, and 0 for an array of unstated length.
	Size, Align int
	Extern      bool
	// Array tells a struct, which is passed as bytes, from a plain number.
	Array bool
	// Init holds the first elements; the others are zero.
	Init []Operand
}

// Function is a kernel or a device function.
type Function struct {
	Position
	Name            string
	Entry           bool
	Params, Results []*Variable
	// MaxThreads is the largest block that .maxntid or .reqntid allows, or 0.
	MaxThreads int
	// Scope is nil for a declaration with no body.
	Scope *Scope
	Body  []Instruction
}

// Instruction is one statement of a function's body.
type Instruction struct {
	Position
	Scope *Scope
	// Guard is the predicate after @, if any.
	Guard *Operand
	// Opcode includes the modifiers: "ld.global.f32".
	Opcode   string
	Operands []Operand
}

// OperandKind says which fields of an Operand are set.
type OperandKind uint8

// The forms of an operand.
const (
	Named   OperandKind = iota // Name, plus the offset in Value
	Integer                    // Value
	Single                     // Value holds a float32's bits
	Double                     // Value holds a float64's bits
	Address                    // [Name+Value], where Name may be empty
	Vector                     // {Elements}
	List                       // (Elements)
	Pair                       // two Elements joined by |
	Opaque                     // a form that we do not read, such as a texture's coordinates
)

// Operand is an instruction's argument or an initial value.
type Operand struct {
	Kind     OperandKind
	Negated  bool
	Name     string
	Value    uint64
	Elements []Operand
}

// Scope holds what a pair of braces declares.
type Scope struct {
	Parent    *Scope
	Variables map[string]*Variable
	// Labels maps a name to an index in the function's body.
	Labels map[string]int
	// registers holds single names, and for a range such as %r<9> maps "%r<>" to its length.
	registers map[string]int
	// predicates has the names and prefixes of those that are declared .pred.
	predicates map[string]bool
}

// HasRegister reports whether this scope itself declares the register.
func (s *Scope) HasRegister(name string) bool {
	if _, ok := s.registers[name]; ok {
		return true
	}
	prefix := strings.TrimRight(name, "0123456789")
	index, err := strconv.Atoi(name[len(prefix):])
	return err == nil && index < s.registers[prefix+"<>"]
}

// IsPredicate reports whether a register of this scope is declared .pred.
func (s *Scope) IsPredicate(name string) bool {
	if _, single := s.registers[name]; !single {
		name = strings.TrimRight(name, "0123456789") + "<>"
	}
	return s.predicates[name]
}
