// Package examples holds the bundled kernels, one folder each.
package examples

import "embed"

// FS holds each kernel's folder.
//
//go:embed */*
var FS embed.FS
