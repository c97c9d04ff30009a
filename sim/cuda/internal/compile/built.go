package compile

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// preprocess returns the lines that the preprocessor passes on for a unit that has compiled.
func (b *Builder) preprocess(ctx context.Context, args ...string) (model.Coverage, error) {
	built, err := coverage.Preprocess(ctx, b.clang, b.job.Root, b.job.Scratch, args...)
	if _, failed := errors.AsType[*cxx.CompileError](err); failed {
		return nil, nil // Its text is beyond a limit, so its lines count as not run.
	}
	return built, err
}

// compileSide compiles one side of the .cu file at path into output, and returns the lines that it was built from.
func (b *Builder) compileSide(ctx context.Context, unit, path, output string, side []string, rest ...string) (model.Coverage, error) {
	list := output + ".headers"
	rest = append(rest, "-Xclang", "-header-include-file", "-Xclang", list, "-o", output, path)
	if err := b.runCUDA(ctx, unit, side, rest...); err != nil {
		return nil, err
	}
	headers, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	files := []string{path}
	for line := range strings.Lines(string(headers)) {
		file, _ := strconv.Unquote(`"` + strings.TrimSuffix(line, "\n") + `"`) // A name that cannot be read counts as not run.
		files = append(files, paths.OnDisk(b.job.Scratch, file))
	}
	if built, ok := b.allLines(files); ok {
		return built, nil
	}
	return b.preprocess(ctx, slices.Concat(b.cudaFlags(), side, b.jobFlags(), b.prelude(), []string{path})...)
}

// allLines spares a run of the preprocessor, which is a quarter of a small kernel's build. It returns
// false if one of the repository's files has a directive that could skip or renumber a line.
func (b *Builder) allLines(files []string) (model.Coverage, bool) {
	built := model.Coverage{}
	for _, file := range files {
		name, inside := cxx.Relative(b.job.Root, file)
		if !inside {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, false
		}
		var lines model.Lines
		for _, token := range cxxtext.Tokenize(source) {
			if !slices.Contains([]string{"", "define", "undef", "include", "pragma"}, token.Directive) {
				return nil, false
			}
			lines.Add(token.Line)
		}
		built[name] = model.FileCoverage{Built: lines}
	}
	return built, true
}
