package cases

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// row is one line of a table, with its cells by column.
type row struct {
	line  int
	cells map[string]string
	// err is the first thing that was wrong with it.
	err error
}

func (r *row) check(column string, err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("%s: %w", column, err)
	}
}

// value is nil for an empty cell.
func (r *row) value(column string) any {
	if r.cells[column] == "" {
		return nil
	}
	value, err := parseLiteral(r.cells[column])
	r.check(column, err)
	return value
}

func (r *row) call(def model.Definition, chip cann.Chip) (call model.Call, enabled bool) {
	if r.err != nil || !r.isEnabled(chip) {
		return call, false
	}
	call = model.Call{Name: r.cells["testcase_name"], Origin: model.FromTable, Attributes: map[string]any{}}
	if r.cells["input_shapes"] == "" && len(def.Inputs) > 0 {
		r.check("input_shapes", errors.New("it is empty"))
	}
	call.Inputs = r.operands("input", def.Inputs, r.value("input_shapes"))
	shapes := r.value("output_shapes")
	if _, isRule := shapes.(string); r.err == nil && (isRule || shapes == nil || len(def.Outputs) == 0) {
		// A word such as ELEWISE leaves the shapes to infershape. For an operator that declares no
		// outputs, tables list the inputs that it updates.
		shape := mapped(mainShape(def, call), func(extent int) any { return int64(extent) })
		shapes = slices.Repeat([]any{shape}, len(def.Outputs))
	}
	call.Outputs = r.operands("output", def.Outputs, shapes)
	if r.err == nil {
		r.check("attributes", setAttributes(def, call, r.value("attributes")))
	}
	if r.err != nil {
		return call, false
	}
	return Constants(def, call), true
}

func (r *row) isEnabled(chip cann.Chip) bool {
	if value := r.value("is_enabled"); value != nil {
		enabled, err := asBool(value)
		if r.check("is_enabled", err); !enabled {
			return false
		}
	}
	names, err := asList(r.value("soc_series"), asString)
	r.check("soc_series", err)
	included, restricted := false, false
	for _, name := range names {
		name, excluded := strings.CutPrefix(name, "-")
		family, _ := cann.ChipOf(name)
		matches := family == chip
		if matches && excluded {
			return false
		}
		included, restricted = included || matches, restricted || !excluded
	}
	return included || !restricted
}

// column is a cell that has an entry for each input, or for each output.
type column struct {
	entries []any
	// depth is the nesting of one tensor's value: 0 for a dtype, 1 for a shape.
	depth int
}

func newColumn(value any, depth int) column {
	entries := listed(value)
	if depth == 1 && nesting(value) == 1 && slices.ContainsFunc(entries, func(entry any) bool { return entry != nil }) {
		entries = []any{value} // Python reads ((2, 3)) as (2, 3), and some tables were saved from that.
	}
	return column{entries, depth}
}

// tensors returns the values of entry i: none for an absent operand, and several for a list.
func (c column) tensors(i int) []any {
	if entry := c.entries[i]; entry == nil || nesting(entry) > c.depth {
		return listed(entry)
	}
	return c.entries[i : i+1]
}

// at returns the value for tensor j of entry i, or nil. A lone value applies to all.
func (c column) at(i, j int) any {
	if len(c.entries) == 1 {
		i = 0
	}
	if i >= len(c.entries) {
		return nil
	}
	values := c.tensors(i)
	if len(values) == 1 {
		j = 0
	}
	if j >= len(values) {
		return nil
	}
	return values[j]
}

// operands reads the columns of one side, which is input or output.
func (r *row) operands(side string, ports []model.Port, shapeCell any) []model.Operand {
	read := func(name string, depth int) column { return newColumn(r.value(name), depth) }
	shapes, originShapes := newColumn(shapeCell, 1), read(side+"_ori_shapes", 1)
	dtypes, formats, originFormats := read(side+"_dtypes", 0), read(side+"_formats", 0), read(side+"_ori_formats", 0)
	var ranges, tolerances, absolutes column
	if side == "input" {
		ranges = read("input_data_ranges", 1)
	} else {
		tolerances, absolutes = read("precision_tolerances", 1), read("absolute_precision", 0)
		if cell := r.cells["absolute_precision"]; strings.Contains(cell, ",") && !strings.ContainsAny(cell, "([") {
			r.check("absolute_precision", fmt.Errorf("%s needs a decimal point, or else brackets", brief(cell)))
		}
	}
	entries := make([][]model.TensorSpec, len(shapes.entries))
	for i := range entries {
		for j, value := range shapes.tensors(i) {
			shape, err := asShape(value)
			r.check(side+"_shapes", err)
			dtype, err := asDType(dtypes.at(min(i, max(len(dtypes.entries)-1, 0)), j)) // The last one goes on.
			r.check(side+"_dtypes", err)
			format, _ := formats.at(i, j).(string)
			originFormat, _ := originFormats.at(i, j).(string)
			if side == "output" {
				format = cmp.Or(format, originFormat)
			}
			spec := newSpec(dtype, strings.ToUpper(cmp.Or(format, "ND")), shape)
			spec.OriginFormat = strings.ToUpper(cmp.Or(originFormat, spec.Format))
			// An original shape with -1 in it is for the graph compiler.
			if origin, err := asShape(originShapes.at(i, j)); err == nil && len(origin) > 0 {
				spec.OriginShape = origin
			}
			spec.Range, err = asRange(ranges.at(i, j), dtype)
			r.check("input_data_ranges", err)
			r.check("precision_tolerances", setTolerance(&spec, tolerances.at(i, j), absolutes.at(i, j)))
			entries[i] = append(entries[i], spec)
		}
	}
	operands, err := assign(ports, entries)
	r.check(side+"_shapes", err)
	return operands
}

