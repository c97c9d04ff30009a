package cann

import (
	"slices"
	"strings"
)

// ChipOfSource tells from the names of an operator's kernel sources which chip one of them is for.
func ChipOfSource(source string, all []string) Chip {
	isNewest := func(name string) bool {
		return forNewestChip(name) || strings.Contains(name, "/"+archFolder(newestChip)+"/")
	}
	if !isNewest(source) && slices.ContainsFunc(all, isNewest) {
		return Ascend910B
	}
	return Ascend950
}
