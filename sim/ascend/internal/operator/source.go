package operator

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/internal/backend"
)

var dtypeMacro = regexp.MustCompile(`\bDTYPE_\w+`)

// CompileSource compiles a kernel source of which no definition says how it is built. Its dtypes are
// taken to be float. The outcome has no findings if it compiles.
func CompileSource(ctx context.Context, job backend.Job, file string) (model.Outcome, error) {
	source := filepath.Join(job.Root, file)
	text, err := os.ReadFile(source)
	if err != nil {
		return model.Outcome{}, err
	}
	job.IncludeDirs, job.Defines = cann.WithLibraryFolders(job.IncludeDirs), map[string]string{"TILING_KEY_VAR": "0"}
	for _, macro := range dtypeMacro.FindAll(text, -1) {
		job.Defines[string(macro)] = "float"
	}
	builder, err := build.New(ctx, job)
	if err != nil {
		return model.Outcome{}, err
	}
	translated, err := dialect.Translate([]string{source}, job.IncludeDirs, job.Scratch)
	if err != nil {
		return model.Outcome{}, err
	}
	_, err = builder.Compile(ctx, []build.Unit{{Source: translated[0], Flags: []string{"-include", filepath.Join(builder.IncludeDir, "kernel_operator.h")}}})
	if refusal, ok := errors.AsType[*backend.RefusalError](builder.Explain(err)); ok {
		return refusal.Outcome(), nil
	}
	return model.Outcome{}, err
}
