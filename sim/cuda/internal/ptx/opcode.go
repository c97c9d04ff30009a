package ptx

import (
	"slices"
	"strings"
)

// Opcode is an instruction's name, taken apart. Whoever implements it takes the modifiers that it
// understands; if any is left, the instruction is not the one implemented.
type Opcode struct {
	Name      string
	Types     []Type
	modifiers []string
}

// SplitOpcode takes apart a name such as "cvt.rn.f32.s32".
func SplitOpcode(text string) *Opcode {
	parts := strings.Split(text, ".")
	op := &Opcode{Name: parts[0]}
	for _, part := range parts[1:] {
		if t, ok := TypeNamed(part); ok {
			op.Types = append(op.Types, t)
		} else {
			op.modifiers = append(op.modifiers, part)
		}
	}
	return op
}

// Take removes and returns the first modifier that is among the choices, or else "".
func (o *Opcode) Take(choices ...string) string {
	for i, modifier := range o.modifiers {
		if slices.Contains(choices, modifier) {
			o.modifiers = slices.Delete(o.modifiers, i, i+1)
			return modifier
		}
	}
	return ""
}

// Accept removes a modifier and reports whether it was there.
func (o *Opcode) Accept(modifier string) bool { return o.Take(modifier) != "" }

// TakeSpace removes the state space, if there is one.
func (o *Opcode) TakeSpace() Space {
	for _, modifier := range o.modifiers {
		if space, ok := spaces[modifier]; ok {
			o.Take(modifier)
			return space
		}
	}
	return Generic
}

// Ignore removes the modifiers that start with any of the prefixes.
func (o *Opcode) Ignore(prefixes ...string) {
	o.modifiers = slices.DeleteFunc(o.modifiers, func(modifier string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(modifier, prefix) })
	})
}

// Understood reports whether every modifier has been taken.
func (o *Opcode) Understood() bool { return len(o.modifiers) == 0 }
