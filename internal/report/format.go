// Package report writes results and team reports for people and for CI hosts, one renderer a format.
package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/owners/owners/internal/result"
)

// Format is a value of --format.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// Options adjust a format without changing what it says.
type Options struct {
	// Color lets the text format use the terminal's colours.
	Color bool
}

type renderer struct {
	format Format
	result func(io.Writer, *result.Result, Options) error
}

var renderers = []renderer{
	{Text, writeText},
	{JSON, func(w io.Writer, r *result.Result, _ Options) error { return WriteJSON(w, r) }},
}

// ParseFormat checks a format's name.
func ParseFormat(name string) (Format, error) {
	r, err := rendererOf(Format(name))
	return r.format, err
}

// Write renders a concluded result.
func Write(w io.Writer, format Format, r *result.Result, o Options) error {
	renderer, err := rendererOf(format)
	if err != nil {
		return err
	}
	return renderer.result(w, r, o)
}

func rendererOf(format Format) (renderer, error) {
	var names []string
	for _, r := range renderers {
		if r.format == format {
			return r, nil
		}
		names = append(names, string(r.format))
	}
	return renderer{}, fmt.Errorf("unknown format %q; choose one of %s", format, strings.Join(names, ", "))
}
