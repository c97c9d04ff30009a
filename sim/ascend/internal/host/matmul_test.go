package host

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/testkit/must"
)

// cubeTiling is the vendor's TCubeTiling, after GetTiling's own result.
type cubeTiling struct {
	Status                                               int64
	Cores, M, N, Ka, Kb, SingleM, SingleN, SingleK       int32
	BaseM, BaseN, BaseK, DepthA, DepthB, StepM, StepN    int32
	Bias                                                 int32
	_                                                    [10]int32
	StepKa, StepKb, _, _, CopiesL0A, CopiesL0B, CopiesL0 int32
	_                                                    [17]int32
}

// The conditions are those of the vendor's page on TCubeTiling, with the sizes of the 910B.
func TestMatmulTilingMeetsTheDocumentedConstraints(t *testing.T) {
	requests := []struct {
		m, n, k, cores, bits int32
		dtype, settings      string
		refused              bool
		also                 func(c cubeTiling) bool
	}{
		{m: 1, n: 1, k: 1, cores: 24, bits: 16, dtype: "FLOAT16"},
		{m: 1000, n: 2047, k: 777, cores: 24, bits: 16, dtype: "BF16", also: func(c cubeTiling) bool { return c.Cores > 20 }},
		{m: 4096, n: 48, k: 8192, cores: 7, bits: 32, dtype: "FLOAT", settings: "SetBias(true)", also: func(c cubeTiling) bool { return c.Bias == 1 }},
		{m: 33, n: 5000, k: 100, cores: 48, bits: 8, dtype: "INT8"},
		{m: 512, n: 512, k: 512, cores: 2, bits: 4, dtype: "INT4", settings: "SetFixSplit(256, 128)", also: func(c cubeTiling) bool { return c.BaseM == 256 && c.BaseN == 128 }},
		{m: 16, n: 16, k: 1000, cores: 8, bits: 16, dtype: "FLOAT16", settings: "EnableMultiCoreSplitK(true)", also: func(c cubeTiling) bool { return c.Cores == 8 }},
		{m: 512, n: 512, k: 512, cores: 4, bits: 16, dtype: "FLOAT16", settings: "SetSingleShape(128, 512)", also: func(c cubeTiling) bool { return c.SingleM == 128 }},
		{m: 512, n: 512, k: 512, cores: 1, bits: 16, dtype: "FLOAT16", settings: "SetBufferSpace(32768, 16384)", also: func(c cubeTiling) bool {
			return c.BaseM*c.BaseN*4 <= 16384 && (c.DepthA*c.BaseM+c.DepthB*c.BaseN)*c.BaseK*2 <= 32768
		}},
		{m: 512, n: 512, k: 128, cores: 2, bits: 16, dtype: "FLOAT16", also: func(c cubeTiling) bool { return c.SingleN == 512 }},
		{m: 640, n: 1024, k: 512, cores: 48, bits: 16, dtype: "FLOAT16", also: func(c cubeTiling) bool {
			return c.Cores%2 == 0 && c.M%c.SingleM+c.N%c.SingleN+c.SingleM%c.BaseM+c.SingleN%c.BaseN == 0
		}},
		{m: 512, n: 512, k: 512, cores: 4, bits: 8, dtype: "INT8", settings: "SetScaleAType(TPosition::TSCM, CubeFormat::NZ)", also: func(c cubeTiling) bool {
			return c.SingleM == 512
		}},
		{m: 512, n: 512, k: 512, cores: 1, dtype: "FLOAT16", settings: "SetFixSplit(256, 256)", refused: true},
		{m: 0, n: 512, k: 512, cores: 1, dtype: "FLOAT16", refused: true},
	}
	code := "using namespace matmul_tiling;\n"
	for _, r := range requests {
		operand := "(TPosition::GM, CubeFormat::ND, DataType::DT_" + r.dtype + ");"
		code += fmt.Sprintf(`{ MultiCoreMatmulTiling api(platform_ascendc::PlatformAscendC(context->GetPlatformInfo()));
			api.SetAType%s api.SetBType%s api.SetShape(%d, %d, %d); api.SetDim(%d); %s;
			AscendC::tiling::TCubeTiling cube;
			context->GetRawTilingData()->Append(api.GetTiling(cube)); context->GetRawTilingData()->Append(cube); }`,
			operand, operand, r.m, r.n, r.k, r.cores, strings.TrimSuffix("api."+r.settings, "."))
	}
	f := newFolder(t)
	f.edit(t, "math/scale/op_host/arch22/scale_tiling.cpp", "context->SetBlockDim(", "{ context->GetRawTilingData()->SetDataSize(0);"+code+"} context->SetBlockDim(")
	planned := plan(t, f.program(t, "ascend910b"), scaling(tensor.Float32, 8))[0]
	if !strings.Contains(planned.Note, "the simulator's own") {
		t.Errorf("the plan's note is %q", planned.Note)
	}
	data := bytes.NewReader(planned.Launch.Tiling)
	count := func(size, unit int32) int32 { return (size + unit - 1) / unit }
	for i, r := range requests {
		var c cubeTiling
		must.Do(t, binary.Read(data, binary.LittleEndian, &c))
		if r.refused != (c.Status == -1) {
			t.Errorf("request %d gives status %d", i, c.Status)
		}
		if c.Status == -1 {
			continue
		}
		a, b := c.BaseM*c.BaseK*r.bits/8, c.BaseN*c.BaseK*r.bits/8
		for condition, holds := range map[string]bool{
			"the shape":        c.M == r.m && c.N == r.n && c.Ka == r.k && c.Kb == r.k,
			"the cores":        c.Cores <= r.cores && c.Cores == count(r.m, c.SingleM)*count(r.n, c.SingleN)*count(r.k, c.SingleK),
			"a core's share":   c.SingleM <= r.m && c.SingleN <= r.n && c.SingleK <= r.k,
			"whole fractals":   c.BaseM%16 == 0 && c.BaseN%16 == 0 && c.BaseK%max(16, 256/r.bits) == 0,
			"L0":               a*c.CopiesL0A <= 64<<10 && b*c.CopiesL0B <= 64<<10 && c.BaseM*c.BaseN*4*c.CopiesL0 <= 128<<10,
			"L1":               a*c.DepthA+b*c.DepthB <= 512<<10,
			"depths and steps": c.DepthA%(c.StepM*c.StepKa) == 0 && c.DepthB%(c.StepN*c.StepKb) == 0 && c.DepthA <= 2*c.StepM*c.StepKa,
			"the setting":      r.also == nil || r.also(c),
		} {
			if !holds {
				t.Errorf("request %d breaks the condition on %s: %+v", i, condition, c)
			}
		}
	}
}
