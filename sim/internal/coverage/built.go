package coverage

import (
	"bytes"
	"context"
	"os"
	"regexp"
	"slices"
	"strconv"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/cxx"
)

// PreprocessFlags make a compiler write the text that [Built] reads. They keep the #define and #include
// lines, which may be all that a branch of an #if holds.
var PreprocessFlags = []string{"-E", "-dD", "-dI"}

// Preprocess returns the Built lines of one translation unit. Args are those that compile it, without -c
// and -o. Its errors are those of [cxx.Run].
func Preprocess(ctx context.Context, compiler toolchain.Compiler, root, scratch string, args ...string) (model.Coverage, error) {
	output, err := os.CreateTemp(scratch, "preprocessed")
	if err != nil {
		return nil, err
	}
	defer os.Remove(output.Name())
	if err := output.Close(); err != nil {
		return nil, err
	}
	if err := cxx.Run(ctx, compiler, scratch, slices.Concat(args, PreprocessFlags, []string{"-o", output.Name()})...); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(output.Name())
	return Built(text, root), err
}

var lineMarker = regexp.MustCompile(`^# (\d+) (".*")`)

// Built returns the lines of the files under root that show in a preprocessor's output.
func Built(preprocessed []byte, root string) model.Coverage {
	built, names := model.Coverage{}, newNamer(root)
	name, number := "", 0
	for line := range bytes.Lines(preprocessed) {
		if bytes.HasPrefix(line, []byte("# ")) {
			if marker := lineMarker.FindSubmatch(line); marker != nil {
				// A marker that cannot be read leaves its lines out, so they count as not run.
				number, _ = strconv.Atoi(string(marker[1]))
				path, _ := strconv.Unquote(string(marker[2]))
				name = names.of(path)
				continue
			}
		}
		if name != "" && len(bytes.TrimSpace(line)) > 0 {
			file := built[name]
			file.Built.Add(number)
			built[name] = file
		}
		number++
	}
	return built
}
