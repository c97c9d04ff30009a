package cann

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
)

// hostSources lists the units that the operator's host program always has, and those that it may need.
//
// The vendor links every operator of a repository into one library, so an operator can use any
// other's functions. Only those that it does use are listed, since a change to one selects it.
func (op *operator) hostSources(definition, chip string) (sources, libraries []string, err error) {
	own := op.hostUnitsOf(op.dir)
	sources = filter(own, func(file string) bool {
		return op.servesChip(file, chip) && !forUnsimulatedChip(file) && plansLaunches(file)
	})
	pool := filter(own, func(file string) bool { return !slices.Contains(sources, file) })
	for _, folder := range op.dependencies() {
		pool = append(pool, op.hostUnitsOf(folder)...)
	}
	registering, err := op.registering(definition, chip, pool)
	if err != nil {
		return nil, nil, err
	}
	sources = append(sources, registering...)
	for added := slices.Concat([]string{definition}, sources); len(added) > 0; libraries = append(libraries, added...) {
		closure, err := op.graph.Reach(added, op.HostSearch(op.dir))
		if err != nil {
			return nil, nil, err
		}
		pool = filter(sortedSet(append(pool, op.unitsNear(closure.Files)...)), func(file string) bool {
			return !slices.Contains(sources, file) && !slices.Contains(libraries, file) && !forUnsimulatedChip(file)
		})
		if added, err = op.usedBy(closure.Files, added, pool); err != nil {
			return nil, nil, err
		}
	}
	// Where two define a function, the one for this chip is tried first.
	forChip := func(file string) bool { return op.servesChip(file, chip) }
	return sources, slices.Concat(filter(libraries, forChip), filter(libraries, func(file string) bool { return !forChip(file) })), nil
}

var archName = regexp.MustCompile(`[/_]arch(\d+)\b`)

// forUnsimulatedChip is true of a file whose folder or name says so.
func forUnsimulatedChip(file string) bool {
	if !strings.Contains(file, "arch") {
		return false
	}
	match := archName.FindStringSubmatch(file)
	return match != nil && !slices.Contains([]string{"22", "32", "35"}, match[1])
}

// plansLaunches is true of the units that the vendor's build takes for tiling or infershape.
func plansLaunches(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, "tiling") || strings.Contains(name, "infer") && !strings.Contains(name, "graph") || inFolder(path.Dir(file), tilingDir)
}

// hostUnitsOf lists the host's translation units in an operator's or a shared folder.
func (r *Reader) hostUnitsOf(owner string) []string {
	units := slices.Concat(r.below(path.Join(owner, hostDir), ".cpp"), r.below(path.Join(owner, tilingDir), ".cpp"))
	return filter(units, func(file string) bool {
		return !strings.HasSuffix(file, definitionSuffix) && !inFolder(file, "op_api", TestsDir) && !strings.HasPrefix(path.Base(file), "test_") && !strings.Contains(path.Base(file), "fallback")
	})
}

// findHostFolders maps a name to the folders of that name that have host code.
func (r *Reader) findHostFolders() map[string][]string {
	folders := map[string][]string{}
	for _, file := range r.files {
		if owner, _, ok := strings.Cut(file, "/"+hostDir+"/"); ok && !InTests(owner) {
			if name := path.Base(owner); !slices.Contains(folders[name], owner) {
				folders[name] = append(folders[name], owner)
			}
		}
	}
	return folders
}

