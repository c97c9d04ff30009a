package unittest

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/unittest/twin"
	"github.com/owners/owners/sim/internal/cxx"
)

var rootVariable = regexp.MustCompile(`getenv\("(\w+_ROOT)"\)`)

// rootVariables names the environment variables from which helpers and tests take the repository's root.
func rootVariables(files []cxxfile.File) []string {
	var names []string
	for _, file := range files {
		for _, match := range rootVariable.FindAllStringSubmatch(file.Text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// helperObject compiles one of the repository's helpers. Every operator links the same few, so the
// object is cached by the preprocessed text.
func (t *tests) helperObject(ctx context.Context, helper string) (string, error) {
	b, root := t.builder, t.job.Root
	flags := slices.Concat(b.Flags, twin.Defines, []string{"-g0", "-fmacro-prefix-map=" + root + "=.", filepath.Join(root, helper)},
		cxx.Preprocessor(nil, slices.Concat(t.job.IncludeDirs, []string{t.harness.includeDir(), b.IncludeDir})))
	preprocessed := filepath.Join(t.job.Scratch, path.Base(helper)+".ii")
	if err := cxx.Run(ctx, b.Compiler, t.job.Scratch, append(flags, "-E", "-P", "-o", preprocessed)...); err != nil {
		return "", err
	}
	text, err := os.ReadFile(preprocessed)
	if err != nil {
		return "", err
	}
	key := cache.NewKey(append([]string{"unit-test helper", b.Compiler.Path, b.Compiler.Version, string(text)}, b.Flags...)...)
	dir, err := t.job.Cache.Folder(ctx, key, func(dir string) error {
		return cxx.Run(ctx, b.Compiler, dir, append(flags, "-c", "-o", "helper.o")...)
	})
	return filepath.Join(dir, "helper.o"), err
}
