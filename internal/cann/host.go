package cann

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
)

const definitionSuffix = "_def.cpp"

// definition returns the operator's _def.cpp, or "".
func (op *operator) definition() string {
	found := op.below(path.Join(op.dir, hostDir), definitionSuffix)
	if own := path.Join(op.dir, hostDir, op.name+definitionSuffix); slices.Contains(found, own) {
		return own
	}
	return nearest(found, op.dir)
}

// hostCode is nil if the operator serves no chip that is simulated.
func (op *operator) hostCode(definition string) (*model.HostCode, error) {
	chips, err := op.servedChips(definition)
	if err != nil || len(chips) == 0 {
		return nil, err
	}
	code := &model.HostCode{
		Definition: definition, IncludeDirs: op.hostIncludeDirs(op.dir),
		Scripts: op.below(path.Join(op.dir, TestsDir, "assets"), ".py"),
	}
	for _, arch := range chips {
		chip, err := op.hostChip(definition, arch)
		if err != nil {
			return nil, err
		}
		code.Chips = append(code.Chips, chip)
	}
	return code, nil
}

var quotedChip = regexp.MustCompile(`"(ascend\d\w*)"`)

// servedChips reads the chips from the definition's text, or else from the headers whose macros write it.
// Of the chips of one family, only the first is listed.
func (op *operator) servedChips(definition string) ([]string, error) {
	closure, err := op.graph.Reach([]string{definition}, op.HostSearch(op.dir))
	if err != nil {
		return nil, err
	}
	var named []string
	for i, file := range closure.Files {
		text, err := op.tree.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			if code, _, _ := strings.Cut(line, "//"); strings.Contains(code, `"ascend`) {
				for _, match := range quotedChip.FindAllStringSubmatch(code, -1) {
					named = append(named, socName(match[1]))
				}
			}
		}
		if i == 0 && len(named) > 0 {
			break
		}
	}
	var chips []string
	for _, s := range socs {
		if s.family != "" && slices.Contains(named, s.name) && !slices.ContainsFunc(chips, func(chip string) bool { return socOf(chip).family == s.family }) {
			chips = append(chips, s.name)
		}
	}
	return chips, nil
}

func (op *operator) hostChip(definition, arch string) (chip model.HostChip, err error) {
	forChip := func(file string) bool { return op.servesChip(file, arch) }
	tilingTests := filter(op.below(path.Join(op.dir, hostTestsDir), ".cpp"), func(file string) bool {
		return strings.Contains(strings.ToLower(path.Base(file)), "tiling")
	})
	// Only the tests' calls are used, so a chip with none of its own tries those of the others.
	borrows := len(tilingTests) > 0 && !slices.ContainsFunc(tilingTests, forChip)
	if !borrows {
		tilingTests = filter(tilingTests, forChip)
	}
	chip = model.HostChip{
		Arch:        arch,
		Tables:      filter(op.below(path.Join(op.dir, TestsDir, "st"), ".csv"), forChip),
		Kernels:     op.orderKernels(nil, arch, []string{path.Join(archFolder(arch), op.name), op.name, op.name + newestSuffix}),
		TilingTests: tilingTests, BorrowsTests: borrows,
	}
	var options []string
	for _, c := range op.callsFor(arch, "add_kernel_sources", "add_ops_compile_options") {
		options = append(options, splitList(strings.Join(c.args, ";"))...)
	}
	chip.KernelDefines = definesIn(options)
	if chip.AutoSync, err = op.autoSync(arch); err != nil {
		return chip, err
	}
	chip.Sources, chip.Libraries, err = op.hostSources(definition, arch)
	return chip, err
}

var anyArchFolder = regexp.MustCompile(`^arch\d+$`)

// servesChip is false for a file in the folder of another generation of chips.
func (op *operator) servesChip(file, chip string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if strings.HasPrefix(folder, "arch") && anyArchFolder.MatchString(folder) {
			// The 910B's folder once had another name.
			return folder == archFolder(chip) || chip != newestChip && folder == "arch32" || folder == op.tilingFolder(chip)
		}
	}
	return true
}

// tilingFolder is the chip's entry in CMake's TILING_DIR, which runs parallel to COMPUTE_UNIT.
func (op *operator) tilingFolder(chip string) string {
	for _, c := range op.commands {
		units, folders := strings.Split(strings.Join(c.after("COMPUTE_UNIT"), ";"), ";"), strings.Split(strings.Join(c.after("TILING_DIR"), ";"), ";")
		if i := slices.IndexFunc(units, func(unit string) bool { return socName(unit) == chip }); i >= 0 && i < len(folders) && folders[i] != "" {
			return folders[i]
		}
	}
	return ""
}

// AheadOfTime is the macro that an operator repository's own build defines for every kernel.
const AheadOfTime = "NOT_DYNAMIC_COMPILE"

// ListLength is the attribute in which frameworks pass the length of an operator's list of inputs.
const ListLength = "N"

// IsTypeOf reports whether a folder or a function is named after an operator's type, as avg_pool3_d is after AvgPool3D.
func IsTypeOf(name, operatorType string) bool {
	return foldName(path.Base(name)) == foldName(operatorType)
}

// IsTilingTestData reports whether a file is a table that tiling tests may read.
func IsTilingTestData(file string) bool {
	return strings.Contains(file, "/"+hostTestsDir+"/") && path.Ext(file) == ".csv"
}
