package dialect

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestRewrites(t *testing.T) {
	t.Parallel()
	const (
		open  = "::owners::program::Launcher([&](auto&... owners_arguments) { "
		call  = "(owners_arguments...); }, ::owners::Site::Here(), "
		loops = "::owners::reg::LoopCounters(::owners::Site::Here()"
	)
	array := func(name string) string {
		return " [[maybe_unused]] auto& " + name + " = ::owners::program::Array<owners_type_of_" + name + `>([] {}, "__ubuf__ ` + name + `");`
	}
	for source, want := range map[string]string{
		"k<<<2, 0, s>>>(x);":                                                                                   open + "k" + call + "2, 0, s)(x);",
		"else ::a::k<V<T>, (1 > 0)>\n<<<n>>>()":                                                                "else " + open + "::a::k<V<T>, (1 > 0)>\n" + call + "n)()",
		"k<A<B<C>>><<<f(a >> 1)>>>()":                                                                          open + "k<A<B<C>>>" + call + "f(a >> 1))()",
		"__ubuf__ float a[N][2],\n b[f(1, 2)];":                                                                "typedef float owners_type_of_a[N][2],\n owners_type_of_b[f(1, 2)];" + array("a") + array("b"),
		"static alignas(32) __ubuf__ half h[2];":                                                               "  typedef half owners_type_of_h[2];" + array("h"),
		"__ubuf__ alignas(32) half h[2];":                                                                      "typedef  half owners_type_of_h[2];" + array("h"),
		"typedef int v __attribute__((ext_vector_type(4)));":                                                   "typedef ::owners::narrow::Packed<int, 4> v ;",
		"__global__ __mix__(1,\n2) void k(int a) { f(); }":                                                     "__global__ __mix__(1,\n2) void k(int a) { OWNERS_MIX(1, 2); f(); }",
		`extern "C" __global__ void pow(int a); extern "C" __global__ void power(int a);`:                      ` __global__ void pow(int a); extern "C" __global__ void power(int a);`,
		"constexpr static A::BConfig c = {1,\n2};":                                                             "constexpr static A::BConfig c = (static_cast<void>([] {}), A::BConfig{1,\n2});",
		"reinterpret_cast<__ssbuf__ int*>(0), (__ssbuf__ int*)8":                                               "reinterpret_cast<__ssbuf__ int*>(::owners::program::ScalarBuffer((0))), (__ssbuf__ int*)(::owners::program::ScalarBuffer(8))",
		"extern __ubuf__ unsigned int d[];":                                                                    " typedef unsigned int owners_type_of_d[];" + array("d"),
		"for (int i = 0; ; ) { for (int k{}; ; ) x; for (int j = 0; ; ) asc_update_addr_reg_b8(1); }":          "for (int i = 0; ; ) { for (int k{}; ; ) x; for (int j = 0; ; ) asc_update_addr_reg_b8(" + loops + ", i, j), 1); }",
		"#define BOTH __forceinline__[host, aicore]\nint x = y[aicore];":                                       "#define BOTH __forceinline__      \nint x = y[aicore];",
		"KERNEL_TASK_TYPE_DEFAULT(MIX);\nvoid f() {}\n__global__ void k() {\nKERNEL_TASK_TYPE_DEFAULT(ONE); }": ";\nvoid f() {}\n__global__ void k() { KERNEL_TASK_TYPE_DEFAULT(MIX)\nKERNEL_TASK_TYPE_DEFAULT(ONE); }",
		"static constexpr Sizes<N> s; static constexpr int n = m; static constexpr int f();":                   "static constexpr Sizes<N> s{}; static constexpr int n = m; static constexpr int f();",
		"for (auto v : w) asc_update_addr_reg_b8(1);":                                                          "for (auto v : w) asc_update_addr_reg_b8(" + loops + "), 1);",
	} {
		if got := apply(source, editsFor(source)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestMembersOutsideTheirClass(t *testing.T) {
	t.Parallel()
	const (
		hiding  = "struct S {\n  using U = int;\n  template <typename U>\n  void f(U);\n};\n"
		other   = "template <typename U>\nvoid Other::g(U) {}\n"
		renames = "template <class T, int N> using A = S<T, N>;\n"
	)
	const constant = "struct S {\n  constexpr static Config C = 1;\n  template <class T, const Config &C> void f(M<T, C>);\n};\n"
	for source, want := range map[string]string{
		constant + "template <class T, const Config &C> void S::f(M<T, C>) {}":          constant + "template <class T, const Config &owners_C> void S::f(M<T, owners_C>) {}",
		hiding + "template <typename U>\nvoid S::f(U u) { U v; S::U w; }\n" + other:     hiding + "template <typename owners_U>\nvoid S::f(owners_U u) { owners_U v; S::U w; }\n" + other,
		renames + "template <class T, int N> void A<T, N>::f() { A<T, 1>::g(); }":       renames + "template <class T, int N> void S<T, N>::f() { A<T, 1>::g(); }",
		hiding + "#define BODY \\\n U v;\ntemplate <typename U>\nvoid S::f(U) { BODY }": "",
		"template <class T, class V> using A = S<V, T>; void A<int, char>::f() {}":      "",
	} {
		if got := apply(source, editsFor(source)); got != cmp.Or(want, source) {
			t.Errorf("%s\nbecame %s", source, got)
		}
	}
}

func TestLeavesCppAlone(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"// k<<<1>>>();\n/* __ubuf__ float a[1]; */",
		`puts("\" k<<<1>>>()"); puts(R"x(" k<<<1>>>() )" )x");`,
		"friend S& operator<<<T>(S&, V<W<X<T>>>);",
		"void f(__ubuf__ float a[8]); void g(__ubuf__ float a[8], int n) { h(); }",
		"__ubuf__ float* pointers[2]; __ubuf__ float& first = a[0];",
		"void f(__ssbuf__ int*); void g(__ssbuf__ int* p, __ssbuf__ int*) { h(); }",
		"k<<<1", "<<<>>>", "__ubuf__ float a[", "__ubuf__ alignas(", "for (asc_update_addr_reg",
	} {
		if got := apply(source, editsFor(source)); got != source {
			t.Errorf("%s\nbecame %s", source, got)
		}
	}
}

func TestARepeatedTemplateIsKeptOnceAtFileScope(t *testing.T) {
	t.Parallel()
	const template = "template <int n>\nstruct S {\n  int a[n];\n};"
	files := map[string]*file{
		"first": {source: "\n" + template + "\n"}, "second": {source: template},
		"nested": {source: "namespace n {\n" + template + "\n}"}, "different": {source: strings.Replace(template, "int a", "char a", 1)},
	}
	guardRepeatedTemplates(files)
	guarded := regexp.MustCompile(`#ifndef (\w+)\n#define \w+\n#line (\d+)\n(?s:.*)\n#endif\n#line (\d+)\n`)
	first := guarded.FindStringSubmatch(apply(files["first"].source, files["first"].edits))
	second := guarded.FindStringSubmatch(apply(files["second"].source, files["second"].edits))
	if first == nil || second == nil || first[1] != second[1] || first[2] != "2" || first[3] != "5" {
		t.Errorf("the copies became %q and %q", first, second)
	}
	if len(files["nested"].edits)+len(files["different"].edits) != 0 {
		t.Error("a template that is no copy at file scope was guarded")
	}
}

func TestTranslateFollowsIncludes(t *testing.T) {
	t.Parallel()
	root, scratch := t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		"main.asc": "#include \"plain.h\"\n#include \"outer.h\"\n#include \"vendor.h\"\n",
		"other.cc": "#include \"plain.h\"\n",
		"plain.h":  "int f();\n",
		"outer.h":  "#include \"inner.h\"\n",
		"inner.h":  "#include \"outer.h\"\nk<<<1>>>();\n",
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	in := func(name string) string { return filepath.Join(root, name) }
	compiled, err := Translate([]string{in("main.asc"), in("other.cc")}, nil, scratch)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(compiled[0], scratch) || compiled[1] != in("other.cc") {
		t.Fatalf("compiled %q, want a copy of the first and the second as it is", compiled)
	}
	outer := filepath.Join(filepath.Dir(compiled[0]), "outer.h")
	want := "#line 1 \"" + in("main.asc") + "\"\n#include \"" + in("plain.h") + "\"\n#include \"" + outer + "\"\n#include \"vendor.h\"\n"
	if got, _ := os.ReadFile(compiled[0]); string(got) != want {
		t.Errorf("the copy reads\n%s\nwant\n%s", got, want)
	}
	if got, _ := os.ReadFile(filepath.Join(filepath.Dir(outer), "inner.h")); !strings.Contains(string(got), "Launcher") {
		t.Errorf("the innermost header was not translated:\n%s", got)
	}
}

func FuzzLinesKeepTheirNumbers(f *testing.F) {
	f.Add("for (int i = 0;;) {\nalignas(\n8) __ubuf__ T a[1],\nb[2]; k<(1)>\n<<<1>>>(); asc_update_addr_reg_b8(\n1); }")
	f.Fuzz(func(t *testing.T, source string) {
		if got := apply(source, editsFor(source)); strings.Count(got, "\n") != strings.Count(source, "\n") {
			t.Errorf("%q became %q", source, got)
		}
	})
}
