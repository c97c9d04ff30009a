package twin

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

func TestFunctionsTakeTheDevicesBranches(t *testing.T) {
	const want = `namespace n {
#define OPEN(x) void x() { \
    {
#ifdef __CCE_KT_TEST__
extern "C" void entry(int x) {  // {
#else
template <int> void entry(int x) {
#endif
  printf("} /*");
  puts("//"); {
  }
#ifndef OWNERS_NOT___CCE_KT_TEST__
  SyncAll();
#endif
}
struct S {
#ifdef ASCENDC_CPU_DEBUG
  int member;
#endif
  void f() const
  {
#if A && \
    !defined(OWNERS_NOT_ASCENDC_CPU_DEBUG)
#endif
  }
};
#ifndef __CCE_KT_TEST__
#endif
}`
	becomes(t, strings.ReplaceAll(want, "OWNERS_NOT_", ""), want)
}

func TestBranchesThatNeedADeviceHeaderAreLeft(t *testing.T) {
	const text = "#ifndef __CCE_KT_TEST__\n#include \"threads.h\"\n#endif\nvoid f() {\n#ifndef __CCE_KT_TEST__\nThreads();\n#endif\n}"
	becomes(t, text, text)
	const withOtherTerms = "#if CHIP && !defined(__CCE_KT_TEST__)\n#include \"threads.h\"\n#endif\nvoid f() {\n#ifndef __CCE_KT_TEST__\nThreads();\n#endif\n}"
	becomes(t, withOtherTerms, withOtherTerms)
}

func becomes(t *testing.T, text, want string) {
	t.Helper()
	if diff := cmp.Diff(want, deviceBranches(cxxfile.File{Text: text})); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
