package build

import "testing"

func TestWhichSourcesNeedABuildForCubeCores(t *testing.T) {
	for code, want := range map[string]bool{
		"matmul::MatmulImpl<A, B, C> mm;": true, "Matmul<\n  A, B, C> mm;": true, "REGIST_CUBE_OBJ(&pipe, space, mm, &t);": true,
		"MmadMx(c, a, b, p);": true, "#ifdef __DAV_C310_CUBE__": true, "if ASCEND_IS_AIC return;": false, "MatmulTiling tiling;": false,
	} {
		if got := cubeCode.MatchString(code); got != want {
			t.Errorf("%q: got %t", code, got)
		}
	}
}
