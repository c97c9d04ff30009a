package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2/maybe"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

// outputs collects --format and --output. Each --output goes with the --format next to it, so one
// run can write several formats.
type outputs struct {
	targets []target
	// hasLines is set for a command that can give the coverage of every line.
	hasLines bool
}

type target struct {
	format report.Format
	// file is empty for standard output.
	file string
}

// setter lets a function be a flag's value.
type setter func(string) error

func (s setter) Set(value string) error { return s(value) }
func (setter) String() string           { return "" }

func (o *outputs) flags() []cli.Flag {
	return []cli.Flag{
		&cli.GenericFlag{
			Name: "format", Usage: "write `FORMAT`: text, json, markdown, html, github, gitlab, gitcode, junit, sarif or lcov; may be repeated",
			Value: setter(func(name string) (err error) {
				o.open(func(t target) bool { return t.format == "" }).format, err = report.ParseFormat(name)
				return err
			}),
		},
		&cli.GenericFlag{
			Name: "output", Usage: "write the format before it to `FILE`, not to standard output",
			Value: setter(func(file string) error {
				if file == "" {
					return errors.New("it is empty")
				}
				o.open(func(t target) bool { return t.file == "" }).file = file
				return nil
			}),
		},
	}
}

// open returns the last target if it still has room, and otherwise a new one.
func (o *outputs) open(hasRoom func(target) bool) *target {
	if len(o.targets) == 0 || !hasRoom(o.targets[len(o.targets)-1]) {
		o.targets = append(o.targets, target{})
	}
	return &o.targets[len(o.targets)-1]
}

// check refuses, before any work is done, what could not be written afterwards.
func (o *outputs) check() error {
	if len(o.targets) == 0 {
		o.targets = []target{{}}
	}
	taken := map[string]bool{}
	for i := range o.targets {
		t := &o.targets[i]
		if t.file == "-" {
			t.file = ""
		}
		if taken[t.file] || t.format == "" && len(o.targets) > 1 {
			return errors.New("with several formats, follow each --format with its own --output; one may go without")
		}
		if t.format == report.LCOV && !o.hasLines {
			return report.ErrNoLines
		}
		if err := t.checkFolder(); err != nil {
			return err
		}
		t.format, taken[t.file] = cmp.Or(t.format, report.Text), true
	}
	return nil
}

// wantsLines reports whether a format needs the coverage of every line.
func (o *outputs) wantsLines() bool {
	return slices.ContainsFunc(o.targets, func(t target) bool { return t.format == report.LCOV })
}

// onStandardOutput returns the format that goes there, or "".
func (o *outputs) onStandardOutput() report.Format {
	for _, t := range o.targets {
		if t.file == "" {
			return t.format
		}
	}
	return ""
}

// renderer writes one thing in any format.
type renderer func(w io.Writer, format report.Format, options report.Options) error

// write renders every target. A file appears whole or not at all.
func (o *outputs) write(c *cli.Context, render renderer) error {
	if err := cmp.Or(o.check(), c.Err()); err != nil {
		return err
	}
	for _, t := range o.targets {
		var rendered bytes.Buffer
		options := report.Options{
			Color: t.file == "" && wantsColor(c.App.Writer), StepSummary: cmp.Or(os.Getenv("ATOMGIT_STEP_SUMMARY"), os.Getenv("GITHUB_STEP_SUMMARY")),
		}
		if err := render(&rendered, t.format, options); err != nil {
			return err
		}
		if err := t.deliver(c.App.Writer, rendered.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func (t target) checkFolder() error {
	if info, err := os.Stat(filepath.Dir(t.file)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: its folder does not exist", t.file)
	}
	return nil
}

func (t target) deliver(stdout io.Writer, data []byte) error {
	if t.file == "" {
		_, err := stdout.Write(data)
		return err
	}
	write := maybe.WriteFile
	if info, err := os.Lstat(t.file); err == nil && !info.Mode().IsRegular() {
		// A rename would replace the device, pipe or link itself.
		write = os.WriteFile
	}
	if err := write(t.file, data, 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", t.file, err)
	}
	return nil
}

// conclude runs a command, writes its result and turns the verdict into the exit status.
func (o *outputs) conclude(c *cli.Context, command func() (*result.Result, error)) error {
	if err := o.check(); err != nil {
		return err
	}
	r, err := command()
	if err != nil {
		return err
	}
	err = o.write(c, func(w io.Writer, format report.Format, options report.Options) error {
		return report.Write(w, format, r, options)
	})
	if err == nil && r.Verdict == result.Fail {
		return errBlocked
	}
	return err
}

// wantsColor follows no-color.org.
func wantsColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
