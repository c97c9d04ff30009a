// Package sealed lets a public type carry a part that only this module can reach. Whatever is
// exported is promised for good, and the gate needs far more of a kernel or a runner than users do.
//
// The type embeds a [Part] under an unexported alias. No documentation shows it, and the one method
// that it adds belongs to this package, which no other module can import.
package sealed

// Part holds a value.
type Part[T any] struct{ value T }

// Of seals a value.
func Of[T any](value T) Part[T] { return Part[T]{value} }

func (p Part[T]) open() T { return p.value }

// Open returns the value that holder embeds.
func Open[T any](holder interface{ open() T }) T { return holder.open() }
