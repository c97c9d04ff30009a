package unittest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/internal/backend"
)

// anyKey stands for the one build of a kernel that reads its tiling key at run time.
const anyKey = ""

// program is one suite, built. A kernel that tests its tiling key with #if has an executable for
// each key, as on the device, which is made when a test first launches with that key.
type program struct {
	*tests
	suite model.Suite
	dir   string
	// withKernel are the translation units that hold the kernel: its source, or a test that includes it.
	withKernel, withoutKernel []build.Unit
	// objects are made from withoutKernel and the helpers, once the kernel has compiled.
	objects []string

	byKey map[string]build.Executable
	// key is the one that the latest run was built for.
	key string
}

func (t *tests) build(ctx context.Context, suite model.Suite) (*program, error) {
	dir, err := os.MkdirTemp(t.job.Scratch, "suite")
	if err != nil {
		return nil, err
	}
	p := &program{tests: t, suite: suite, dir: dir, byKey: map[string]build.Executable{}}
	if err := p.writeUnits(); err != nil {
		return nil, err
	}
	err = p.choose(ctx, anyKey)
	if build.NeedsTilingKey(err) {
		err = p.choose(ctx, "0")
	}
	// Tests that use only the kernel's headers name no dtypes for its source, which their build leaves out.
	if lacksDTypes(err) && len(p.withoutKernel) == len(suite.Tests) {
		if p.withKernel = nil; p.choose(ctx, anyKey) == nil {
			return p, nil
		}
	}
	return p, err
}

func lacksDTypes(err error) bool {
	refusal, ok := errors.AsType[*backend.RefusalError](err)
	return ok && slices.ContainsFunc(refusal.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.Build && strings.Contains(f.Message, "DTYPE_")
	})
}

// writeUnits gives each unit its own prelude, since a test may define a tiling struct that the
// kernel needs generated.
func (p *program) writeUnits() error {
	for _, test := range p.suite.Tests {
		reached, err := p.compiledFor(test)
		if err != nil {
			return err
		}
		units := &p.withoutKernel
		if p.suite.Kernel == "" || slices.ContainsFunc(reached, func(f cxxfile.File) bool { return path.Base(f.Name) == path.Base(p.suite.Kernel) }) {
			units = &p.withKernel
		}
		if err := p.addUnit(units, test); err != nil {
			return err
		}
	}
	// Beside a test that includes it, the kernel's source would define its functions twice.
	if len(p.withKernel) > 0 {
		return nil
	}
	return p.addUnit(&p.withKernel, p.suite.Kernel)
}

func (p *program) addUnit(units *[]build.Unit, name string) error {
	text, err := p.prelude(name)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(p.dir, "unit")
	if err != nil {
		return err
	}
	translated, err := dialect.Translate([]string{filepath.Join(p.job.Root, name)}, p.job.IncludeDirs, dir)
	if err != nil {
		return err
	}
	prelude := filepath.Join(dir, "prelude.h")
	*units = append(*units, build.Unit{Source: translated[0], Flags: []string{"-include", prelude}})
	return os.WriteFile(prelude, []byte(text), 0o600)
}

// choose makes the executable for a tiling key the one that runs.
func (p *program) choose(ctx context.Context, key string) error {
	if _, built := p.byKey[key]; !built {
		executable, err := p.link(ctx, key)
		if err != nil {
			return p.builder.Explain(err)
		}
		p.byKey[key] = executable
	}
	p.key = key
	return nil
}

// link compiles the kernel first: if it is not simulated, the tests need not be compiled at all.
func (p *program) link(ctx context.Context, key string) (build.Executable, error) {
	var flags []string
	if key != anyKey {
		header := filepath.Join(p.dir, "key"+key+".h")
		if err := os.WriteFile(header, fmt.Appendf(nil, "#undef TILING_KEY_VAR\n#define TILING_KEY_VAR %sULL\n", key), 0o600); err != nil {
			return build.Executable{}, err
		}
		flags = []string{"-include", header}
	}
	kernel, err := p.compile(ctx, p.withKernel, flags)
	if err != nil {
		return build.Executable{}, err
	}
	if p.objects == nil {
		objects, err := p.compile(ctx, p.withoutKernel, nil)
		if err != nil {
			return build.Executable{}, err
		}
		for _, helper := range p.helpers {
			object, err := p.helperObject(ctx, helper)
			if err != nil {
				return build.Executable{}, err
			}
			objects = append(objects, object)
		}
		p.objects = slices.Concat(objects, p.harness.objects())
	}
	return p.builder.Program(ctx, nil, slices.Concat(kernel, p.objects, []string{googleTestLibrary, "-ldl"})...)
}

func (p *program) compile(ctx context.Context, units []build.Unit, flags []string) ([]string, error) {
	units = slices.Clone(units)
	for i := range units {
		units[i].Flags = slices.Concat(p.harness.flags(), flags, units[i].Flags)
	}
	return p.builder.Compile(ctx, units)
}
