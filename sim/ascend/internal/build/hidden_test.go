package build

import (
	"testing"

	"github.com/owners/owners/sim/internal/cxx"
)

func TestAParameterThatAMemberHidesIsNoMistake(t *testing.T) {
	for member, want := range map[string]bool{"using U = int;": true, "using V = int;": false} {
		sources := sourceLines{"k.h": {"struct Copy { " + member + " template <typename U> void Out(U); };", "template <typename U>", "void Copy::Out(U) {}"}}
		failure := cxx.Diagnostic{Message: "no declaration matches 'void Copy::Out(int)'", Places: []cxx.Place{{File: "k.h", Line: 3}}}
		if _, _, isGap := lacking(failure, sources); isGap != want {
			t.Errorf("with %q: got %v", member, isGap)
		}
	}
}

func TestARelativePathInAngleBracketsIsNoMistake(t *testing.T) {
	for code, want := range map[string]bool{"#define OTHER(name) <../other/name>": true, `#include "../other/a.h"`: false} {
		failure := cxx.Parse("k.h:1:10: fatal error: ../other/a.h: No such file or directory")[0]
		if _, _, isGap := lacking(failure, sourceLines{"k.h": {code}}); isGap != want {
			t.Errorf("with %q: got %v", code, isGap)
		}
	}
}
