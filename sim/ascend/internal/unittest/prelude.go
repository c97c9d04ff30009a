package unittest

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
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
		text.WriteString(tiling.Header(job.Dir, host, p.compiledFor(source)))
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

// compiledFor lists the operator's files that a translation unit includes, judging by their names alone.
func (p *program) compiledFor(source string) []cxxfile.File {
	var reached []cxxfile.File
	for wanted := []string{source}; len(wanted) > 0; wanted = wanted[1:] {
		for _, file := range p.operator {
			// The includes for the newest chip stand behind a condition.
			forAnotherChip := strings.Contains(file.Name, "/arch35/") && p.builder.Chip != cann.Ascend950
			if !strings.HasSuffix("/"+file.Name, "/"+wanted[0]) || forAnotherChip || slices.Contains(reached, file) {
				continue
			}
			reached = append(reached, file)
			for _, include := range file.Includes() {
				wanted = append(wanted, path.Base(include.Name))
			}
		}
	}
	return reached
}
