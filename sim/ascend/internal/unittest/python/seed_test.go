package python

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/testenv"
)

func TestEverySourceOfChanceRepeats(t *testing.T) {
	interpreter, dir := testenv.NumPy(t), t.TempDir()
	if err := Install(dir); err != nil {
		t.Fatal(err)
	}
	const script = `
import os, random, secrets, time, numpy
print(random.random(), numpy.random.rand(), time.time(), time.time_ns(), os.urandom(8).hex(), secrets.token_hex(8))
random.seed(); numpy.random.seed(None)
print(random.random(), numpy.random.rand(), random.Random().random(), random.SystemRandom().random())
print(numpy.random.default_rng().random(), numpy.random.default_rng().random())`
	run := func() string {
		cmd := exec.CommandContext(t.Context(), interpreter, "-c", script)
		cmd.Env = append(os.Environ(), "PYTHONPATH="+dir)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	first := run()
	if second := run(); first != second {
		t.Errorf("two runs differ:\n%s\n%s", first, second)
	}
	seen := map[string]bool{}
	for value := range strings.FieldsSeq(first) {
		if seen[value] {
			t.Errorf("two sources gave %s", value)
		}
		seen[value] = true
	}
}
