package headers_test

import (
	"testing"

	"github.com/owners/owners/sim/ascend/internal/simtest"
)

func TestMatmul(t *testing.T) {
	t.Parallel()
	for _, arch := range []string{"ascend910b", "ascend950"} {
		for _, fixture := range []string{"cube", "client"} {
			t.Run(arch+"/"+fixture, func(t *testing.T) {
				t.Parallel()
				simtest.Scenarios(t, arch, "testdata/matmul_"+fixture+".cpp")
			})
		}
	}
}
