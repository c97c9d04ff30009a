package cases

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// Fingerprint is a short hash of what a call computes. Its name, place and tolerances do not count.
func Fingerprint(call model.Call) string {
	digest := sha256.Sum256([]byte(literal(fields(call, false))))
	return fmt.Sprintf("%x", digest[:5])
}

// Text writes a call on one line that [Parse] reads, such as {in:{x:[{dtype:float32,shape:[2,3]}]},out:...}.
func Text(def model.Definition, call model.Call) string {
	// Guessed values can be thousands, and Parse guesses them again.
	if bare := withoutGuesses(call); Fingerprint(Constants(def, bare)) == Fingerprint(call) {
		call = bare
	}
	return literal(fields(call, true))
}

// digestOf is far quicker than writing out a long list.
func digestOf(values []tensor.Number) string {
	data := make([]byte, 0, 8*len(values))
	for _, n := range values {
		// Float alone tells numbers apart, up to where it rounds integers.
		if data = binary.LittleEndian.AppendUint64(data, math.Float64bits(n.Float)); math.Abs(n.Float) >= 1<<53 {
			data = binary.AppendVarint(data, n.Int)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// fields describes a call. Unless it is to be whole, tolerances are left out and values are digested.
func fields(call model.Call, whole bool) map[string]any {
	side := func(operands []model.Operand) map[string]any {
		byName := map[string]any{}
		for _, operand := range operands {
			if len(operand.Tensors) > 0 {
				byName[operand.Name] = mapped(operand.Tensors, func(spec model.TensorSpec) any { return specFields(spec, whole) })
			}
		}
		return byName
	}
	all := map[string]any{"in": side(call.Inputs), "out": side(call.Outputs)}
	if len(call.Attributes) > 0 {
		all["attributes"] = call.Attributes
	}
	if call.Cores != 0 {
		all["cores"] = call.Cores
	}
	if call.Pattern != model.Spread {
		all["data"] = string(call.Pattern)
	}
	return all
}

func specFields(spec model.TensorSpec, whole bool) map[string]any {
	all := map[string]any{"dtype": string(spec.DType), "shape": spec.Shape}
	format := cmp.Or(spec.Format, "ND")
	if format != "ND" {
		all["format"] = format
	}
	if cmp.Or(spec.OriginFormat, format) != format {
		all["ori_format"] = spec.OriginFormat
	}
	if spec.OriginShape != nil && !slices.Equal(spec.OriginShape, spec.Shape) {
		all["ori_shape"] = spec.OriginShape
	}
	if len(spec.Values) > 0 {
		if all["values"] = spec.Values; !whole {
			all["values"] = digestOf(spec.Values)
		}
	}
	if spec.Range != nil {
		all["range"] = []tensor.Number{spec.Range.Min, spec.Range.Max}
	}
	if spec.Tolerance != nil && whole {
		all["tolerance"], all["absolute"] = []float64{spec.Tolerance.Relative, spec.Outliers}, spec.Tolerance.Absolute
	}
	return all
}

var plainWord = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// literal writes what [parseLiteral] reads, with no spaces and no needless quotes.
func literal(value any) string {
	switch v := value.(type) {
	case nil:
		return "None"
	case string:
		if plainWord.MatchString(v) && wordValue(v) == v {
			return v
		}
		return strconv.Quote(v)
	case map[string]any:
		return "{" + strings.Join(mapped(sortedKeys(v), func(key string) string { return literal(key) + ":" + literal(v[key]) }), ",") + "}"
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	items := make([]string, list.Len())
	for i := range items {
		items[i] = literal(list.Index(i).Interface())
	}
	return "[" + strings.Join(items, ",") + "]"
}

// Parse reads what [Text] wrote. Nobody vouches for such a call, so it counts as found by the search.
func Parse(def model.Definition, text string) (model.Call, error) {
	value, err := parseLiteral(text)
	if err != nil {
		return model.Call{}, err
	}
	all, err := asDict(value, []string{"in", "out", "attributes", "cores", "data"})
	if err != nil {
		return model.Call{}, err
	}
	call := model.Call{Origin: model.FromSearch, Attributes: map[string]any{}}
	if call.Inputs, err = parseOperands(def.Inputs, all["in"]); err != nil {
		return model.Call{}, fmt.Errorf("in: %w", err)
	}
	if call.Outputs, err = parseOperands(def.Outputs, all["out"]); err != nil {
		return model.Call{}, fmt.Errorf("out: %w", err)
	}
	given, err := asDict(all["attributes"], mapped(def.Attributes, func(a model.Attribute) string { return a.Name }))
	if err = cmp.Or(err, setAttributes(def, model.Call{Attributes: call.Attributes}, given)); err != nil {
		return model.Call{}, fmt.Errorf("attributes: %w", err)
	}
	if all["cores"] != nil {
		cores, ok := all["cores"].(int64)
		if call.Cores = int(cores); !ok || cores < 0 {
			return model.Call{}, fmt.Errorf("cores: %s is not a count", brief(all["cores"]))
		}
	}
	if all["data"] != nil {
		patterns := []model.Pattern{model.Gaps, model.Extremes, model.Zeros, model.Ones, model.Wide, model.NonFinite, model.Alike}
		if call.Pattern = model.Pattern(fmt.Sprint(all["data"])); !slices.Contains(patterns, call.Pattern) {
			return model.Call{}, fmt.Errorf("data: %s is not one of %v", brief(all["data"]), patterns)
		}
	}
	return named(Constants(def, call), "search"), nil
}

func named(call model.Call, prefix string) model.Call {
	call.Name = prefix + "-" + Fingerprint(call)
	return call
}

func asDict(value any, keys []string) (map[string]any, error) {
	dict, ok := value.(map[string]any)
	if !ok && value != nil {
		return nil, fmt.Errorf("%s is not a dict", brief(value))
	}
	for _, key := range sortedKeys(dict) {
		if !slices.Contains(keys, key) {
			return nil, fmt.Errorf("%s is not one of %v", brief(key), keys)
		}
	}
	return dict, nil
}

func parseOperands(ports []model.Port, value any) ([]model.Operand, error) {
	byName, err := asDict(value, mapped(ports, func(port model.Port) string { return port.Name }))
	if err != nil {
		return nil, err
	}
	entries := make([][]model.TensorSpec, len(ports))
	for i, port := range ports {
		if byName[port.Name] == nil {
			continue
		}
		if entries[i], err = asList(byName[port.Name], parseSpec); err != nil {
			return nil, fmt.Errorf("%s: %w", port.Name, err)
		}
	}
	return assign(ports, entries)
}

func parseSpec(value any) (model.TensorSpec, error) {
	all, err := asDict(value, []string{"dtype", "shape", "format", "ori_format", "ori_shape", "values", "range", "tolerance", "absolute"})
	dtype, dtypeErr := asDType(all["dtype"])
	shape, shapeErr := asShape(all["shape"])
	if err = cmp.Or(err, dtypeErr, shapeErr); err != nil {
		return model.TensorSpec{}, err
	}
	format, _ := all["format"].(string)
	originFormat, _ := all["ori_format"].(string)
	spec := newSpec(dtype, cmp.Or(format, "ND"), shape)
	spec.OriginFormat = cmp.Or(originFormat, spec.Format)
	var originErr, valuesErr error
	if all["ori_shape"] != nil {
		spec.OriginShape, originErr = asShape(all["ori_shape"])
	}
	if all["values"] != nil {
		valuesErr = setValues(&spec, all["values"])
	}
	spec.Range, err = asRange(all["range"], dtype)
	err = errors.Join(err, originErr, valuesErr, setTolerance(&spec, all["tolerance"], all["absolute"]))
	return spec, err
}

// Describe is a line for people, such as "x float32[2,3], axes int32[1]=[0] -> y float32[3]; keep_dims=false; 1 core".
func Describe(call model.Call) string {
	parts := []string{describeOperands(call.Inputs) + " -> " + describeOperands(call.Outputs)}
	if len(call.Attributes) > 0 {
		attributes := mapped(sortedKeys(call.Attributes), func(name string) string { return name + "=" + literal(call.Attributes[name]) })
		parts = append(parts, strings.Join(attributes, ", "))
	}
	switch {
	case call.Cores == 1:
		parts = append(parts, "1 core")
	case call.Cores > 1:
		parts = append(parts, fmt.Sprintf("%d cores", call.Cores))
	}
	if call.Pattern != model.Spread {
		parts = append(parts, "data: "+string(call.Pattern))
	}
	return strings.Join(parts, "; ")
}

func describeOperands(operands []model.Operand) string {
	const shownTensors, shownValues = 3, 8
	var parts []string
	for _, operand := range operands {
		tensors := mapped(operand.Tensors[:min(len(operand.Tensors), shownTensors)], func(spec model.TensorSpec) string {
			text := string(spec.DType) + literal(spec.Shape)
			if len(spec.Values) > 0 && len(spec.Values) <= shownValues {
				text += "=" + literal(spec.Values)
			}
			if spec.Format != "ND" && spec.Format != "" {
				text += " " + spec.Format
			}
			return text
		})
		if more := len(operand.Tensors) - shownTensors; more > 0 {
			tensors = append(tensors, fmt.Sprintf("and %d more", more))
		}
		if len(tensors) > 0 {
			parts = append(parts, operand.Name+" "+strings.Join(tensors, " "))
		}
	}
	return strings.Join(parts, ", ")
}
