package tensor

import (
	"math"
	"math/rand/v2"
	"testing"
)

func filled(dtype DType, length int, value func(i int) float64) Tensor {
	return Unwritten("y", dtype, []int{length}).Fill(func(i int) Number { return Real(value(i)) })
}

func passes(got, want Tensor) bool { return Compare(got, want, DefaultTolerance(want.DType)) == nil }

func TestDefaultToleranceSeesErrorsAtAnyScale(t *testing.T) {
	for dtype, scales := range map[DType][]float64{
		Float16: {2e-5, 2e-4, 1, 1e3}, BFloat16: {1e-20, 2e-4, 1, 1e20}, Float32: {1e-30, 1e-7, 1, 1e30}, Float64: {1e-200, 1, 1e200},
	} {
		for _, scale := range scales {
			times := func(factor float64) Tensor {
				return filled(dtype, 4096, func(i int) float64 { return factor * scale * math.Exp(math.Sin(float64(i))) })
			}
			for _, factor := range []float64{0, 0.95, -1} {
				if passes(times(factor), times(1)) {
					t.Errorf("%s values near %g pass when multiplied by %g", dtype, scale, factor)
				}
			}
		}
	}
}

func TestMasksAndUnwrittenElementsHideNothing(t *testing.T) {
	for name, filler := range map[string]float64{"mask": -1e30, "unwritten": Unwritten("", Float32, nil).At(0).Float} {
		with := func(factor float64) Tensor {
			return filled(Float32, 1000, func(i int) float64 {
				if i < 20 {
					return factor * float64(i+1)
				}
				return filler
			})
		}
		if passes(with(1.001), with(1)) {
			t.Errorf("%s: an error of 0.1%% passes", name)
		}
	}
}

// The reference sums in float64. The kernel sums in float32, one term after another, which is the worst usual order.
func TestReorderedReductionsPass(t *testing.T) {
	const rows, columns = 128, 4096
	random := rand.New(rand.NewPCG(1, 2))
	x := make([]float32, rows*columns)
	for i := range x {
		x[i] = 2*random.Float32() - 1
	}
	var exact, rounded [rows]float64
	for row := range rows {
		var sum float32
		for _, term := range x[row*columns:][:columns] {
			sum, exact[row] = sum+term, exact[row]+float64(term)
		}
		rounded[row] = float64(sum)
	}
	for _, dtype := range []DType{Float16, BFloat16, Float32} {
		for name, of := range map[string]func(sums *[rows]float64) Tensor{
			"sum": func(sums *[rows]float64) Tensor { return filled(dtype, rows, func(i int) float64 { return sums[i] }) },
			"large sum": func(sums *[rows]float64) Tensor {
				return filled(dtype, rows, func(i int) float64 { return 256 * sums[i] })
			},
			"mean": func(sums *[rows]float64) Tensor {
				return filled(dtype, rows, func(i int) float64 { return sums[i] / columns })
			},
			"centred": func(sums *[rows]float64) Tensor {
				return filled(dtype, len(x), func(i int) float64 { return float64(x[i]) - sums[i/columns]/columns })
			},
		} {
			if difference := Compare(of(&rounded), of(&exact), DefaultTolerance(dtype)); difference != nil {
				t.Errorf("%s %s: %s", dtype, name, difference.Describe("the exact one"))
			}
		}
	}
}

func TestAnExplicitToleranceIsNotScaled(t *testing.T) {
	if Compare(of(Float16, nil, 0), of(Float16, nil, 2e-4), DefaultTolerance(Float16).WithAbsolute(1e-3)) != nil {
		t.Error("atol 1e-3 refuses an error of 2e-4")
	}
	got, want := of(Float32, []int{4}, 1.1, 100, 101, 102), of(Float32, []int{4}, 1, 100, 101, 102)
	if Compare(got, want, DefaultTolerance(Float32).WithRelative(0.05)) == nil {
		t.Error("rtol 0.05 accepts an error of 10%")
	}
}

func TestAnEightBitFloatMayBeOffByOneStep(t *testing.T) {
	for dtype, step := range map[DType]float64{Float8E4M3: 0.125, Float8E5M2: 0.25} {
		if one := of(dtype, nil, 1); !passes(of(dtype, nil, 1+step), one) || passes(of(dtype, nil, 1+2*step), one) {
			t.Errorf("%s does not allow exactly one step", dtype)
		}
	}
}
