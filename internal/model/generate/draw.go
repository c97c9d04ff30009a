package generate

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
)

const (
	// maxMagnitude keeps the width of a range from overflowing.
	maxMagnitude = math.MaxInt64 / 4
	maxLength    = 1 << 20
	// triesPerDraw bounds the search for distinct draws that satisfy `where`.
	triesPerDraw = 50
)

// Draw is one value for each variable of a space.
type Draw struct {
	space *Space
	// picks holds what was chosen for each variable: one number, a list's elements, or the index of
	// a choice. intervals holds what could have been.
	picks     [][]int
	intervals []interval
	env       environment
}

// interval is the numbers min, min+step, and so on up to max.
type interval struct{ min, max, step, tile int }

// nearest returns the member at or below n, or the least one.
func (v interval) nearest(n int) int {
	return v.min + (min(max(n, v.min), v.max)-v.min)/v.step*v.step
}

// picker proposes element i of a variable.
type picker func(variable, i int, within interval) int

// resolve builds a draw from pick's proposals. It is not ok if a range is empty or `where` is false.
func (s *Space) resolve(budget *Budget, pick picker) (_ Draw, ok bool, _ *nodeError) {
	d := Draw{space: s, env: environment{}}
	for index, v := range s.variables {
		within, length, err := s.bounds(v, d.env)
		if err != nil || within.min > within.max {
			return d, false, err
		}
		if v.length != nil {
			if err := budget.spend(v.length, length); err != nil {
				return d, false, err
			}
		}
		picks := make([]int, length)
		for i := range picks {
			picks[i] = within.nearest(pick(index, i, within))
		}
		if d.env[v.name], err = s.valueOf(v, picks, d.env); err != nil {
			return d, false, err
		}
		if v.min == nil {
			// A plain number is left out, or draws that `where` refuses would use the budget up.
			if err := budget.spend(cmp.Or(v.derived, s.node), size(d.env[v.name])-1); err != nil {
				return d, false, err
			}
		}
		d.picks, d.intervals = append(d.picks, picks), append(d.intervals, within)
	}
	if s.where == nil {
		return d, true, nil
	}
	value, err := s.formulas.value(s.where, d.env)
	holds, isBool := value.(bool)
	if err == nil && !isBool {
		err = &nodeError{s.where, fmt.Errorf("`where` must be an expression that is true or false, as in `%srows > 1`", formulaPrefix)}
	}
	return d, holds, err
}

// bounds returns the interval of a variable's picks, and how many it has.
func (s *Space) bounds(v variable, env environment) (within interval, length int, err *nodeError) {
	if v.min == nil {
		return interval{max: max(0, len(v.choices)-1), step: 1}, min(1, len(v.choices)), nil
	}
	read := func(node *yaml.Node, fallback, least int) (n int) {
		if err == nil {
			n, err = s.formulas.integer(node, env, fallback, least)
		}
		return n
	}
	within = interval{read(v.min, 0, -maxMagnitude), read(v.max, 0, -maxMagnitude), read(v.step, 1, 1), read(v.tile, 0, 1)}
	if length = read(v.length, 1, 0); length > maxLength {
		err = &nodeError{v.length, fmt.Errorf("a generated list holds at most %d values", maxLength)}
	}
	return within, length, err
}

func (s *Space) valueOf(v variable, picks []int, env environment) (any, *nodeError) {
	switch {
	case v.derived != nil:
		return s.formulas.value(v.derived, env)
	case v.choices != nil:
		return s.formulas.value(v.choices[picks[0]], env)
	case v.length != nil:
		return picks, nil
	default:
		return picks[0], nil
	}
}

// Draws returns up to count distinct draws. Raising count keeps the earlier ones.
func (s *Space) Draws(r *yamldoc.Reader, budget *Budget, count, seed int) []Draw {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var draws []Draw
	seen := map[string]bool{}
	for try := 0; try < count*triesPerDraw && len(draws) < count; try++ {
		d, ok, err := s.resolve(budget, func(variable, _ int, within interval) int {
			switch {
			case try == 0:
				return within.min
			case try == 1:
				return within.max
			case s.variables[variable].choices != nil:
				return random.IntN(within.max + 1)
			default:
				return within.favouringEdges(random)
			}
		})
		if err != nil {
			err.report(r)
			return nil
		}
		if key := fmt.Sprint(d.picks); ok && !seen[key] {
			seen[key] = true
			draws = append(draws, d)
		}
	}
	if len(draws) == 0 {
		r.Errorf(s.node, "no values satisfy these ranges and `where`")
	}
	return draws
}

// blockElements are the element counts of a 32-byte block, for elements of 8, 4, 2 and 1 bytes.
var blockElements = []int{4, 8, 16, 32}

// favouringEdges picks where kernels go wrong: at the ends, at 0 and 1, and beside tiles and blocks.
func (v interval) favouringEdges(random *rand.Rand) int {
	width := v.max - v.min
	// Small values come up as often as large ones: they are quick to run and combine into edges.
	small := v.min + random.IntN(min(width, 1<<random.IntN(bits.Len(uint(width))+1))+1)
	beside := func(unit, near int) int { return (near+unit/2)/unit*unit + (random.IntN(3)-1)*v.step }
	switch choice := random.IntN(10); {
	case choice < 3:
		edges := []int{v.min, 0, 1, v.min + v.step, v.max - v.step, v.max}
		return edges[random.IntN(len(edges))]
	case choice < 5 && v.tile > 0:
		return beside(v.tile, max(small, v.tile))
	case choice < 6:
		unit := blockElements[random.IntN(len(blockElements))]
		if unit > v.max {
			return small
		}
		return beside(unit, max(small, unit))
	case choice < 8:
		return small
	default:
		return v.min + random.IntN(width+1)
	}
}

// String lists the values that were drawn, without those derived from them.
func (d Draw) String() string {
	var parts []string
	for _, v := range d.space.variables {
		if v.derived == nil {
			parts = append(parts, fmt.Sprintf("%s=%.80s", v.name, fmt.Sprint(d.env[v.name])))
		}
	}
	return strings.Join(parts, ", ")
}
