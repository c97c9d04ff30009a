package cann

import (
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
)

// declaration is one AddOpTestCase call: AddOpTestCase([operator] "parts" "options" further...).
type declaration struct {
	// folder holds the tests.
	folder  string
	parts   []string
	options []string
	// further holds other operators' names and the paths of source files.
	further []string
	// separate makes each test file a program of its own, which includes the kernel itself.
	separate bool
}

func (op *operator) declaration(c command) (declaration, bool) {
	first := slices.IndexFunc(c.args, func(arg string) bool { return socName(arg) != "" })
	if !strings.HasPrefix(c.name, "addoptestcase") || first < 0 {
		return declaration{}, false
	}
	d := declaration{folder: path.Dir(c.file), parts: strings.Split(c.args[first], ";")}
	if !strings.Contains(d.folder, KernelTestsDir) {
		d.folder = path.Join(op.dir, KernelTestsDir)
	}
	if rest := c.args[first+1:]; len(rest) > 0 {
		d.options = splitList(rest[0])
		d.further = splitList(strings.Join(rest[1:], ";"))
	}
	if i := slices.Index(d.further, "UT_SRC_DIR"); i >= 0 && i+1 < len(d.further) {
		d.folder = inRepository(d.further[i+1])
	}
	d.separate = slices.Contains(d.further, "MULTI_KERNEL_TARGET")
	return d, true
}

func splitList(list string) []string { return strings.Fields(strings.ReplaceAll(list, ";", " ")) }

// inRepository turns a path from a CMake file into one from the repository's root.
func inRepository(file string) string {
	return path.Clean(strings.TrimPrefix(file, model.RootVariable+"/"))
}

// suites returns what the operator's CMake files declare, and the first file that declares any.
func (op *operator) suites() (suites []model.Suite, declaredIn string, err error) {
	for _, c := range op.commands {
		d, ok := op.declaration(c)
		if !ok {
			continue
		}
		for _, part := range d.parts {
			chip := socName(part)
			if chip == "" || !c.reachedFor(chip) || slices.ContainsFunc(suites, func(s model.Suite) bool { return s.Arch == chip }) {
				continue
			}
			suite := model.Suite{Arch: chip, SoC: "A" + part[1:]}
			if suite.Kernel, suite.Tests = op.pair(d, chip); len(suite.Tests) == 0 {
				continue
			}
			op.applyOptions(&suite, d)
			if err := op.chooseTiling(&suite, d); err != nil {
				return nil, "", err
			}
			if declaredIn == "" {
				declaredIn = c.file
			}
			suites = append(suites, divide(suite, d.separate)...)
		}
	}
	return suites, declaredIn, nil
}

func divide(suite model.Suite, separate bool) []model.Suite {
	if !separate {
		return []model.Suite{suite}
	}
	suites := make([]model.Suite, len(suite.Tests))
	for i, test := range suite.Tests {
		suites[i] = suite
		suites[i].Kernel, suites[i].Tests = "", []string{test}
	}
	return suites
}

// pair picks the kernel source for a chip and its tests, whose names start with test_ and the
// source's. Where no test is named so, the likeliest source gets them all.
func (op *operator) pair(d declaration, chip string) (kernel string, tests []string) {
	folders := []string{d.folder, path.Join(d.folder, archFolder(chip))}
	candidates := filter(op.tests, func(test string) bool {
		return slices.Contains(folders, path.Dir(test)) && strings.HasPrefix(path.Base(test), "test_")
	})
	if own := filter(candidates, func(test string) bool { return path.Dir(test) == folders[1] }); d.separate && len(own) > 0 {
		candidates = own
	}
	if older := filter(candidates, func(test string) bool { return !forNewestChip(test) }); chip != newestChip && len(older) > 0 {
		candidates = older
	}
	kernels := op.likelyKernels(d, chip)
	for _, kernel := range kernels {
		prefix := "test_" + strings.TrimSuffix(path.Base(kernel), ".cpp")
		if named := filter(candidates, func(test string) bool { return strings.HasPrefix(path.Base(test), prefix) }); len(named) > 0 {
			return kernel, named
		}
	}
	return kernels[0], candidates
}

// newestSuffix ends the names of sources for the newest chip that lie beside those for older ones.
const newestSuffix = "_apt"

func forNewestChip(file string) bool { return strings.HasSuffix(file, newestSuffix+".cpp") }

// likelyKernels orders the kernel's sources: those that CMake names, then the conventional names.
func (op *operator) likelyKernels(d declaration, chip string) []string {
	var named, conventional []string
	for _, file := range d.further {
		named = append(named, inRepository(file))
	}
	if chip == newestChip {
		conventional = append(conventional, op.name+newestSuffix)
	}
	return op.orderKernels(named, chip, append(conventional, op.name, path.Join(archFolder(chip), op.name)))
}

// orderKernels puts first the given files, then those of add_kernel_sources, then those with the given stems.
func (op *operator) orderKernels(likely []string, chip string, stems []string) []string {
	var names []string
	for _, c := range op.callsFor(chip, "add_kernel_sources") {
		names = append(names, c.after("KERNEL_SRC")...)
	}
	for _, name := range append(names, stems...) {
		likely = append(likely, path.Join(op.dir, KernelDir, strings.TrimSuffix(name, ".cpp")+".cpp"))
	}
	likely = filter(likely, func(file string) bool { return slices.Contains(op.kernels, file) })
	return append(likely, filter(op.kernels, func(file string) bool { return !slices.Contains(likely, file) })...)
}

// applyOptions takes the defines and forced includes. Other options only concern the compiler.
func (op *operator) applyOptions(suite *model.Suite, d declaration) {
	options := slices.Clone(d.options)
	for _, c := range op.callsFor(suite.Arch, "target_compile_definitions") {
		if strings.Contains(c.file, KernelTestsDir) && len(c.args) > 2 {
			for _, define := range c.args[2:] {
				options = append(options, "-D"+strings.TrimPrefix(define, "-D"))
			}
		}
	}
	suite.Defines = definesIn(options)
	for i, option := range options {
		if file, ok := strings.CutPrefix(option, "-include"); ok {
			if file == "" && i+1 < len(options) {
				file = options[i+1]
			}
			if file = inRepository(file); op.has(file) {
				suite.Includes = append(suite.Includes, file)
			}
		}
	}
}

func definesIn(options []string) map[string]string {
	defines := map[string]string{}
	for _, option := range options {
		if define, ok := strings.CutPrefix(option, "-D"); ok && define != "" {
			name, value, hasValue := strings.Cut(define, "=")
			if !hasValue {
				value = "1"
			}
			defines[name] = value
		}
	}
	return defines
}

func filter(names []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}