// assign gives each port its entry. If there are too many, a list was written without its own brackets.
func assign(ports []model.Port, entries [][]model.TensorSpec) ([]model.Operand, error) {
	for len(entries) > len(ports) && entries[len(entries)-1] == nil {
		entries = entries[:len(entries)-1]
	}
	operands := make([]model.Operand, len(ports))
	extra := len(entries) - len(ports)
	isList := func(port model.Port) bool { return port.List }
	if list := slices.IndexFunc(ports, isList); extra > 0 && list >= 0 && !slices.ContainsFunc(ports[list+1:], isList) {
		entries = slices.Replace(entries, list, list+extra+1, slices.Concat(entries[list:list+extra+1]...))
	}
	if len(entries) > len(ports) {
		return operands, fmt.Errorf("it has %d entries, and the operator declares %d", len(entries), len(ports))
	}
	for i, port := range ports {
		operands[i].Name = port.Name
		switch {
		case i >= len(entries) && !port.Optional && !port.List:
			return operands, fmt.Errorf("it has no entry for %s", port.Name)
		case i >= len(entries):
		case len(entries[i]) > 1 && !port.List:
			return operands, fmt.Errorf("it has a list for %s, which is one tensor", port.Name)
		default:
			operands[i].Tensors = entries[i]
		}
	}
	return operands, nil
}

// asRange reads a lowest and a highest value. It gives nil for a range that holds no finite value of the type.
func asRange(value any, dtype tensor.DType) (*tensor.Range, error) {
	ends := listed(value)
	if len(ends) < 2 || ends[0] == nil || ends[1] == nil || dtype == "" {
		return nil, nil
	}
	bounds, err := asList(ends[:2], asNumber)
	if err != nil {
		return nil, err
	}
	return rangeIn(dtype, min(bounds[0].Float, bounds[1].Float), max(bounds[0].Float, bounds[1].Float)), nil
}

func rangeIn(dtype tensor.DType, low, high float64) *tensor.Range {
	limits := dtype.Limits()
	if math.IsInf(high-low, 0) {
		return nil
	}
	low, high = max(low, limits.Min.Float), min(high, limits.Max.Float)
	if dtype.IsFloat() && low <= high {
		return &tensor.Range{Min: tensor.Real(low), Max: tensor.Real(high)}
	}
	const exact = 1 << 53
	if low, high = max(math.Ceil(low), -exact), min(math.Floor(high), exact); low <= high {
		return &tensor.Range{Min: tensor.Integer(int64(low)), Max: tensor.Integer(int64(high))}
	}
	return nil
}

// setTolerance reads a relative tolerance and the share of elements that may exceed it.
func setTolerance(spec *model.TensorSpec, pair, absolute any) error {
	if len(listed(pair)) == 0 || slices.Contains(flattened(pair), nil) {
		return nil
	}
	numbers, err := asList(append(flattened(pair), int64(0))[:2], asFloat)
	if err != nil {
		return err
	}
	spec.Tolerance, spec.Outliers = &tensor.Tolerance{Relative: numbers[0]}, numbers[1]
	if absolute != nil {
		if spec.Tolerance.Absolute, err = asFloat(absolute); err != nil {
			return fmt.Errorf("its absolute_precision: %w", err)
		}
	}
	for _, figure := range append(numbers, spec.Tolerance.Absolute) {
		if figure < 0 || math.IsInf(figure, 0) || math.IsNaN(figure) {
			return fmt.Errorf("%v cannot be a tolerance", figure)
		}
	}
	return nil
}

// setAttributes reads a dict, in which a key may also name an input and give its values. Other keys
// are for the vendor's test tool.
func setAttributes(def model.Definition, call model.Call, cell any) error {
	given, ok := cell.(map[string]any)
	if !ok && len(listed(cell)) > 0 {
		return errors.New("it is not a dict")
	}
	find := func(name string) any {
		// The vendor's tools add this to a name that Python reserves.
		if value, ok := given[name+"_in__"]; ok {
			return value
		}
		return given[name]
	}
	for _, attribute := range def.Attributes {
		if value := find(attribute.Name); value != nil {
			var err error
			if call.Attributes[attribute.Name], err = asAttribute(value, attribute.Default); err != nil {
				return fmt.Errorf("%s: %w", attribute.Name, err)
			}
		}
	}
	for _, input := range call.Inputs {
		if value := find(input.Name); value != nil && len(input.Tensors) == 1 {
			if err := setValues(&input.Tensors[0], value); err != nil {
				return fmt.Errorf("%s: %w", input.Name, err)
			}
		}
	}
	return nil
}

// maxValues is the most elements for which a call spells out values.
const maxValues = 1 << 20

func setValues(spec *model.TensorSpec, value any) error {
	values, err := asValues(value, spec.DType)
	switch elements := count(spec.Shape); {
	case err != nil:
		return err
	case len(values) == elements:
	case len(values) == 1 && elements > maxValues:
		spec.Range = &tensor.Range{Min: values[0], Max: values[0]}
		return nil
	case len(values) == 1:
		values = slices.Repeat(values, elements)
	case len(spec.Shape) <= 1:
		reshape(spec, []int{len(values)})
	default:
		return fmt.Errorf("it has %d values for shape %s", len(values), literal(spec.Shape))
	}
	spec.Values = values
	return nil
}
