package unittest

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/unittest/tiling"
)

// prelude is what one of the suite's translation units starts with, after the precompiled header.
// The defines are here, not on the command line, so that they cannot change that header's meaning.
func (p *program) prelude(source string) (string, error) {
	job, suite := p.job, p.suite
	defines := map[string]string{"UT_SOC_VERSION": `"` + suite.SoC + `"`, "KERNELUT": "1"}
	maps.Copy(defines, suite.Defines)
	maps.Copy(defines, job.Defines)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(defines)) {
		value := strings.ReplaceAll(defines[name], model.RootVariable, job.Root)
		fmt.Fprintf(&text, "#undef %s\n#define %s %s\n", name, name, value)
	}
	forced, err := cxxfile.Read(job.Root, suite.Includes...)
	if err != nil {
		return "", err
	}
	for _, header := range forced {
		text.WriteString(forcedInclude(job.Root, header))
	}
	if suite.GenerateTiling {
		host, err := cxxfile.Read(job.Root, suite.HostTiling...)
		if err != nil {
			return "", err
		}
		reached, err := p.compiledFor(source)
		if err != nil {
			return "", err
		}
		text.WriteString(tiling.Header(job.Dir, host, reached))
	}
	return text.String() + "#include \"owners/operator/tiling_macros.h\"\n", nil
}

var typeCodeDefinition = regexp.MustCompile(`#\s*define\s+(DT_\w+)`)

// forcedInclude includes a header as if it came before the vendor's, which it does in the vendor's
// build. Theirs then take back a type's code, such as DT_BF16, that it gave another meaning.
func forcedInclude(root string, header cxxfile.File) string {
	text := fmt.Sprintf("#include \"%s\"\n", path.Join(root, header.Name))
	beforeVendors, _, _ := strings.Cut(header.Text, "kernel_operator.h")
	for _, match := range typeCodeDefinition.FindAllStringSubmatch(beforeVendors, -1) {
		text = fmt.Sprintf("#ifdef %[1]s\n#pragma push_macro(%[1]q)\n#endif\n%[2]s#pragma pop_macro(%[1]q)\n", match[1], text)
	}
	return text
}

// compiledFor lists the operator's files that a translation unit includes.
func (p *program) compiledFor(source string) ([]cxxfile.File, error) {
	closure, err := p.graph.Reach([]string{path.Join(p.job.Root, source)}, includes.Search{
		Dirs: p.job.IncludeDirs,
		Skip: func(name string) bool { return !p.builder.Chip.Builds(name) },
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(p.operator), func(file cxxfile.File) bool {
		return !slices.Contains(closure.Files, path.Join(p.job.Root, file.Name))
	}), nil
}
