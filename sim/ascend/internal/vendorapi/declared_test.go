package vendorapi

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/ascend/internal/headers"
)

// entryHeaders are those that kernels and programs start from.
var entryHeaders = []string{"kernel_operator.h", "c_api/asc_simd.h", "acl/acl.h", "lib/matmul_intf.h", "tiling/template_argument.h"}

var (
	lineMarker = regexp.MustCompile(`^# \d+ "([^"]*)"`)
	definition = regexp.MustCompile(`^#define (\w+)`)
	token      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|::|->|<<|<=|>=|==|\S`)
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	notAName   = regexp.MustCompile(`^(OWNERS_.*|__attribute__|__has_.*|alignas|decltype|noexcept|operator|sizeof|static_assert|void|const)$`)
)

// declaredNames maps each name that our headers offer to the file that first declares it. Macros
// write many of the declarations, so it reads the preprocessor's output.
func declaredNames(t *testing.T) map[string]string {
	t.Helper()
	includeDir := filepath.Join(t.TempDir(), "include")
	must.Do(t, errors.Join(os.CopyFS(filepath.Dir(includeDir), headers.Files), headers.WriteAliases(includeDir)))
	args := []string{"-std=c++17", "-E", "-dD", "-D__NPU_ARCH__=3510", "-D__CCE_AICORE__=310", "-I", includeDir}
	for _, header := range entryHeaders {
		args = append(args, "-include", filepath.Join(includeDir, header))
	}
	command := exec.CommandContext(t.Context(), testenv.CXX(t).Path, append(args, "-x", "c++", os.DevNull)...)
	command.Stderr = t.Output()
	source, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	scan := scanner{includeDir: includeDir, found: map[string]string{}}
	for line := range strings.Lines(string(source)) {
		scan.line(line)
	}
	return scan.found
}

// scanner finds what is declared at namespace level.
type scanner struct {
	includeDir string
	found      map[string]string
	// file is empty inside a system header.
	file       string
	namespaces []string
	// statement holds the current declaration's tokens, apart from those in brackets.
	statement []string
	// nesting counts open brackets, and angles those of template arguments.
	nesting, angles int
	initializer     bool
}

func (s *scanner) line(text string) {
	if marker := lineMarker.FindStringSubmatch(text); marker != nil {
		_, s.file, _ = strings.Cut(marker[1], s.includeDir+"/")
		return
	}
	if macro := definition.FindStringSubmatch(text); macro != nil {
		s.add("", macro[1])
	}
	if s.file != "" && text[0] != '#' {
		for _, word := range token.FindAllString(text, -1) {
			s.token(word)
		}
	}
}

func (s *scanner) token(word string) {
	switch {
	case s.nesting > 0:
		s.nested(word)
	case word == ";":
		s.declare()
		s.endStatement()
	case word == "}":
		s.namespaces = s.namespaces[:len(s.namespaces)-1]
	case word == "{" && slices.Contains(s.statement, "namespace"):
		s.namespaces = append(s.namespaces, strings.Join(s.statement[slices.Index(s.statement, "namespace")+1:], ""))
		s.endStatement()
	case word == "{" && slices.Equal(s.statement, []string{"extern", `"C"`}):
		s.namespaces = append(s.namespaces, "")
		s.endStatement()
	case word == "{" || word == "(" || word == "[":
		s.declare()
		s.nesting++
	default:
		s.plain(word)
	}
}

func (s *scanner) nested(word string) {
	switch word {
	case "{", "(", "[":
		s.nesting++
	case "}", ")", "]":
		s.nesting--
		if s.nesting == 0 && s.angles == 0 && word == "}" && !s.initializer {
			s.endStatement()
		}
	}
}

func (s *scanner) plain(word string) {
	switch {
	case word == "<" && !s.initializer && !slices.Contains(s.statement, "operator"):
		s.angles++
	case s.angles > 0:
		if word == ">" {
			s.angles--
		}
	case word == "=" || word == ":" || word == "->":
		s.declare()
		s.initializer = word == "="
		s.statement = append(s.statement, "operator") // nothing after this is a name
	case word == ",":
		s.declare()
		s.statement = nil
	default:
		s.statement = append(s.statement, word)
	}
}

func (s *scanner) endStatement() { s.statement, s.initializer = nil, false }

// declare records the latest token if it is the name of what is being declared.
func (s *scanner) declare() {
	if s.angles > 0 || s.initializer || len(s.statement) < 2 || slices.Contains(s.statement, "operator") {
		return
	}
	member := s.statement[len(s.statement)-2] == "::" && s.statement[0] != "using" && s.statement[0] != "std"
	if !member && !slices.Equal(s.statement[:2], []string{"using", "namespace"}) {
		s.add(strings.Trim(strings.Join(s.namespaces, "::"), ":"), s.statement[len(s.statement)-1])
	}
}

func (s *scanner) add(namespace, name string) {
	if s.file == "" || strings.HasPrefix(namespace, "owners") || !identifier.MatchString(name) || notAName.MatchString(name) {
		return
	}
	qualified := strings.TrimPrefix(strings.TrimPrefix(namespace+"::"+name, "AscendC"), "::")
	if _, seen := s.found[qualified]; !seen {
		s.found[qualified] = s.file
	}
}
