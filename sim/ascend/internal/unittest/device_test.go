package unittest

import (
	"strings"
	"testing"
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
  printf("}");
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
	equal(t, "source", want, deviceBranches(sourceFile{text: strings.ReplaceAll(want, "OWNERS_NOT_", "")}))
}

func TestBranchesThatNeedADeviceHeaderAreLeft(t *testing.T) {
	const text = "#ifndef __CCE_KT_TEST__\n#include \"threads.h\"\n#endif\nvoid f() {\n#ifndef __CCE_KT_TEST__\nThreads();\n#endif\n}"
	equal(t, "source", text, deviceBranches(sourceFile{text: text}))
}
