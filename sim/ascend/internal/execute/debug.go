package execute

import (
	"bytes"
	"io"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
)

// observer sees what a program prints, and for a job that is debugged, how it was started.
type observer struct {
	printed bytes.Buffer
	process *model.Process
}

// observe attaches an observer to a command. gateOnly are the variables that would get in a debugger's way.
func observe(job backend.Job, c *proc.Command, gateOnly []string) (*observer, error) {
	o := &observer{}
	if c.Stdout == nil {
		c.Stdout, c.Stderr = &o.printed, &o.printed
	}
	if !job.Debug {
		return o, nil
	}
	env := slices.DeleteFunc(append(slices.Clone(c.Env), "HOME="+c.Home, "TMPDIR="+c.Home), func(pair string) bool { return slices.Contains(gateOnly, pair) })
	o.process = &model.Process{CommandLine: model.CommandLine{Args: c.Args, Dir: c.Dir}, Env: env, Pipes: len(c.Files)}
	var err error
	if c.Stdin != nil {
		o.process.Stdin, err = io.ReadAll(c.Stdin)
		c.Stdin = bytes.NewReader(o.process.Stdin)
	}
	return o, err
}

func (o *observer) addTo(outcome model.Outcome) model.Outcome {
	outcome.Printed, outcome.Debug.Process = o.printed.String(), o.process
	return outcome
}
