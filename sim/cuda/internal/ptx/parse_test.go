package ptx

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `.version 7.0
.target sm_70, debug
.address_size 64
.file 1 "/src" "k.cu", 17, 3
.global .align 8 .u64 table[2][2] = {{generic(table)+8, -1}, {0x10}};
.extern .shared .align 16 .b8 tile[];
/* a comment
   of two lines */
.visible .entry k(.param .u64 .ptr .global .align 4 p, .param .align 4 .b8 s[12]) .maxntid 16, 4, 1 {
	.reg .b32 %r<3>, t;
	.loc 1 9 2
again:	@!%p ld.shared::cta.v2.f32 {%r1, _}, [tile+-8];
	{ .reg .pred q; setp.lt.f32 q|%p, 1.5e-1, -0f3F800000; }
	tex.2d.v4.f32.f32 {a, b, c, d}, [image, {x, y}];
}
.section .debug_info { .b32 1 }
`

func TestParse(t *testing.T) {
	m, err := Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	k := m.Functions[0]
	body := k.Body
	for name, pair := range map[string][2]any{
		"file":     {m.Files[1], "/src/k.cu"},
		"table":    {m.Variables[0].Init, []Operand{{Name: "table", Value: 8}, {Kind: Integer, Value: 1<<64 - 1}, {Kind: Integer, Value: 16}}},
		"sizes":    {[]int{m.Variables[0].Size, m.Variables[1].Size, k.Params[1].Size, k.Params[0].Align, k.MaxThreads}, []int{32, 0, 12, 8, 64}},
		"space":    {k.Params[0].Space, Param},
		"position": {body[0].Position, Position{Line: 12, SourceFile: 1, SourceLine: 9}},
		"guard":    {*body[0].Guard, Operand{Negated: true, Name: "%p"}},
		"load":     {body[0].Operands, []Operand{{Kind: Vector, Elements: []Operand{{Name: "%r1"}, {Name: "_"}}}, {Kind: Address, Name: "tile", Value: 1<<64 - 8}}},
		"numbers":  {body[1].Operands[1:], []Operand{{Kind: Double, Value: 0x3fc3333333333333}, {Kind: Single, Value: 0xbf800000}}},
		"texture":  {body[2].Operands, []Operand{{Kind: Opaque}}},
		"names": {
			[]bool{k.Scope.HasRegister("%r2"), k.Scope.HasRegister("%r3"), k.Scope.HasRegister("t"), k.Scope.HasRegister("q"), body[1].Scope.HasRegister("q")},
			[]bool{true, false, true, false, true},
		},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestMistakesHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		".entry k {\nmov.u32 a, b\nret;\n}": `line 3: expected ";", not "ret"`,
		".entry k {\nret;":                  `line 2: expected "}", but the text ends`,
		"\n.address_size 32":                `line 2: expected 64-bit addresses, not "32"`,
		".global .u8 a[1] = {1, 2};":        "line 1: a has more initial values than elements",
		".global .u64 a[2000000000];":       "line 1: a is larger than 2 GiB",
		"hello":                             `line 1: expected a declaration with a type, not "hello"`,
	} {
		if _, err := Parse(text); err == nil || err.Error() != want {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse(text)
		mistake, ok := errors.AsType[*Error](err)
		if err != nil && (!ok || mistake.Line < 1 || mistake.Line > strings.Count(text, "\n")+2) {
			t.Errorf("the error has no line of the text: %v", err)
		}
	})
}
