package ownership_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

// generated makes a checked-out repository with 20 files and two entries an operator. One entry in
// 25 is stale, and each family of operators has two globs.
func generated(b *testing.B, operators int) *gittest.Repo {
	b.Helper()
	var files, rules strings.Builder
	for op := range operators {
		family := fmt.Sprintf("family%d", op/40)
		if op%40 == 0 {
			fmt.Fprintf(&rules, "%s@ops:\n  src:\n    release:\n      - ws/ops/%[1]s/*/op_host/*.h\n      - ws/ops/%[1]s/**/*.md\n", family)
		}
		fmt.Fprintf(&rules, "      - ws/ops/%s/op%d/op_kernel/\n      - ws/ops/%[1]s/op%[2]d/tests/f%d.cpp\n", family, op, min(op%12, 1)*2)
		for i := range 20 {
			folder := []string{"op_kernel", "op_host", "tests", "docs"}[i%4]
			fmt.Fprintf(&files, "M 100644 :1 %s/op%d/%s/f%d.%s\n", family, op, folder, i, []string{"cpp", "h", "cpp", "md"}[i%4])
		}
	}
	r := gittest.New(b)
	cmd := exec.Command("git", "-C", r.Dir, "fast-import", "--quiet")
	cmd.Stdin = strings.NewReader(fmt.Sprintf("blob\nmark :1\ndata 0\ncommit refs/heads/main\ncommitter test <test@example.invalid> 0 +0000\ndata 0\n"+
		"M 100644 inline classify_rule.yaml\ndata %d\n%s\n%s", rules.Len(), &rules, &files))
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	r.Git("reset", "-q", "--hard")
	return r
}

// BenchmarkCheck lints a work tree of 20,000 files and one of ten times as many, beside git listing each.
func BenchmarkCheck(b *testing.B) {
	for _, operators := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("files=%d", 20*operators), func(b *testing.B) {
			r := generated(b, operators)
			b.Run("git", func(b *testing.B) {
				for b.Loop() {
					r.Git("ls-tree", "-r", "HEAD")
				}
			})
			b.Run("owners", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					repo := must.Get(gitscan.Open(r.Dir))
					report := must.Get(ownership.Check(ownership.Request{
						Repo: repo, Head: must.Get(repo.WorkTree()), Settings: config.Default(), KernelSources: (*gitscan.Tree).Files,
					}))
					if repo.Close(); len(report.Findings) < operators/12 {
						b.Fatalf("only %d findings", len(report.Findings))
					}
				}
			})
		})
	}
}
