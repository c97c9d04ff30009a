package scaffold_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owners/owners/internal/command/scaffold"
	"github.com/owners/owners/internal/model"
)

// describe reads a draft back as a manifest, and writes its call.
func describe(t *testing.T, file, source, entry string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), file)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	draft, err := scaffold.New(path, entry)
	if err != nil {
		return "", err
	}
	m, mistakes := model.ParseManifest("kernel.yaml", []byte(draft.Text), func(string) error { return nil })
	if m == nil {
		t.Fatalf("%v in\n%s", mistakes, draft.Text)
	}
	var args []string
	for _, arg := range m.Function().Cases[0].Samples[0].Launch.Args {
		text := fmt.Sprint(arg.Name, ":", arg.DType, arg.Struct, map[bool]string{true: "*"}[arg.Kind == model.Buffer])
		for _, field := range arg.Fields {
			text += " ." + field.Path
		}
		if arg.Expect != nil {
			text += " out"
		}
		args = append(args, text)
	}
	return fmt.Sprintf("%s %s(%s)", m.Target, m.Function().Entry, strings.Join(args, ", ")), nil
}

func TestADraftFitsTheSignature(t *testing.T) {
	for _, c := range []struct{ file, source, entry, want string }{
		{
			"a.cu", "\ufeff// __global__ void no(int x) {}\r\n__global__ void __launch_bounds__(256, 2) axpy(const float* __restrict__ x, float *y,\r\n double a, unsigned int n) {}", "",
			"cuda axpy(x:float32*, y:float32* out, a:float64, n:uint32)",
		},
		{
			"a b: c.hip", "namespace n::m { struct Size { int rows, columns = 2; float* p; int Area() const { return rows < 1 ? 0 : 1; } long dims[4]; };\n" +
				"__global__ void other(); template <typename T, int kTile = 8> __global__ void sum(T* out, T* in, Size size, long long) {} }\n__global__ void other() {}", "sum",
			"amdgpu n::m::sum<float, 8>(out:float32* out, in:float32*, size:Size .rows .columns .dims[0], argument4:int64)",
		},
		{
			"a.asc", "struct Inner { uint16_t n; }; struct Plan { Inner inner; };\n" +
				`extern "C" __global__ __aicore__ void f(__gm__ half* x, __gm__ uint8_t* y, GM_ADDR usrWorkspace, GM_ADDR tilingGM) { REGISTER_TILING_DEFAULT(Plan); }`, "",
			"ascend f(x:float16*, y:float32* out, usrWorkspace:uint8*, tilingGM:Plan .inner.n)",
		},
		{"a.cu", "__global__ void nothing(void) {}", "", "cuda nothing()"},
	} {
		if got, err := describe(t, c.file, c.source, c.entry); got != c.want {
			t.Errorf("got %q, %v\nwant %q", got, err, c.want)
		}
	}
}

func TestSeveralEntriesAreNamed(t *testing.T) {
	_, err := describe(t, "k.cu", "__global__ void a() {} __global__ void b() {}", "")
	if want := "k.cu defines a, b; name one of them with --entry"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestASourceThatIsCutShortIsNoCrash(t *testing.T) {
	const source = "struct S { int a[2], b; struct { int c; } d; }; template <class T, int N = (1 > 0)> __global__ void k(S s, const T* x) { f(x); }"
	for end := range len(source) {
		if got, err := describe(t, "k.cu", source[:end], ""); err == nil && !strings.HasPrefix(got, "cuda k<") {
			t.Errorf("%q gives %s", source[:end], got)
		}
	}
}
