package adopt

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
)

// program is the translation units around one main function, which is in the first.
type program struct {
	units []string
	// files has the units and all that they include.
	files []string
	flags buildFlags
}

// programFinder works out a repository's CUDA programs from the text of its sources.
type programFinder struct {
	root    string
	tree    *gitscan.Tree
	db      *compileDB
	graph   *includes.Graph
	symbols map[string]*symbols
	// definers lists the units without a main that export a function, and named the files with a base name.
	definers map[symbol][]string
	named    map[string][]string
	mains    []string
}

func isCUDA(name string) bool { return path.Ext(name) == ".cu" }

func isUnit(name string) bool {
	return slices.Contains([]string{".cu", ".c", ".cc", ".cpp", ".cxx"}, path.Ext(name))
}

func newProgramFinder(root string, tree *gitscan.Tree, db *compileDB) *programFinder {
	f := &programFinder{root: root, tree: tree, db: db, symbols: map[string]*symbols{}, definers: map[symbol][]string{}, named: map[string][]string{}}
	f.graph = includes.New(includes.Files{ReadFile: tree.ReadFile, IsFile: func(name string) bool {
		target, err := tree.RealPath(name)
		return err == nil && paths.Listed(tree.Files(), target)
	}}, nil)
	for _, name := range tree.Files() {
		f.named[path.Base(name)] = append(f.named[path.Base(name)], name)
		switch {
		case !isUnit(name):
		case f.symbolsOf(name).hasMain():
			f.mains = append(f.mains, name)
		default:
			for _, exported := range f.symbolsOf(name).exported {
				f.definers[exported] = append(f.definers[exported], name)
			}
		}
	}
	return f
}

func (f *programFinder) symbolsOf(name string) *symbols {
	if f.symbols[name] == nil {
		source, _ := f.tree.ReadFile(name) // A link that leads nowhere defines nothing.
		f.symbols[name] = readSymbols(source)
	}
	return f.symbols[name]
}

// complete gathers the program of a main file: the units of its CMake target, and then whichever
// include folders and units it still lacks.
func (f *programFinder) complete(main string) (*program, error) {
	p := &program{flags: buildFlags{defines: map[string]string{}}}
	pending := slices.DeleteFunc(slices.Clone(f.db.targets[f.db.commands[main].target]), func(unit string) bool {
		return !isUnit(unit) || f.symbolsOf(unit).hasMain()
	})
	for pending = slices.Insert(pending, 0, main); len(pending) > 0; pending = f.missingUnits(p) {
		for _, unit := range pending {
			if slices.Contains(p.units, unit) {
				continue
			}
			p.units = append(p.units, unit)
			if command, ok := f.db.commands[unit]; ok {
				if err := p.flags.add(f.root, command); err != nil {
					return nil, err
				}
			}
		}
		if err := f.followIncludes(p); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// systemHeader matches headers of the system, of which a repository may hold a stand-in for Windows.
var systemHeader = regexp.MustCompile(`^(\w+|sys/.*|(assert|complex|ctype|dirent|errno|fcntl|float|getopt|inttypes|limits|malloc|math|memory|` +
	`pthread|signal|std[a-z]+|strings?|time|unistd)\.h)$`)

// followIncludes finds the program's files. If the database does not know the program, it adds the
// include folders that its headers need.
func (f *programFinder) followIncludes(p *program) error {
	_, hasFlags := f.db.commands[p.units[0]]
	for {
		var dir string
		closure, err := f.graph.Reach(p.units, includes.Search{Dirs: p.flags.includeDirs, Missing: func(spelling string) {
			if !hasFlags && dir == "" && !systemHeader.MatchString(spelling) {
				dir = f.folderOf(spelling, p.units[0])
			}
		}})
		if err != nil {
			return err
		}
		if dir == "" {
			p.files = closure.Files
			return nil
		}
		p.flags.includeDirs = append(p.flags.includeDirs, dir)
	}
}

// folderOf returns the folder nearest to main from which a spelling names a file, or "".
func (f *programFinder) folderOf(spelling, main string) string {
	var dirs []string
	for _, name := range f.named[path.Base(spelling)] {
		if dir, ok := strings.CutSuffix("./"+name, "/"+spelling); ok && f.graph.IsFile(name) {
			dirs = append(dirs, path.Clean(dir))
		}
	}
	return nearest(dirs, main)
}

// missingUnits returns the unit that defines a function which the program declares, uses and lacks.
// It returns one at a time, since that one may define the rest too.
func (f *programFinder) missingUnits(p *program) []string {
	var declared []symbol
	defined := map[symbol]bool{}
	for _, name := range p.files {
		declared = append(declared, f.symbolsOf(name).declared...)
		for _, function := range f.symbolsOf(name).defined {
			defined[function] = true
		}
	}
	for _, function := range declared {
		isUsedIn := func(name string) bool { return f.symbolsOf(name).used[function.name] }
		if !defined[function] && len(f.definers[function]) > 0 && slices.ContainsFunc(p.files, isUsedIn) {
			return []string{nearest(f.definers[function], p.units[0])}
		}
	}
	return nil
}

// nearest returns the first of the names that share the most folders with a file, or "".
func nearest(names []string, file string) string {
	if len(names) == 0 {
		return ""
	}
	shared := func(name string) (depth int) {
		for folder := range paths.Above(file) {
			if strings.HasPrefix(name+"/", folder) {
				depth++
			}
		}
		return depth
	}
	return slices.MaxFunc(names, func(a, b string) int { return cmp.Compare(shared(a), shared(b)) })
}
