package ascend_test

import (
	"strings"
	"testing"

	"github.com/owners/owners/sim/ascend"
	"github.com/owners/owners/sim/ascend/internal/simtest"
	"github.com/owners/owners/sim/internal/backend"
)

// Each program prints the checks of its own that fail, and marks the findings that it must draw.
func TestPrograms(t *testing.T) {
	t.Parallel()
	for source, arch := range map[string]string{
		"transfers.asc": "ascend950", "compute.asc": "ascend950", "c_api.asc": "ascend950", "faults.asc": "ascend950",
		"older_chip.asc": "ascend910b",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			var printed strings.Builder
			job := simtest.Job(t, "testdata/programs", arch)
			job.Manifest.Program, job.Manifest.AutoSync = []string{source}, true
			job.Console = &backend.Console{Dir: t.TempDir(), Stdout: &printed}
			outcomes, err := ascend.Backend{}.SelfTest(t.Context(), job)
			if err != nil {
				t.Fatalf("%+v", err)
			}
			if printed.String() != "checked\n" {
				t.Errorf("the program printed %q", printed.String())
			}
			simtest.Wanted(t, job.Root, source, outcomes[0].Findings)
		})
	}
}
