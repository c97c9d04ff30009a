package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim"
)

// Run one kernel of the work tree, and print what each case found.
func Example() {
	repo, err := gitscan.Open(".")
	if err != nil {
		log.Print(err)
		return
	}
	defer repo.Close()
	tree, err := repo.WorkTree()
	if err != nil {
		log.Print(err)
		return
	}
	kernel, err := kernels.Find(tree, kernels.Options{Root: repo.Root()}).Kernel("norm/rms_norm")
	if kernel == nil || err != nil {
		log.Print("no such kernel: ", err)
		return
	}
	runner, err := sim.New(sim.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	defer runner.Close()
	results, err := runner.Run(context.Background(), kernel)
	if err != nil {
		log.Print(err)
		return
	}
	for _, result := range results {
		fmt.Println(result.Case, result.Finished, result.Findings)
	}
}
