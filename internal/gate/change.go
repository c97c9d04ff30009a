// Package gate carries out the commands that end in a verdict. It sets head against its merge base,
// and applies the repository's policy to what the ownership checks and the simulators find.
package gate

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// Request says what to judge.
type Request struct {
	Repo *gitscan.Repo
	// Base is the revision that Head would be merged into. An empty Head is the work tree.
	Base, Head string
	// IncludeDirs add to the settings'.
	IncludeDirs []string
	// Budget replaces the settings' number of cases to search, if it is not 0.
	Budget int
	// Shard is nil for the whole run.
	Shard *result.Shard
	// With RequireApproval, each team that owns a changed file needs a member among Approvers.
	RequireApproval bool
	Approvers       []string
	// AllLines asks for the coverage of every line of the kernels, besides that of the changed ones.
	AllLines bool
	Debug    Debug
	// Progress is told of each kernel as it is done.
	Progress func(line string)
}

// change is a request with its revisions read.
type change struct {
	Request
	// base is the merge base. It is nil for a request without one.
	base, head *gitscan.Tree
	settings   *config.Settings
	// unreadableSettings are the mistakes in head's settings.
	unreadableSettings []finding.Finding
	result             result.Result
	// changed lists the paths that differ from the base.
	changed func() ([]string, error)

	mu sync.Mutex
	// seen holds every finding as it was before the policy, and covered says what was looked at.
	seen    []finding.Finding
	covered config.Coverage
}

func open(request Request, command string) (*change, error) {
	c := &change{Request: request, result: result.Result{Command: command, Shard: request.Shard}}
	if err := c.readTrees(); err != nil {
		return nil, err
	}
	c.result.Head = Describe(cmp.Or(request.Head, "work tree"), c.head.Commit())
	c.changed = func() ([]string, error) { return nil, nil }
	if c.base != nil {
		c.result.Base = Describe(request.Base, c.base.Commit())
		c.changed = sync.OnceValues(func() ([]string, error) { return gitscan.Changed(c.base, c.head) })
	}
	return c, c.readSettings()
}

func (c *change) readTrees() error {
	var baseErr, headErr error
	var both sync.WaitGroup
	both.Go(func() { c.head, headErr = c.Repo.TreeOf(c.Head) })
	if c.Base != "" {
		c.base, baseErr = c.Repo.MergeBaseTree(c.Base, c.Head)
	}
	both.Wait()
	return cmp.Or(headErr, baseErr)
}

func (c *change) readSettings() (err error) {
	if c.base == nil {
		c.settings, c.unreadableSettings, err = config.Load(c.head)
		return err
	}
	var notes []string
	c.settings, c.unreadableSettings, notes, err = config.ForChange(c.base, c.head)
	for _, note := range notes {
		c.note("%s", note)
	}
	return err
}

// apply passes findings through the policy, and remembers them so as to know which waivers were used.
func (c *change) apply(findings []finding.Finding) []finding.Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen = append(c.seen, findings...)
	return c.settings.Apply(findings)
}

// isFirstShard reports whether this run carries what concerns the whole change, and not one kernel.
func (c *change) isFirstShard() bool { return c.Shard == nil || c.Shard.Index == 1 }

func (c *change) note(format string, args ...any) {
	if c.isFirstShard() {
		c.result.Notes = append(c.result.Notes, fmt.Sprintf(format, args...))
	}
}

// kernelSets returns the kernels of each revision. base is nil if there is no base.
func (c *change) kernelSets() (base, head *kernels.Set) {
	head = kernels.Find(c.head.Checkout(), kernels.Options{
		Root: c.Repo.Root(), IncludeDirs: slices.Concat(c.IncludeDirs, c.settings.IncludeDirs), Exclude: c.excluded(),
	})
	if c.base != nil {
		base = head.At(c.base.Checkout())
	}
	return base, head
}

// excluded lists where no kernel is looked for. A submodule's kernels are its own repository's to check.
func (c *change) excluded() []string {
	folders := slices.Concat(c.settings.Exclude, c.head.Submodules())
	if c.base != nil {
		folders = append(folders, c.base.Submodules()...)
	}
	return folders
}

// changedInCheckout is like changed, but lists the files that differ inside submodules.
func (c *change) changedInCheckout() ([]string, error) {
	if c.base == nil || len(c.base.Submodules())+len(c.head.Submodules()) == 0 {
		return c.changed()
	}
	return gitscan.Changed(c.base.Checkout(), c.head.Checkout())
}

func (c *change) conclude() *result.Result {
	if c.isFirstShard() {
		c.result.Findings = append(c.result.Findings, c.unreadableSettings...)
	}
	c.covered.HasBase = c.base != nil
	c.result.Findings = append(c.result.Findings, c.settings.UnusedWaivers(c.seen, c.covered)...)
	c.result.Conclude()
	return &c.result
}
