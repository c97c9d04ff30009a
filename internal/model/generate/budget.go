package generate

import (
	"fmt"
	"reflect"

	"gopkg.in/yaml.v3"
)

// maxValues bounds the time and memory that reading one manifest takes, which every gate pays.
const maxValues = 3_000_000

// Budget counts the values that are drawn and written out for a manifest's generated cases.
type Budget struct{ left int }

// NewBudget returns the budget of one manifest.
func NewBudget() *Budget { return &Budget{left: maxValues} }

// Exhausted reports whether the limit has been passed, which has then been reported.
func (b *Budget) Exhausted() bool { return b.left < 0 }

func (b *Budget) spend(at *yaml.Node, values int) *nodeError {
	if b.left -= values; b.Exhausted() {
		return &nodeError{at, fmt.Errorf("the generated cases of a manifest hold at most %d values in all; lower `count`, or use shorter lists", maxValues)}
	}
	return nil
}

// size counts the values in an expression's result, up to just over the limit. Eight bytes of text count as one.
func size(value any) int {
	total := 1
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		total += v.Len() / 8
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			if total += size(item.Interface()); total > maxValues {
				break
			}
		}
	default:
	}
	return total
}
