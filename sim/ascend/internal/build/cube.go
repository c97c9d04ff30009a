package build

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/build/cubeobject"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// KernelType is the vendor's name for the cores that a kernel runs on, such as MIX_AIC_1_2. It is empty for a kernel
// that declares its type in its source, or not at all.
type KernelType string

// kernelTypes is in the order of KernelMetaType.
var kernelTypes = []KernelType{
	"AIV_ONLY", "AIC_ONLY", "MIX_AIV_1_0", "MIX_AIC_1_0", "MIX_AIC_1_1", "MIX_AIC_1_2",
	"AICORE", "VECTORCORE", "MIX_AICORE", "MIX_VECTOR_CORE", "",
}

// Code returns the KernelMetaType, which is KERNEL_TYPE_MAX for any unknown name.
func (t KernelType) Code() uint8 {
	if code := slices.Index(kernelTypes, t); code >= 0 {
		return uint8(code)
	}
	return KernelType("").Code()
}

const cubeSuffix = ".cube.o"

// cubeCode finds the sources that may hold work for a cube core. It reads text, since the build for vector cores
// leaves that work out.
var cubeCode = regexp.MustCompile(`\b(?:Mmad|Fixpipe\W|LoadData|Matmul(?:Impl|Client)?\s*<|REGIST_(?:MATMUL|CUBE)_OBJ|__DAV_\w*CUBE__)`)

// needsCubeBuild looks at a unit that has been compiled for vector cores.
func (b *Builder) needsCubeBuild(unit Unit, object string) (bool, error) {
	if unit.KernelType != "" {
		return strings.Contains(string(unit.KernelType), "AIC_"), nil
	}
	// The declaration of a kernel's type calls one of these.
	data, err := os.ReadFile(object)
	if err != nil {
		return false, err
	}
	if cube := cubeobject.Names(data, "owners_declare_cube_kernel"); cube || cubeobject.Names(data, "owners_declare_vector_kernel") {
		return cube, nil
	}
	built, _ := b.built.Load(object)
	for name := range built.(model.Coverage) {
		text, _ := os.ReadFile(filepath.Join(b.job.Root, name)) // A #line may name a file that does not exist.
		if cubeCode.Match(text) {
			return true, nil
		}
	}
	return false, nil
}

// compileForCube compiles the units again as the vendor's compiler does for cube cores, if any of them needs that. The
// objects can be linked beside those for vector cores.
func (b *Builder) compileForCube(ctx context.Context, units []Unit, vectorObjects []string) (objects []string, err error) {
	needed := false
	for i := 0; i < len(units) && !needed; i++ {
		if needed, err = b.needsCubeBuild(units[i], vectorObjects[i]); err != nil {
			return nil, err
		}
	}
	if !needed {
		return nil, nil
	}
	var macros []string
	for name := range b.Chip.Defines() {
		macros = append(macros, "-U"+name)
	}
	macros = append(macros, cxx.Preprocessor(b.Chip.CubeDefines(), nil)...)
	for i, unit := range units {
		unit.Flags = slices.Concat(macros, withoutPrecompiledHeaders(unit.Flags))
		objects = append(objects, vectorObjects[i]+cubeSuffix)
		if err := b.compile(ctx, unit, objects[i]); err != nil {
			return nil, err
		}
	}
	if separated, err := cubeobject.Separate(objects); err != nil || separated {
		return objects, err
	}
	const missing = "cube cores"
	refused := finding.Unsupported.At(b.job.Manifest.Path, 0, "cube cores are simulated only where the compiler makes 64-bit ELF objects, as on Linux")
	refused.Subject = missing
	return nil, &backend.RefusalError{Findings: []finding.Finding{refused}, Missing: []string{missing}}
}

// cubeEnv returns the variables by which the runtime finds the build for cube cores, if the executable has one.
func cubeEnv(executable string, objects []string) (env []string, err error) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(path string) bool { return !strings.HasSuffix(path, cubeSuffix) })
	if len(objects) == 0 {
		return nil, nil
	}
	for _, object := range objects {
		if uses, err := cubeobject.UsesCubeUnit(object); err != nil {
			return nil, err
		} else if uses {
			env = []string{"OWNERS_USES_CUBE=1"}
		}
	}
	pairs, err := cubeobject.Pairs(executable)
	if err != nil {
		return nil, err
	}
	table := executable + ".pairs"
	return append(env, "OWNERS_CUBE_PAIRS="+table), os.WriteFile(table, pairs, 0o600)
}

// withoutPrecompiledHeaders hides forced includes from clang's driver, which would take a header that was precompiled
// for vector cores.
func withoutPrecompiledHeaders(flags []string) (plain []string) {
	for i, flag := range flags {
		if flag == "-include" || i > 0 && flags[i-1] == "-include" {
			plain = append(plain, "-Xpreprocessor")
		}
		plain = append(plain, flag)
	}
	return plain
}
