package unittest

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/sim/internal/backend"
)

// sourceFile is a file's path from the repository root, and its text.
type sourceFile struct {
	name, text string
}

var (
	comment      = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	include      = regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"]+)"`)
	rootVariable = regexp.MustCompile(`getenv\("(\w+_ROOT)"\)`)
)

// code blanks out the comments and keeps the line numbers.
func (f sourceFile) code() string {
	return comment.ReplaceAllStringFunc(f.text, func(text string) string {
		return " " + strings.Repeat("\n", strings.Count(text, "\n"))
	})
}

func readSources(root string, names []string) ([]sourceFile, error) {
	files := make([]sourceFile, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(os.DirFS(root), name)
		if err != nil {
			return nil, err
		}
		files[i] = sourceFile{name, string(text)}
	}
	return files, nil
}

func isKernelSide(name string) bool {
	return strings.Contains(name, "/op_kernel/") && slices.Contains([]string{".h", ".hpp", ".inl", ".cpp"}, path.Ext(name))
}

// readOperator reads the C++ files of the kernel and its tests.
func readOperator(job backend.Job) ([]sourceFile, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(job.Root), job.Dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isKernelSide(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return readSources(job.Root, names)
}

// includes reports whether one of the files includes the source, which then is no translation unit.
func includes(files []sourceFile, source string) bool {
	return slices.ContainsFunc(files, func(file sourceFile) bool {
		if !strings.Contains(file.text, path.Base(source)+`"`) {
			return false
		}
		return slices.ContainsFunc(include.FindAllStringSubmatch(file.code(), -1), func(match []string) bool {
			return path.Base(match[1]) == path.Base(source)
		})
	})
}

// compiledFor lists the operator's files that a translation unit includes, judging by their names alone.
func compiledFor(source, arch string, operator []sourceFile) []sourceFile {
	var reached []sourceFile
	for wanted := []string{source}; len(wanted) > 0; wanted = wanted[1:] {
		for _, file := range operator {
			// The includes for the newest chip stand behind a condition.
			forAnotherChip := strings.Contains(file.name, "/arch35/") && arch != "ascend950"
			if !strings.HasSuffix("/"+file.name, "/"+wanted[0]) || forAnotherChip || slices.Contains(reached, file) {
				continue
			}
			reached = append(reached, file)
			for _, match := range include.FindAllStringSubmatch(file.code(), -1) {
				wanted = append(wanted, path.Base(match[1]))
			}
		}
	}
	return reached
}

// rootVariables names the environment variables from which the helpers take the repository's root.
func rootVariables(helpers []sourceFile) []string {
	var names []string
	for _, helper := range helpers {
		for _, match := range rootVariable.FindAllStringSubmatch(helper.text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// prelude is what one of a suite's translation units starts with, after the precompiled header.
// The defines are here, not on the command line, so that they cannot change that header's meaning.
func prelude(job backend.Job, suite manifest.Suite, source string, operator []sourceFile) (string, error) {
	defines := map[string]string{"UT_SOC_VERSION": `"` + suite.SoC + `"`, "KERNELUT": "1"}
	maps.Copy(defines, suite.Defines)
	maps.Copy(defines, job.Defines)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(defines)) {
		value := strings.ReplaceAll(defines[name], manifest.RootVariable, job.Root)
		fmt.Fprintf(&text, "#undef %s\n#define %s %s\n", name, name, value)
	}
	for _, header := range suite.Includes {
		fmt.Fprintf(&text, "#include \"%s\"\n", path.Join(job.Root, header))
	}
	if suite.GenerateTiling {
		host, err := readSources(job.Root, suite.HostTiling)
		if err != nil {
			return "", err
		}
		text.WriteString(tilingHeader(job.Dir, host, compiledFor(source, suite.Arch, operator)))
	}
	return text.String() + "#include \"owners/operator/tiling_macros.h\"\n", nil
}
