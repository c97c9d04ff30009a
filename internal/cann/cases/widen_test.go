package cases

import (
	"slices"
	"testing"

	"github.com/owners/owners/internal/model"
)

func TestWidenFindsWhatAnAxisOfOneBelongsWith(t *testing.T) {
	def := operator("Attend", []model.Port{floats("query"), floats("key")},
		model.Attribute{Name: "num_key_heads", Default: int64(1)}, model.Attribute{Name: "num_heads", Default: int64(1)})
	// The shapes are [length, heads, 8], or [length, heads*8].
	headsMatch := func(call model.Call) (model.Call, bool) {
		heads := func(port int) any { return int64(count(shapeOf(call.Inputs[port])[1:]) / 8) }
		return call, heads(0) == attributeOf(call, def.Attributes[1]) && heads(1) == attributeOf(call, def.Attributes[0])
	}
	for _, test := range []struct {
		query, key []int
		want       []string
	}{
		{[]int{1, 1, 8}, []int{5, 1, 8}, []string{
			"query float32[3,2,8], key float32[5,2,8] -> y float32[3,2,8]; num_heads=2, num_key_heads=2",
			"query float32[3,2,8], key float32[5,1,8] -> y float32[3,2,8]; num_heads=2",
			"query float32[2,1,24], key float32[5,1,8] -> y float32[2,1,24]; num_heads=3",
		}},
		{[]int{4, 8}, []int{5, 8}, []string{
			"query float32[4,24], key float32[5,8] -> y float32[4,24]; num_heads=3",
			"query float32[12,16], key float32[5,8] -> y float32[12,16]; num_heads=2",
		}},
	} {
		if got := mapped(Widen(def, callOf(def, test.query, test.key, test.query), headsMatch), Describe); !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
