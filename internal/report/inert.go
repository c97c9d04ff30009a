package report

import "github.com/owners/owners/internal/inert"

// Inert is [inert.Line].
func Inert(text string) string { return inert.Line(text) }
