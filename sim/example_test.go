package sim_test

import (
	"context"
	"fmt"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim"
)

// Run one kernel of the work tree, and print what its first cases found. must.Get panics at an error.
func Example() {
	repo := must.Get(gitscan.Open("."))
	defer repo.Close()
	set := kernels.Find(must.Get(repo.WorkTree()), kernels.Options{Root: repo.Root()})
	runner := must.Get(sim.New(sim.Options{}))
	defer runner.Close()
	for _, result := range must.Get(runner.Run(context.Background(), must.Get(set.Kernel("kernels/examples/sliding_window"))))[:3] {
		fmt.Println(result.Case, result.Finished, result.Findings)
	}
	// Output:
	// one_register true []
	// full_buffers true []
	// widths#1 true []
}
