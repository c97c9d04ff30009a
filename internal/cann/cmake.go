package cann

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
)

const cmakeFile = "CMakeLists.txt"

// command is one call in a CMake file. Its arguments have their variables expanded, and a list
// stays one argument, with its semicolons.
type command struct {
	file string
	// name is in lower case, as CMake ignores its case.
	name string
	args []string
	// guards are the conditions of the enclosing if() blocks.
	guards []guard
}

// guard is a condition, which must hold or, in a later branch of its block, must not.
type guard struct {
	condition []string
	holds     bool
}

// reachedFor says whether the command runs in a build for chip. Only conditions that name a chip
// are evaluated; every branch of any other counts as taken.
func (c command) reachedFor(chip string) bool {
	for _, g := range c.guards {
		chips := chipsIn(g.condition)
		if len(chips) == 0 {
			continue
		}
		if value := slices.Contains(chips, chip) != g.negatesChip(); value != g.holds {
			return false
		}
	}
	return true
}

// negatesChip says whether a NOT starts the first clause that names a chip.
func (g guard) negatesChip() bool {
	negated := false
	for _, word := range g.condition {
		switch {
		case word == "NOT", word == "AND", word == "OR":
			negated = word == "NOT"
		case len(chipsIn([]string{word})) > 0:
			return negated
		}
	}
	return false
}

// after returns the arguments between keyword and the next keyword.
func (c command) after(keyword string) []string {
	start := slices.Index(c.args, keyword)
	if start < 0 {
		return nil
	}
	rest := c.args[start+1:]
	if end := slices.IndexFunc(rest, isKeyword); end >= 0 {
		return rest[:end]
	}
	return rest
}

func isKeyword(arg string) bool {
	return strings.Contains(arg, "_") && strings.Trim(arg, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" || arg == "OPTIONS"
}

// parseCMake returns a file's calls, other than those for variables and branches, which it follows.
func parseCMake(file, text string) ([]command, error) {
	here := path.Join(model.RootVariable, path.Dir(file))
	variables := map[string]string{
		"CMAKE_CURRENT_SOURCE_DIR": here,
		"CMAKE_CURRENT_LIST_DIR":   here,
		"PROJECT_SOURCE_DIR":       model.RootVariable,
		"CMAKE_SOURCE_DIR":         model.RootVariable,
	}
	var commands []command
	var blocks [][]guard
	scan := scanner{text: text}
	for {
		start, name, args, ok := scan.call()
		if !ok {
			return nil, &FileError{File: file, Line: 1 + strings.Count(text[:start], "\n"), Reason: "the call of " + name + " is not closed"}
		}
		if name == "" {
			return commands, nil
		}
		for i, arg := range args {
			args[i] = os.Expand(arg, func(variable string) string { return variables[variable] })
		}
		switch name = strings.ToLower(name); name {
		case "if", "elseif", "else", "endif":
			blocks = branch(blocks, name, args)
		case "set":
			if len(args) > 0 {
				variables[args[0]] = strings.Join(args[1:], ";")
			}
			fallthrough
		default:
			commands = append(commands, command{file: file, name: name, args: args, guards: slices.Concat(blocks...)})
		}
	}
}

// branch applies one of if(), elseif(), else() and endif() to the stack of open blocks.
func branch(blocks [][]guard, name string, condition []string) [][]guard {
	last := len(blocks) - 1
	switch {
	case name == "if":
		return append(blocks, []guard{{condition, true}})
	case last < 0:
		return blocks
	case name == "endif":
		return blocks[:last]
	}
	blocks[last][len(blocks[last])-1].holds = false
	if name == "else" {
		condition = nil
	}
	blocks[last] = append(blocks[last], guard{condition, true})
	return blocks
}

type scanner struct {
	text string
	at   int
}

// call reads the next call and says where it starts. The name is empty at the end of the text.
func (s *scanner) call() (start int, name string, args []string, closed bool) {
	for depth := 0; ; {
		word, quoted, more := s.token()
		switch {
		case !more && depth == 0:
			return start, "", nil, true
		case !more:
			return start, name, nil, false
		case !quoted && word == "(":
			depth++
		case !quoted && word == ")":
			if depth--; depth <= 0 {
				return start, name, args, true
			}
		case depth == 0:
			start, name = s.at, word
		default:
			args = append(args, word)
		}
	}
}

func (s *scanner) token() (word string, quoted, more bool) {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case strings.HasPrefix(rest, "#[["):
			s.skipPast("]]")
		case rest[0] == '#':
			s.skipPast("\n")
		case strings.IndexByte(" \t\r\n", rest[0]) >= 0:
			s.at++
		case rest[0] == '"':
			return s.quoted(), true, true
		default:
			length := strings.IndexAny(rest, " \t\r\n()#\"")
			if length < 0 {
				length = len(rest)
			}
			s.at += max(length, 1)
			return rest[:max(length, 1)], false, true
		}
	}
	return "", false, false
}

func (s *scanner) skipPast(end string) {
	_, rest, _ := strings.Cut(s.text[s.at:], end)
	s.at = len(s.text) - len(rest)
}

func (s *scanner) quoted() string {
	var word strings.Builder
	for s.at++; s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			if s.at++; s.text[s.at] == '\n' {
				continue
			}
		}
		word.WriteByte(s.text[s.at])
	}
	s.at++
	return word.String()
}
