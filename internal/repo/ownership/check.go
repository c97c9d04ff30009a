package ownership

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/owners"
)

// Request says what to check.
type Request struct {
	Repo *gitscan.Repo
	Head *gitscan.Tree
	// Base is the merge base. With none, every finding is new.
	Base     *gitscan.Tree
	Settings *config.Settings
	// KernelSources lists the files of a tree that need a team, besides those that the settings name.
	KernelSources func(*gitscan.Tree) []string
	// AcceptLoss quotes the trailer that lets a file lose its team, or returns "". It may be nil.
	AcceptLoss func(file string) string
}

// Report is the state of ownership at head. The settings' policy has not been applied to it.
type Report struct {
	Findings []finding.Finding
	// Fixed holds the findings of the base that are gone.
	Fixed []finding.Finding
	Notes []string
	// Head and Base are nil where there is no file that can be read.
	Head, Base *owners.File
}

// side is the ownership of one tree.
type side struct {
	file     *owners.File
	findings []finding.Finding
	gaps     []owners.Gap
}

// Check lints the ownership at head and tells new findings from old. If neither side has an
// ownership file, the error is [ErrNoFile].
func Check(request Request) (*Report, error) {
	c := checker{Request: request, report: &Report{Notes: untrackedSettings(request.Repo, request.Head)}}
	headSource, err := c.findHead()
	if errors.Is(err, ErrNoFile) && c.Base != nil {
		if lost, baseErr := find(c.Base, c.Settings.Ownership); baseErr == nil {
			removed := finding.Syntax.At(lost.name, 1, "the change removes the ownership file, which leaves every file without a team")
			removed.New, removed.Hint = true, "restore it, or name its new place under `ownership: file:` in "+config.FileName
			c.report.Findings = []finding.Finding{removed}
			c.report.Base, _ = lost.parse(c.Base)
			return c.report, nil
		}
	}
	if err != nil {
		return nil, explainMissing(err, c.Repo, c.Settings.Ownership)
	}
	var head, base side
	var baseNotes []string
	var group errgroup.Group
	if c.Base != nil {
		group.Go(func() (err error) {
			base, baseNotes, err = c.baseline(headSource)
			return err
		})
	}
	head = c.examine(headSource, c.Head, c.Base != nil)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	c.report.Head, c.report.Notes = head.file, append(c.report.Notes, baseNotes...)
	if head.file != nil && len(head.file.Teams()) == 0 {
		c.report.Notes = append(c.report.Notes, headSource.name+" names no team, so no file has one")
	}
	c.compare(base, head)
	if base.file != nil && head.file != nil {
		lost, err := c.lostOwners(base.file, head.file)
		if err != nil {
			return nil, err
		}
		c.report.Findings = append(c.report.Findings, lost...)
	}
	return c.report, nil
}

type checker struct {
	Request
	report *Report
}

// findHead lets a change move the ownership file, though the settings that judge it are the base's.
func (c *checker) findHead() (source, error) {
	found, err := find(c.Head, c.Settings.Ownership)
	if !errors.Is(err, ErrNoFile) || c.Base == nil {
		return found, err
	}
	own, _, loadErr := config.Load(c.Head)
	if loadErr != nil {
		return source{}, loadErr
	}
	return find(c.Head, own.Ownership)
}

func (c *checker) baseline(headSource source) (side, []string, error) {
	found, err := find(c.Base, c.Settings.Ownership)
	if err != nil && !errors.Is(err, ErrNoFile) && !errors.Is(err, gitscan.ErrOutsideTree) {
		return side{}, nil, err
	}
	if errors.Is(err, ErrNoFile) {
		// The change brings the file, so it answers for the entries, but not for what was unowned before.
		return side{gaps: []owners.Gap{{Files: c.needTeam(c.Base)}}}, nil, nil
	}
	var own side
	if err == nil {
		if own = c.examine(found, c.Base, false); own.file != nil {
			c.report.Base = own.file
			return own, nil, nil
		}
	}
	stand := c.examine(headSource, c.Base, false)
	stand.findings = append(slices.DeleteFunc(stand.findings, isSyntax), own.findings...)
	stand.file = nil
	return stand, []string{found.name + " cannot be read at the base, so head's entries were checked against the base's files to tell what is new"}, nil
}

func isSyntax(f finding.Finding) bool { return f.Rule == finding.Syntax }

func (c *checker) examine(found source, tree *gitscan.Tree, followMoves bool) side {
	file, findings := found.parse(tree)
	if file == nil {
		return side{findings: findings}
	}
	gaps := make(chan []owners.Gap)
	go func() { gaps <- file.Unowned(c.needTeam(tree)) }()
	var trace owners.Tracer
	if followMoves {
		trace = tracer(c.Repo, tree, c.Base.Commit(), found.name)
	}
	linted, err := file.Lint(trace)
	if err != nil {
		c.report.Notes = append(c.report.Notes, fmt.Sprintf("where the files of stale entries went is not known: %v", err))
		linted, _ = file.Lint(nil) // only tracing can fail
	}
	return side{file, append(findings, linted...), <-gaps}
}

func (c *checker) needTeam(tree *gitscan.Tree) []string {
	var sources []string
	if c.KernelSources != nil {
		sources = c.KernelSources(tree)
	}
	return NeedTeam(tree.Files(), sources, c.Settings)
}

// NeedTeam lists the kernels' sources and the files for which the settings require a team, sorted.
func NeedTeam(all, kernelSources []string, settings *config.Settings) []string {
	files := slices.Clone(kernelSources)
	for _, pattern := range settings.Ownership.Required {
		for _, file := range all {
			if paths.Covers(pattern, file) {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
