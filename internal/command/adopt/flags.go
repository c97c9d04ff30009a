package adopt

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// buildFlags is what a manifest takes over from the commands that compile a program.
type buildFlags struct {
	defines     map[string]string
	includeDirs []string
	archs       []int
	// dropped has the flags that may matter and that a manifest cannot hold.
	dropped []string
}

// option is a flag of nvcc, clang or GCC that takes a value: after it, after `=`, or joined to a single letter.
var option = regexp.MustCompile(`^(?:(-[DUI])|(-isystem|-iquote)=?|(--define-macro|--undefine-macro|--include-path|--system-include|` +
	`-arch|--gpu-architecture|-gencode|--generate-code|--cuda-gpu-arch|--offload-arch|-include|--pre-include|--?std|-rdc|--relocatable-device-code)(?:=|$))(.*)$`)

var (
	archNumber = regexp.MustCompile(`(?:sm|compute)_(\d+)`)
	macroName  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// nvcc reads a value as a list. A comma in quotes or after a backslash belongs to an item.
	listItem = regexp.MustCompile(`(?:\\,|"[^"]*"|[^,])+`)
	// Our headers take the place of a toolkit's.
	toolkitDir = regexp.MustCompile(`(?i)/cuda[^/]*/(targets/[^/]+/)?include/?$`)
	// Programs are built as C++17, which takes nearly all older code.
	newerStandard = regexp.MustCompile(`\+\+2`)
)

// add takes in the flags of one unit.
func (f *buildFlags) add(root string, command compileCommand) error {
	words, err := command.words()
	if err != nil {
		return err
	}
	isNvcc := slices.ContainsFunc(words, func(word string) bool { return path.Base(word) == "nvcc" })
	defines := map[string]string{}
	for i := 0; i < len(words); i++ {
		match := option.FindStringSubmatch(words[i])
		if match == nil {
			continue
		}
		name, value := match[1]+match[2]+match[3], match[4]
		if value == "" && i+1 < len(words) {
			i++
			value = words[i]
		}
		items := []string{value}
		if isNvcc {
			items = listItem.FindAllString(value, -1)
		}
		for _, item := range items {
			if isNvcc {
				item = strings.ReplaceAll(item, `\,`, ",")
			}
			if !f.take(name, item, defines, func(dir string) (string, bool) { return command.locate(root, dir) }) {
				f.drop(name + " " + item)
			}
		}
	}
	// A program's own check is often an assert.
	delete(defines, "NDEBUG")
	for name, value := range defines {
		if earlier, ok := f.defines[name]; ok && earlier != value {
			f.drop("-D " + name + "=" + value)
		} else {
			f.defines[name] = value
		}
	}
	return nil
}

// take returns false for an option that is lost.
func (f *buildFlags) take(option, value string, defines map[string]string, locate func(dir string) (string, bool)) bool {
	switch option {
	case "-D", "--define-macro":
		name, text, hasText := strings.Cut(value, "=")
		if !macroName.MatchString(name) {
			return false
		}
		if defines[name] = text; !hasText {
			defines[name] = "1"
		}
	case "-U", "--undefine-macro":
		delete(defines, value)
	case "-I", "-isystem", "-iquote", "--include-path", "--system-include":
		dir, inside := locate(value)
		if !inside {
			return toolkitDir.MatchString(value)
		}
		if !slices.Contains(f.includeDirs, dir) {
			f.includeDirs = append(f.includeDirs, dir)
		}
	case "-std", "--std":
		return !newerStandard.MatchString(value)
	case "-rdc", "--relocatable-device-code":
		return value != "true"
	case "-include", "--pre-include":
		return false
	default:
		for _, match := range archNumber.FindAllStringSubmatch(value, -1) {
			if number, err := strconv.Atoi(match[1]); err == nil {
				f.archs = append(f.archs, number)
			}
		}
	}
	return true
}

func (f *buildFlags) drop(flag string) {
	if !slices.Contains(f.dropped, flag) {
		f.dropped = append(f.dropped, flag)
	}
}

// arch picks one of the build's chips, since each would run the whole program again. It is the newest
// before sm_90, whose own instructions are not simulated, or else the oldest.
func (f *buildFlags) arch() string {
	const hopper = 90
	if len(f.archs) == 0 {
		return ""
	}
	slices.Sort(f.archs)
	older, _ := slices.BinarySearch(f.archs, hopper)
	return "sm_" + strconv.Itoa(f.archs[max(older-1, 0)])
}
