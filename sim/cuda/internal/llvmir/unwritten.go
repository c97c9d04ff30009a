package llvmir

import (
	"fmt"
	"regexp"
	"strings"
)

// AutoInitFlags have clang fill each variable that lacks an initialiser, and label the fill.
// [Rewrite] replaces every such fill, so that the variable counts as unwritten.
var AutoInitFlags = []string{"-Xclang", "-ftrivial-auto-var-init=zero"}

var (
	fillStore  = regexp.MustCompile(`^  store (?:volatile )?(.+) \S+, ptr (%[-\w.$]+), align \d+(, !dbg !\d+)?`)
	fillMemset = regexp.MustCompile(`^  call void @llvm\.memset\.p0\.i64\(ptr (?:align \d+ )?(%[-\w.$]+), i8 0, i64 (\d+), i1 \w+\)[^,]*(, !dbg !\d+)?`)
)

func isFill(line string) bool {
	return strings.HasPrefix(line, "  ") && strings.Contains(line, ", !annotation !")
}

// dropOverwrittenFills spares the scalars that are assigned straight after their declaration, and
// gives each other one a flag that says whether it has been written.
func (f *function) dropOverwrittenFills() {
	pending := map[string]int{}
	for i, line := range f.lines {
		if !strings.HasPrefix(line, " ") {
			f.flag(pending)
		} else if m := loadLine.FindStringSubmatch(line); m != nil {
			if _, unwritten := pending[m[3]]; unwritten {
				f.flagged[m[3]] = true
				delete(pending, m[3])
			}
		} else if m := storeLine.FindStringSubmatch(line); m != nil && f.scalars[m[3]] != "" {
			if fill, unwritten := pending[m[3]]; unwritten {
				f.lines[fill] = ""
				delete(pending, m[3])
			}
			if isFill(line) {
				pending[m[3]] = i
			}
		}
	}
	f.flag(pending)
}

func (f *function) flag(pending map[string]int) {
	for name := range pending {
		f.flagged[name] = true
	}
	clear(pending)
}

func flagRegister(variable string) string { return register(variable) + "written" }

// unwrite replaces a fill.
func (f *function) unwrite(line string) string {
	const inMemory = `  call void asm sideeffect "owners.unwrite $0, $1;", "l,l"(ptr %s, i64 %s)%s`
	if m := fillStore.FindStringSubmatch(line); m != nil && f.flagged[m[2]] {
		// All ones is a NaN, so that no result is right by luck.
		return fmt.Sprintf(`  call void asm sideeffect "mov.b64 %s, -1; mov.b64 %s, 0;", ""()%s`, register(m[2]), flagRegister(m[2]), m[3])
	} else if m != nil {
		return fmt.Sprintf(inMemory, m[2], sizeOf(m[1]), m[3])
	}
	// A struct of one byte is nearly always an empty one, which is copied but never written.
	if m := fillMemset.FindStringSubmatch(line); m != nil && m[2] != "1" {
		return fmt.Sprintf(inMemory, m[1], m[2], m[3])
	}
	return ""
}
