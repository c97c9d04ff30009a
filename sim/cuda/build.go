package cuda

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/internal/backend"
)

// The symbols that the build adds to the user's source. The last two end in an argument's index.
const (
	entrySymbol = "__owners_entry"
	sizeSymbol  = "__owners_size"
	fillSymbol  = "__owners_fill"
)

// kernel is a compiled entry.
type kernel struct {
	job    backend.Job
	params []backend.Param
	module *compile.Module
}

func (k *kernel) isPTX() bool { return filepath.Ext(k.job.Manifest.Sources[0]) == ".ptx" }

func (k *kernel) build(ctx context.Context) (err error) {
	m := k.job.Manifest
	switch {
	case len(m.Sources) > 1 && slices.ContainsFunc(m.Sources, func(name string) bool { return filepath.Ext(name) == ".ptx" }):
		return refusal(finding.Unsupported.At(m.Path, 0, "a .ptx file cannot be linked with another source"))
	case filepath.Ext(m.Sources[0]) == ".cl":
		return refusal(finding.Unsupported.At(m.Sources[0], 0, "running OpenCL is not simulated"))
	case k.isPTX():
		k.module, err = compile.ReadPTX(k.job, m.Sources[0])
	default:
		k.module, err = k.compileWithDriver(ctx)
	}
	if err != nil {
		return err
	}
	loaded, err := k.load()
	if err != nil {
		return err
	}
	if loaded.entry == nil {
		return refusal(finding.Build.At(m.Path, 0, fmt.Sprintf("the entry %s is not a kernel that %s defines", m.Function().Entry, m.Sources[0])))
	}
	return loaded.checkSignature()
}

func refusal(found finding.Finding) error {
	return &backend.RefusalError{Findings: []finding.Finding{found}}
}

// compileWithDriver compiles the sources as one unit. What follows them has the compiler find the
// entry and lay out the structs, so that we need to read no C++.
func (k *kernel) compileWithDriver(ctx context.Context) (*compile.Module, error) {
	builder, err := compile.New(ctx, k.job)
	if err != nil {
		return nil, err
	}
	var driver strings.Builder
	for _, source := range k.job.Manifest.Sources {
		fmt.Fprintf(&driver, "#include \"%s\"\n", filepath.ToSlash(builder.Path(source)))
	}
	fmt.Fprintf(&driver, "#include <owners/entry.h>\nextern \"C\" {\n__device__ auto %s = owners::Describe(&%s);\n", entrySymbol, k.job.Manifest.Function().Entry)
	for i, param := range k.params {
		if param.Kind != backend.Struct {
			continue
		}
		fmt.Fprintf(&driver, "__device__ size_t %s%d = sizeof(%s);\n", sizeSymbol, i, param.Struct)
		fmt.Fprintf(&driver, "__global__ void %s%d(%s* __made, const owners::Number* __values) {\n", fillSymbol, i, param.Struct)
		for j, field := range param.Fields {
			fmt.Fprintf(&driver, "__made->%[1]s = owners::Convert<std::decay_t<decltype(__made->%[1]s)>>(__values[%[2]d]);\n", field, j)
		}
		driver.WriteString("}\n")
	}
	driver.WriteString("}\n")
	path := filepath.Join(k.job.Scratch, "driver.cu")
	if err := os.WriteFile(path, []byte(driver.String()), 0o600); err != nil {
		return nil, err
	}
	return builder.Device(ctx, 0, k.job.Manifest.Path, path)
}

// instance is the kernel on a fresh device.
type instance struct {
	*kernel
	program *program.Program
	entry   *program.Function
}

func (k *kernel) load() (*instance, error) {
	loaded, err := program.New(k.module.Source, memory.NewDevice(k.job.Limits.Memory))
	if err != nil {
		return nil, err
	}
	in := &instance{kernel: k, program: loaded}
	if !k.isPTX() {
		if f := loaded.FunctionAt(in.number(entrySymbol)); f != nil && f.Entry {
			in.entry = f
		}
		return in, nil
	}
	name := k.job.Manifest.Function().Entry
	if i := slices.IndexFunc(k.module.Functions, func(f *ptx.Function) bool { return f.Entry && program.SourceName(f.Name) == name }); i >= 0 {
		name = k.module.Functions[i].Name
	}
	in.entry = loaded.Kernel(name)
	return in, nil
}

// number reads the start of one of the variables that the build added.
func (in *instance) number(symbol string) uint64 {
	if region := in.program.Variables[symbol]; region != nil && region.Size >= pointerSize {
		return memory.Load(region.Data, pointerSize)
	}
	return 0
}

func (in *instance) structSize(index int) int { return int(in.number(fmt.Sprint(sizeSymbol, index))) }