// dependencies lists the folders that the operator's CMake files name with DEPENDENCIES, or in a variable NAME_depends.
func (op *operator) dependencies() []string {
	var folders []string
	for _, c := range op.commands {
		names := c.after("DEPENDENCIES")
		if c.name == "set" && len(c.args) > 0 && strings.HasSuffix(c.args[0], "_depends") {
			names = c.args[1:]
		}
		for _, name := range splitList(strings.Join(names, ";")) {
			if folder := nearest(op.hostFolders()[path.Base(name)], op.dir); folder != "" && folder != op.dir {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// sharedSourceDirs hold the units that the repository links into every operator's host code.
var sharedSourceDirs = []string{"common/src/" + hostDir, "common/src"}

// unitsNear lists the units that may define what some headers declare.
func (op *operator) unitsNear(headers []string) []string {
	var units, owners []string
	for _, header := range headers {
		if path.Ext(header) == ".cpp" || OnKernelSide(header) {
			continue
		}
		owners = append(owners, hostOwner(header))
		for _, dir := range append([]string{path.Dir(header)}, sharedSourceDirs...) {
			if twin := path.Join(dir, stem(header)+".cpp"); op.has(twin) {
				units = append(units, twin)
			}
		}
	}
	for _, owner := range sortedSet(owners) {
		units = append(units, op.hostUnitsOf(owner)...)
	}
	return units
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// registering lists the units of the pool that register a function or a tiling class for the operator.
func (op *operator) registering(definition, chip string, pool []string) ([]string, error) {
	defined, err := op.unit(definition)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, file := range sortedSet(pool) {
		if !op.servesChip(file, chip) || forUnsimulatedChip(file) {
			continue
		}
		unit, err := op.unit(file)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(unit.registers, func(name string) bool { return name == foldName(op.name) || slices.Contains(defined.registers, name) }) {
			found = append(found, file)
		}
	}
	return found, nil
}

// toolkitLoader is the class through which a repository calls the toolkit's compiled tilings. The vendor's build
// leaves out the units that use it where it links those itself, and so do we.
const toolkitLoader = "LegacyCommonMgr"

// usedBy lists the units of the pool that belong to one of the reached headers, or that define a
// name which the users or the operator's own headers mention.
func (op *operator) usedBy(reached, users, pool []string) ([]string, error) {
	if len(pool) == 0 {
		return nil, nil
	}
	stems := map[string]bool{}
	var texts []string
	for _, file := range reached {
		stems[stem(file)] = stems[stem(file)] || path.Ext(file) != ".cpp" && !OnKernelSide(file)
		isUser := slices.Contains(users, file) || paths.Within(file, path.Join(op.dir, hostDir))
		if !isUser && (OnKernelSide(file) || hostOwner(file) == path.Dir(file)) {
			continue
		}
		unit, err := op.unit(file)
		if err != nil {
			return nil, err
		}
		if isUser {
			texts = append(texts, unit.text)
		} else {
			// A class that is borrowed from another operator needs its base classes too.
			texts = append(texts, unit.bases...)
		}
	}
	mentioned := func(name string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return hasWord(text, name) })
	}
	var used []string
	for _, file := range pool {
		unit, err := op.unit(file)
		if err != nil {
			return nil, err
		}
		if (stems[stem(file)] || slices.ContainsFunc(unit.defines, mentioned)) && !hasWord(unit.text, toolkitLoader) {
			used = append(used, file)
		}
	}
	return used, nil
}

func hasWord(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start := from + i
		from = start + len(word)
		if (start == 0 || !isWordByte(text[start-1])) && (from == len(text) || !isWordByte(text[from])) {
			return true
		}
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// hostUnit is what the text of a host source shows without compiling it.
type hostUnit struct {
	text string
	// registers holds the folded first argument of each registering macro, and defines the functions
	// and classes that other units could link to.
	registers, defines []string
	// bases are the classes that its own derive from.
	bases []string
}

var (
	registration = regexp.MustCompile(`^\s*(?:IMPL_OP|REGISTER_\w*TEMPLATE|OP_ADD)\w*\(\s*"?(\w+)`)
	// A definition starts in the first column, as these repositories are formatted.
	externalName = regexp.MustCompile(`^(?:[^(=]*?[\s*&])?(?:\w+::)*?(\w+)::~?\w+\(|^[^(=]*?[\s*&](\w+)\(`)
)

func (r *Reader) unit(file string) (hostUnit, error) {
	return r.units.Do(file, func() (hostUnit, error) {
		text, err := r.tree.ReadFile(file)
		unit := hostUnit{text: string(text)}
		for line := range strings.Lines(unit.text) {
			if _, derived, ok := strings.Cut(line, ": public "); ok {
				unit.bases = append(unit.bases, derived)
			}
			if !strings.Contains(line, "(") {
				continue
			}
			if startsWithAny(strings.TrimSpace(line), []string{"IMPL_OP", "REGISTER_", "OP_ADD"}) {
				if match := registration.FindStringSubmatch(line); match != nil {
					unit.registers = append(unit.registers, foldName(match[1]))
				}
			} else if isWordByte(line[0]) && !startsWithAny(line, []string{"static ", "inline ", "constexpr ", "extern "}) {
				if match := externalName.FindStringSubmatch(line); match != nil && !slices.Contains(unit.defines, match[1]+match[2]) {
					unit.defines = append(unit.defines, match[1]+match[2])
				}
			}
		}
		return unit, err
	})
}
