// Package command runs a kernel's own test command, such as a vendor's simulator or a real device.
package command

import (
	"context"
	"path/filepath"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
)

// The shell's exit statuses for a program that it could not start.
const (
	notExecutable = 126
	notFound      = 127
)

func init() { backend.Register(model.Command, shell{}) }

type shell struct{}

// Compiler returns none: the command brings its own tools.
func (shell) Compiler(context.Context, *toolchain.Tools) (toolchain.Compiler, error) {
	return toolchain.Compiler{}, nil
}

// SelfTest runs the command with sh, in the scratch copy of the kernel's folder.
func (shell) SelfTest(ctx context.Context, job backend.Job) ([]model.Outcome, error) {
	command := job.Manifest.Kind.(model.Shell)
	exit, err := proc.Run(ctx, proc.Command{
		Args: []string{"/bin/sh", "-c", command.Run}, Dir: filepath.Join(job.Root, job.Dir),
		Home: job.Scratch, PassEnv: job.PassEnv, Limits: job.Limits,
	})
	if err != nil {
		return nil, err
	}
	result := model.Outcome{Case: "command", Finished: exit.Exceeded == "" && exit.Signal == ""}
	if exit.Code == notExecutable || exit.Code == notFound {
		// The test did not fail: it never ran, and may once something is installed.
		result.Finished, result.Provisional = false, true
	}
	if !exit.OK() {
		rule := finding.WrongResult
		if exit.Exceeded == proc.TimeLimit {
			rule = finding.Timeout
		} else if exit.Exceeded != "" || exit.Signal != "" {
			rule = finding.Crash
		}
		f := rule.At(job.Manifest.Path, command.Line, "`"+command.Run+"` "+exit.String())
		f.Detail = exit.Tail
		result.Findings = []finding.Finding{f}
	}
	return []model.Outcome{result}, nil
}
