package cases

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// role is what an input or an attribute is for. A definition does not say, so it is read from the
// names that operators share by convention.
type role int

const (
	// ordinary is data for which any value is valid.
	ordinary role = iota
	// unknown is an integer that means something, with a name that does not say what.
	unknown
	mask
	indices
	// sortedIndices do not fall, as the segment of each row.
	sortedIndices
	// labels pick a class for each row.
	labels
	blockTable
	// offsets rise to the number of rows.
	offsets
	lengths
	// counts add up to an extent.
	counts
	axes
	permutation
	// extents spell out a shape.
	extents
	// margins are best left at zero, and steps at one.
	margins
	steps
	// quantity is one small positive number.
	quantity
	dtypeCode
)

// roleNames is tried in order, on the words of a name.
var roleNames = []struct {
	role role
	name *regexp.Regexp
}{
	{ordinary, words(`seed\d?|counter|bias|zero_points?\d?|^(x\d?|input\d?|self|values?|updates|keys?|constant_values)$`)},
	{dtypeCode, words(`dtype|(dst|out|output|y)_type`)},
	{mask, words(`mask|finished|condition|flags`)},
	{blockTable, words(`block_tables?`)},
	{offsets, words(`cu|cumsum|group_(list|index|idx)|start_loc|indptr|^splits|\w+_offsets|seq_(q|kv)_?len`)},
	{counts, words(`repeats?|size_splits|split_sizes|counts|cnt|tokens_per|token_num`)},
	{lengths, words(`lens?|lengths?|seqlens?|seqused|seq_used`)},
	{sortedIndices, words(`segment_ids|sorted_(indices|index)`)},
	{labels, words(`labels?|targets?`)},
	{margins, words(`^(begin|offsets?)$|start|pads|paddings?|crops`)},
	{indices, words(`indices|index|idx\d?|ids?|argmax|slot_mapping|pos|positions`)},
	{axes, words(`axis|axes|^(dims?|dimensions?)$|(concat|split|seq|batch)_dim$`)},
	{permutation, words(`perm|permute`)},
	{steps, words(`strides?|dilations?|multiples|ksize|kernel_size|block_?shape|delta|step`)},
	{extents, words(`shape|^(sizes?|end)$|(input|output|filter|dst|src)_sizes?`)},
	{quantity, words(`k|topk|n|num|depth|nbins|count|dim0|size|limit|groups?`)},
}

// words matches whole words of a name in snake case.
func words(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|_)(?:` + alternatives + `)(?:_|$)`)
}

var wordStart = regexp.MustCompile(`([a-z\d])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

// rolesByName saves the search from matching the same few names thousands of times.
var rolesByName sync.Map

func roleOfName(name string) role {
	if known, ok := rolesByName.Load(name); ok {
		return known.(role)
	}
	found, snake := unknown, snakeCase(name)
	for _, candidate := range roleNames {
		if candidate.name.MatchString(snake) {
			found = candidate.role
			break
		}
	}
	rolesByName.Store(name, found)
	return found
}

// roleOf is the role of a port's tensor of one type.
func roleOf(port model.Port, dtype tensor.DType) role {
	byName := roleOfName(port.Name)
	switch {
	case byName == mask && dtype != tensor.Uint1:
		return mask
	case dtype.IsFloat() || dtype == tensor.Bool || dtype.Bits() < 8:
		return ordinary
	case byName == unknown && (dtype.Bits() < 32 || slices.ContainsFunc(port.DTypes, tensor.DType.IsFloat)):
		return ordinary
	default:
		return byName
	}
}

// addresses reports whether valid values depend on the extents of other tensors.
func (r role) addresses() bool { return r >= indices && r <= counts }

// describesShape reports whether an input has an element for each of some axes, or is a lone number.
// Its own shape is then no extent of the data.
func (r role) describesShape() bool { return r >= axes }

var (
	positiveInput = words(`var|variance|rstd|inv|std|stdev|scales?\d?|eps|epsilon|lr|accum|v|vhat|ms|beta\d|rho|momentum|decay|l1|l2|probs?|p|sum|norm`)
	// positiveFunction finds, in an operator's type, the functions that are not finite at or below zero.
	positiveFunction = words(`log(2|10|1p)?|r?sqrt|pow|power|div|divide|reciprocal|inv|mod|fmod|remainder|l?gamma|digamma|logit|entropy`)
	scalarInput      = words(`lr|alpha|beta\d|epsilon|eps|momentum|rho|decay|l1|l2|scalar|power|prob|step|^(min|max|from|to|start|stop|limit|delta|seed\d?)$`)
	rowInput         = words(`gamma|beta|bias|weight|scales?\d?|offset|zero_points?\d?|mean|variance`)
)

var outputSwitch = words(`out|output|return|requires?|need|flag|training`)

// TurnsOutputOff reports whether an attribute that by its name asks for an output is false.
func TurnsOutputOff(def model.Definition, call model.Call) bool {
	return slices.ContainsFunc(def.Attributes, func(attribute model.Attribute) bool {
		return attributeOf(call, attribute) == any(false) && outputSwitch.MatchString(snakeCase(attribute.Name))
	})
}
