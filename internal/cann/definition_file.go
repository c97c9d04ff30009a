package cann

import (
	"path"
	"strings"
)

// DefinesOperator reports whether a file is an operator's definition, whose host code the gate builds.
func DefinesOperator(file string) bool {
	return strings.HasSuffix(file, definitionSuffix) && inFolder(path.Dir(file), hostDir)
}
