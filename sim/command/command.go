// Package command runs a kernel's own test command, such as a vendor's simulator or a real device.
package command

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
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
	var printed strings.Builder
	exit, err := proc.Shell(ctx, command.Run, proc.Command{
		Dir: filepath.Join(job.Root, job.Dir), Home: job.Scratch, PassEnv: job.PassEnv, Limits: job.Limits, Stdout: &printed, Stderr: &printed,
	})
	if err != nil {
		return nil, err
	}
	result := model.Outcome{Case: "command", Finished: exit.Exceeded == "" && exit.Signal == "", Printed: printed.String()}
	if !exit.OK() {
		rule := finding.WrongResult
		if exit.Exceeded == proc.TimeLimit {
			rule = finding.Timeout
		} else if exit.Exceeded != "" || exit.Signal != "" {
			rule = finding.Crash
		}
		f := rule.At(job.Manifest.Path, command.Line, "`"+command.Run+"` "+exit.String())
		// The status tells an old failure from a new one.
		f.Subject, f.Detail = exit.String(), exit.Tail
		result.Findings = []finding.Finding{f}
	}
	return []model.Outcome{result}, nil
}
