package toolchain_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/must"
)

// fakeTools installs a compiler and a Python that answer as the real ones do, with one file changed.
func fakeTools(t *testing.T, changed string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"c++": `#!/bin/sh
case $1 in
  -print-*) echo "${0%/*}/${1#*=}" ;;
  -E) printf '#include <...> search starts here:\n %s\nEnd of search list.\n' "${0%/*}/include" >&2 ;;
  *) echo 12.2 ;;
esac
`,
		"python": "#!/bin/sh\nprintf '%s\\n' $0 /usr /usr 2.0 ${0%/*}/site\n", "site/numpy-2.0.dist-info/RECORD": "",
		"cc1plus": "", "ld": "", "libm.so.6": "", "include/gtest/gtest.h": "", "unrelated": "",
	} {
		if name == changed {
			text += "# patched\n"
		}
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CXX", filepath.Join(dir, "c++"))
	t.Setenv("OWNERS_CLANG", filepath.Join(dir, "absent"))
	t.Setenv("OWNERS_PYTHON", filepath.Join(dir, "python"))
	return must.Get(new(toolchain.Tools).Fingerprint(t.Context()))
}

func TestTheFingerprintCoversContentsAndNotPlaces(t *testing.T) {
	original := fakeTools(t, "")
	for changed, matters := range map[string]bool{
		"unrelated": false, "c++": true, "cc1plus": true, "ld": true, "libm.so.6": true, "include/gtest/gtest.h": true,
		"python": true, "site/numpy-2.0.dist-info/RECORD": true,
	} {
		if differs := fakeTools(t, changed) != original; differs != matters {
			t.Errorf("with another %s, the fingerprint differs: %t", changed, differs)
		}
	}
}
