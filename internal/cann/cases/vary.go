package cases

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/owners/owners/internal/model"
)

const (
	rounds = 48
	// emptyRound is when tensors without elements are tried. They seldom reach a kernel's body.
	emptyRound = 12
)

// Vary yields different calls of at most budget elements, always in the same order. Any few in a row
// differ in many ways. Others are the operator's further calls, whose attributes are worth trying.
func Vary(def model.Definition, call model.Call, others []model.Call, budget int) iter.Seq[model.Call] {
	return func(yield func(model.Call) bool) {
		v := varier{def: def, others: others, budget: budget, random: seeded(Fingerprint(call))}
		seen := map[string]bool{Fingerprint(call): true}
		for round := range rounds {
			for _, varied := range v.round(call, round) {
				if Elements(varied) > budget {
					continue
				}
				varied = Constants(def, varied)
				varied.Origin = model.FromSearch
				if key := Fingerprint(varied); !seen[key] {
					if seen[key] = true; !yield(named(varied, "search")) {
						return
					}
				}
			}
		}
	}
}

// Deepen returns calls that probably take the call's own way through the kernel, but go round its loops more
// often or meet other data there. They keep its types and attributes, and have about budget elements at most.
func Deepen(def model.Definition, call model.Call, budget int) []model.Call {
	v := varier{def: def, budget: budget, random: seeded(Fingerprint(call))}
	shapes := []model.Call{call}
	for _, d := range mainAxes(def, call) {
		long := v.stretch(call, d)
		shapes = append(shapes, v.cores(long, 0), v.cores(long, 1))
	}
	var deeper []model.Call
	for n := 0; n < 2*len(sixteenths) && len(lengthPorts(def, call)) > 0; n++ {
		deeper = append(deeper, v.shorten(call, n))
	}
	for _, shaped := range shapes {
		for n := range len(patternsOf(def, shaped)) {
			deeper = append(deeper, Constants(def, v.data(shaped, n)))
		}
	}
	deeper = slices.DeleteFunc(deeper, func(c model.Call) bool { return Elements(c) > max(2*budget, Elements(call)) })
	return mapped(deeper, func(c model.Call) model.Call {
		c.Origin = model.FromSearch
		return named(c, "search")
	})
}

// varier holds what the moves need.
type varier struct {
	def    model.Definition
	others []model.Call
	budget int
	random *rand.Rand
}

// A move changes one aspect of a call, in its n-th way. It returns the call itself if it has none.
type move func(call model.Call, n int) model.Call

// round has each move alone, which the host code is likely to accept, and then some together.
func (v varier) round(call model.Call, n int) []model.Call {
	shapes := []move{v.tail, v.oneAxis, v.allAxes, v.long, v.lopsided}
	choices := []move{v.dtypes, v.attribute, v.optional, v.broadcast, v.constant, v.list, v.data, v.cores}
	varied := []model.Call{
		v.tail(call, n), v.dtypes(call, n), v.data(v.cores(v.long(call, n), n), n), v.attribute(call, n),
		v.allAxes(call, n), v.optional(call, n), v.broadcast(call, n), v.constant(call, n),
		v.lopsided(call, n), v.data(call, n), v.oneAxis(call, n), v.list(call, n), v.cores(call, n), v.shorten(call, n),
	}
	for range 5 {
		mixed := call
		for _, choice := range choices {
			if v.random.IntN(3) == 0 {
				mixed = choice(mixed, v.random.IntN(1<<16))
			}
		}
		varied = append(varied, pick(shapes, v.random.IntN(len(shapes)))(mixed, v.random.IntN(1<<16)))
	}
	if n == emptyRound {
		for _, d := range mainAxes(v.def, call) {
			varied = append(varied, resize(v.def, call, d, 0))
		}
	}
	return varied
}

// pick goes round the options.
func pick[T any](options []T, n int) T { return options[n%len(options)] }

func (v varier) cores(call model.Call, n int) model.Call {
	call.Cores = pick([]int{1, 2, 1, 3}, n)
	return call
}

// patternsOf lists the patterns that make a difference to the call's data, the most telling first.
func patternsOf(def model.Definition, call model.Call) []model.Pattern {
	patterns, hasMask := []model.Pattern{model.Wide, model.Spread, model.NonFinite}, false
	for port, operand := range call.Inputs {
		for _, spec := range operand.Tensors {
			role := roleOf(def.Inputs[port], spec.DType)
			if role.addresses() {
				return []model.Pattern{model.Gaps, model.Extremes, model.Wide, model.Spread}
			}
			hasMask = hasMask || role == mask
		}
	}
	if hasMask {
		patterns = append(patterns, model.Zeros, model.Ones)
	}
	if len(call.Inputs) > 1 && twinOfFirst(call, 1) {
		patterns = append(patterns, model.Alike)
	}
	return patterns
}

// data picks another pattern, and lets it replace the indices and counts that the call gave.
func (v varier) data(call model.Call, n int) model.Call {
	main := mainShape(v.def, call)
	call = withoutGuesses(call)
	for port, operand := range call.Inputs {
		for i, spec := range operand.Tensors {
			role := roleOf(v.def.Inputs[port], spec.DType)
			if axis, ok := axisOf(v.def, call, len(main)); ok && role == counts && count(spec.Shape) == 1 {
				// One count stands for a count at each place, and only those can differ.
				reshape(&operand.Tensors[i], main[axis:axis+1])
			}
			if role.addresses() {
				operand.Tensors[i].Values = nil
			}
		}
	}
	call.Pattern = pick(patternsOf(v.def, call), n)
	return call
}
