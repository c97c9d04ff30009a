package llvmir

import (
	"fmt"
	"regexp"
	"strings"
)

// Position is a place in a source file. Column 0 stands for the head of a function.
type Position struct {
	File         string
	Line, Column int
}

// Sources tells [AddMarks] about the files that a module names.
type Sources interface {
	// Name returns the name of one of the user's files, and false for any other.
	Name(path string) (string, bool)
	// TextAt returns the rest of the line from a position in such a file.
	TextAt(Position) string
}

var (
	debugReference = regexp.MustCompile(`, !dbg (!\d+)`)
	jumpKeyword    = regexp.MustCompile(`^(break|continue|goto|return)\b`)
	// mayNotReturn matches a call that a thread may enter and never leave.
	mayNotReturn = regexp.MustCompile(`\bcall [^@]*(asm |%[-\w.$]+\(|@(?:[^l]|l[^l]|llvm\.(?:\w*trap|nvvm\.exit)))`)
)

// AddMarks puts `owners.mark N` into each stretch of code that runs as a whole, and returns the
// positions that each N stands for. The line table of the PTX cannot tell what ran, because code
// generation and the lowering merge and drop instructions.
func AddMarks(module string, sources Sources) (edited string, marks [][]Position) {
	m := &marker{debug: readDebugInfo(module, sources), sources: sources}
	var out strings.Builder
	for line := range strings.Lines(module) {
		switch {
		case strings.HasPrefix(line, "define "):
			m.jumps = map[jump]bool{}
			m.startBlock()
		case !strings.HasPrefix(line, " "):
			m.startBlock()
		default:
			m.instruction(line, &out)
			line = m.moveToCaller(line)
		}
		out.WriteString(line)
	}
	return out.String(), m.marks
}

type marker struct {
	debug   *debugInfo
	sources Sources
	marks   [][]Position
	// inBlock has the positions that the basic block has reached so far.
	inBlock map[Position]bool
	// open is set while further instructions belong to the last mark.
	open bool
	// jumps has the jump statements of the function so far.
	jumps map[jump]bool
}

type jump struct {
	Position
	inlinedAt string
}

func (m *marker) startBlock() { m.inBlock, m.open = nil, false }

func (m *marker) instruction(line string, out *strings.Builder) {
	// The last line of a switch is its bracket, before which no mark can go. Its value has marked the line.
	reference := debugReference.FindStringSubmatch(line)
	if reference != nil && !strings.HasPrefix(line, "  ]") && !strings.Contains(line, " = phi ") &&
		(!strings.HasPrefix(line, "  br label") || m.isJumpStatement(reference[1])) {
		for _, at := range m.debug.positions(reference[1]) {
			m.reach(at, reference[0], out)
		}
	}
	if m.open && strings.Contains(line, "call ") && mayNotReturn.MatchString(line) {
		m.open = false
	}
}

// moveToCaller gives an instruction that is inlined from a library the place of the user's call.
// The line table of the PTX would name only the library's line.
func (m *marker) moveToCaller(line string) string {
	reference := debugReference.FindStringSubmatch(line)
	if reference == nil {
		return line
	}
	for location := reference[1]; location != ""; location = m.debug.field(location, "inlinedAt") {
		if _, ok := m.debug.position(location); ok {
			return strings.Replace(line, reference[0], ", !dbg "+location, 1)
		}
	}
	return line
}

func (m *marker) reach(at Position, location string, out *strings.Builder) {
	if m.inBlock[at] {
		return
	}
	if m.inBlock == nil {
		m.inBlock = map[Position]bool{}
	}
	if m.inBlock[at] = true; !m.open {
		// It takes the location of the instruction after it, so the line table stays as it was.
		fmt.Fprintf(out, "  call void asm sideeffect \"owners.mark %d;\", \"\"()%s\n", len(m.marks), location)
		m.marks, m.open = append(m.marks, nil), true
	}
	last := &m.marks[len(m.marks)-1]
	*last = append(*last, at)
}

// isJumpStatement tells a `break` or its kin from a branch that clang adds. The one after a loop
// has the position of the loop's last word, even if the body never ran.
func (m *marker) isJumpStatement(location string) bool {
	at, ok := m.debug.position(location)
	key := jump{at, m.debug.field(location, "inlinedAt")}
	if !ok || m.jumps[key] || !jumpKeyword.MatchString(m.sources.TextAt(at)) {
		return false
	}
	m.jumps[key] = true
	return true
}
