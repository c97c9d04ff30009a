package main

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/owners/owners/internal/testkit/testenv"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with cmp")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"owners": main}) }

func TestScripts(t *testing.T) { runScripts(t, filepath.Join("..", "..", "testdata", "script")) }

// runScripts runs each .txtar file in dir. Besides testscript's own verbs there are:
//
//	require NAME...                need cxx, clang, gtest, sandbox, numpy (sets $PYTHON) or a program; see testenv
//	commit MESSAGE...              commit everything in the current folder, a paragraph an argument
//	status N COMMAND...            run a command, which must exit with status N
//	holds EXPRESSION               check standard output's JSON, as in `holds 'verdict == "pass"'`
//	replace FILE OLD NEW           edit a file, which must hold OLD
//	example NAME DIR               copy a bundled kernel
func runScripts(t *testing.T, dir string) {
	t.Helper()
	// The scripts share a cache, so that the simulator's own runtime is compiled once.
	sharedCache := t.TempDir()
	examples, err := filepath.Abs(filepath.Join("..", "..", "kernels", "examples"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: *update, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("OWNERS_CACHE", sharedCache)
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Setenv(role+"_NAME", "test")
				env.Setenv(role+"_EMAIL", "test@example.invalid")
				env.Setenv(role+"_DATE", "2026-01-01T00:00:00Z")
			}
			for _, name := range []string{"CXX", "OWNERS_CLANG"} {
				env.Setenv(name, os.Getenv(name))
			}
			env.Values[scriptTest{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"require": require, "commit": commit, "status": status, "holds": holds, "replace": replace,
			"example": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(filepath.Join(examples, args[0]))))
			},
		},
	})
}

type scriptTest struct{}

func require(ts *testscript.TestScript, _ bool, names []string) {
	t := ts.Value(scriptTest{}).(testing.TB)
	for _, name := range names {
		switch name {
		case "cxx":
			testenv.CXX(t)
		case "clang":
			testenv.Clang(t)
		case "sandbox":
			testenv.Sandbox(t)
		case "gtest":
			testenv.GoogleTest(t)
		case "numpy":
			ts.Setenv("PYTHON", testenv.NumPy(t))
		default:
			testenv.Program(t, name)
		}
	}
}

func commit(ts *testscript.TestScript, _ bool, paragraphs []string) {
	require(ts, false, []string{"git"})
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", strings.Join(paragraphs, "\n\n")))
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func holds(ts *testscript.TestScript, negated bool, args []string) {
	var document map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &document))
	value, err := expr.Eval(args[0], document)
	ts.Check(err)
	if value != !negated {
		ts.Fatalf("%s is %v", args[0], value)
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text, unescape := ts.ReadFile(args[0]), strings.NewReplacer(`\n`, "\n").Replace
	if !strings.Contains(text, unescape(args[1])) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, unescape(args[1]), unescape(args[2]), 1)), 0o600))
}
