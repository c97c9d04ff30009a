package llvmir

import (
	"strings"
	"testing"
)

// A variable that stays in memory gives the same results, only slower, so no other test would notice.
func TestOnlyScalarsWhoseAddressIsUnusedBecomeRegisters(t *testing.T) {
	edited, _ := Rewrite(`define void @f(ptr %0) {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca [4 x i32], align 4
  store i32 1, ptr %2, align 4, !dbg !7
  store ptr %4, ptr %3, align 8
  %7 = load i32, ptr %2, align 4
  %8 = load float, ptr %5, align 4
  ret void
}`)
	for variable, wantRegister := range map[string]bool{"%2": true, "%3": true, "%4": false, "%5": false, "%6": false} {
		inRegister := strings.Contains(edited, ".reg .b64 "+register(variable))
		if bounded := strings.Contains(edited, variable+` = call ptr asm "owners.object`); inRegister != wantRegister || bounded == wantRegister {
			t.Errorf("%s: in a register: %t, bounded: %t\n%s", variable, inRegister, bounded, edited)
		}
	}
}

func TestTypedPointersAreLeftAlone(t *testing.T) {
	const module = "define void @f() {\n  %1 = alloca i32, align 4\n  store i32 1, i32* %1, align 4\n  ret void\n}"
	if edited, _ := Rewrite(module); !HasTypedPointers(module) || !strings.HasPrefix(edited, module) {
		t.Errorf("the module becomes:\n%s", edited)
	}
}
