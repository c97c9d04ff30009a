package golden

import (
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// Output is what the golden expects of one tensor.
type Output struct {
	tensor.Tensor
	// File is the golden's, relative to the repository root.
	File string
	// Judged is false if the golden gave None, or the table lets every element be wrong.
	Judged    bool
	Tolerance tensor.Tolerance
	// Outliers is the share of the elements that may exceed the tolerance, though not by much.
	Outliers float64
}

// outlierFactor is how many tolerances an outlier may be off. Rounding explains a few, but not a wrong tail.
const outlierFactor = 32

// Compare returns nil if the kernel's output agrees with the golden.
func (o Output) Compare(got tensor.Tensor) *tensor.Difference {
	if !o.Judged {
		return nil
	}
	difference := tensor.Compare(got, o.Tensor, o.Tolerance)
	if difference == nil || float64(difference.Differing) > o.Outliers*float64(difference.Total) {
		return difference
	}
	limit := o.Tolerance
	limit.Relative, limit.Absolute = min(outlierFactor*limit.Relative, 1), outlierFactor*limit.Absolute
	if !o.DType.IsFloat() {
		limit = tensor.Tolerance{Absolute: o.Tolerance.Absolute + 1}
	}
	return tensor.Compare(got, o.Tensor, limit)
}

// standard is an entry of a test class's `tolerance`.
type standard struct {
	Name                        string
	Rtol, Atol, Ptol, Threshold float64
}

// published is CANN's precision standard for open-source operators, under which 99% of the elements must agree.
var published = map[tensor.DType]tensor.Tolerance{
	tensor.Float16:    {Relative: 0x1p-9, Absolute: 0x1p-9},
	tensor.BFloat16:   {Relative: 0x1p-6, Absolute: 0x1p-6},
	tensor.Float32:    {Relative: 0x1p-10, Absolute: 0x1p-16},
	tensor.Float8E4M3: {Relative: 0x1p-2, Absolute: 0x1p-4},
	tensor.Float8E5M2: {Relative: 0x1p-1, Absolute: 0x1p-3},
	// The standard has neither of these. Each takes the figures of the nearest type.
	tensor.Float64:  {Relative: 0x1p-10, Absolute: 0x1p-16},
	tensor.HiFloat8: {Relative: 0x1p-1, Absolute: 0x1p-3},
}

// newOutput starts from the published standard, which the table and the test class can widen. Their
// own figures are mostly for other methods of comparison, and have no room for results near zero.
func newOutput(want tensor.Tensor, spec model.TensorSpec, declared standard) Output {
	o := Output{Tensor: want, Judged: want.Data != nil && spec.Outliers < 1}
	name := strings.ToLower(declared.Name)
	if strings.HasPrefix(name, "bin") {
		return o
	}
	o.Outliers = max(spec.Outliers, declared.Ptol)
	tolerance, isRounded := published[spec.DType.Part()]
	if !isRounded {
		if strings.Contains(name, "quant") {
			o.Tolerance.Absolute = 1
		}
		return o
	}
	var table tensor.Tolerance
	if spec.Tolerance != nil {
		table = *spec.Tolerance
	}
	o.Outliers = max(o.Outliers, 0.01)
	// The golden adds in another order, which shows in a sum that cancels.
	o.Tolerance.ScaleRelative = tensor.DefaultTolerance(spec.DType).ScaleRelative
	// A threshold bounds the mean relative error, and ten times it bounds the greatest.
	o.Tolerance.Relative = max(tolerance.Relative, table.Relative, declared.Rtol, 10*declared.Threshold)
	o.Tolerance.Absolute = max(tolerance.Absolute, table.Absolute, declared.Atol)
	return o
}
