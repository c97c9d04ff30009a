package adopt

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

const (
	compileDBName = "compile_commands.json"
	maxCompileDB  = 256 << 20
)

// compileDB is a JSON compilation database, cut down to the repository's own files.
type compileDB struct {
	// commands has the first command for each unit, and targets the units of each CMake target.
	commands map[string]compileCommand
	targets  map[string][]string
}

// compileCommand is one entry of a compilation database.
type compileCommand struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`

	target string
}

// cmakeTarget finds the folder in which CMake keeps the objects of one target.
var cmakeTarget = regexp.MustCompile(`CMakeFiles/[^/ ]+\.dir/`)

// findCompileDB reads the first database that knows this checkout, from the root down, and says what
// it found. root has no links in it.
func findCompileDB(root string, files []string) (_ *compileDB, said []string, _ error) {
	for _, folders := range []string{"", "*/", "*/*/", "*/*/*/"} {
		names, _ := fs.Glob(os.DirFS(root), folders+compileDBName) // The pattern is valid.
		for _, name := range names {
			db, err := readCompileDB(root, name, files)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", name, err)
			}
			if len(db.commands) > 0 {
				return db, append(said, "found "+name), nil
			}
			said = append(said, "did not use "+name+", which names no tracked file of this checkout; generate it again here")
		}
	}
	return &compileDB{}, said, nil
}

func readCompileDB(root, name string, files []string) (*compileDB, error) {
	text, err := readText(filepath.Join(root, name))
	if err != nil {
		return nil, err
	}
	var entries []compileCommand
	if err := json.Unmarshal([]byte(text), &entries); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, errors.New("this is not a list of entries with `directory`, `file`, and `command` or `arguments`")
	}
	db := &compileDB{commands: map[string]compileCommand{}, targets: map[string][]string{}}
	for i, entry := range entries {
		if entry.File == "" || entry.Command == "" && len(entry.Arguments) == 0 {
			return nil, fmt.Errorf("entry %d needs `file`, and `command` or `arguments`", i+1)
		}
		entry.Directory = paths.OnDisk(filepath.Join(root, filepath.Dir(name)), entry.Directory)
		unit, inside := entry.locate(root, entry.File)
		if !inside || !paths.Listed(files, unit) {
			continue
		}
		if folder := cmakeTarget.FindString(entry.Command + strings.Join(entry.Arguments, " ")); folder != "" {
			entry.target = filepath.Join(entry.Directory, folder)
			db.targets[entry.target] = append(db.targets[entry.target], unit)
		}
		if _, known := db.commands[unit]; !known {
			db.commands[unit] = entry
		}
	}
	return db, nil
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxCompileDB) {
		return "", fmt.Errorf("this is not a plain file of at most %d MiB", maxCompileDB>>20)
	}
	data, err := os.ReadFile(path)
	return textfile.Text(data), err
}

// locate returns the name from the root of a path in the command, if it lies in the repository.
func (c compileCommand) locate(root, path string) (name string, inside bool) {
	path = paths.OnDisk(c.Directory, path)
	resolved, _ := filepath.EvalSymlinks(path) // A folder that the build generates may not be there yet.
	name, err := filepath.Rel(root, cmp.Or(resolved, path))
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// words returns the command's arguments, with the contents of its response files in their places.
func (c compileCommand) words() (words []string, err error) {
	given := c.Arguments
	if len(given) == 0 {
		if given, err = shellwords.Parse(c.Command); err != nil {
			return nil, fmt.Errorf("the command for %s: %w", c.File, err)
		}
	}
	for i := 0; i < len(given); i++ {
		file, isResponse := strings.CutPrefix(given[i], "@")
		if (given[i] == "--options-file" || given[i] == "-optf") && i+1 < len(given) {
			i++
			file, isResponse = given[i], true
		}
		if !isResponse {
			words = append(words, given[i])
			continue
		}
		text, err := readText(paths.OnDisk(c.Directory, file))
		more, parseErr := shellwords.Parse(text)
		if err := cmp.Or(err, parseErr); err != nil {
			return nil, fmt.Errorf("the options of %s in %s: %w", c.File, file, err)
		}
		words = append(words, more...)
	}
	return words, nil
}
