package cxxtext

import "strings"

// skippedTokens marks the branches of each #if that the preprocessor left out, with the directives that
// open them. A branch was taken if one of its lines was built. With no such record, the first is taken.
func skippedTokens(tokens []Token, built func(line int) bool) []bool {
	type conditional struct {
		// branch is the index of the directive that opened the present branch.
		branch int
		taken  bool
	}
	skipped := make([]bool, len(tokens))
	skip := func(start, end int) {
		for i := start; i < end; i++ {
			skipped[i] = true
		}
	}
	var open []conditional
	for i, t := range tokens {
		switch {
		case !StartsDirective(tokens, i):
		case strings.HasPrefix(t.Directive, "if"):
			open = append(open, conditional{branch: i})
		case EndsBranch(t) && len(open) > 0:
			c := &open[len(open)-1]
			if built == nil && !c.taken || built != nil && anyLine(tokens[directiveEnd(tokens, c.branch)].Line+1, t.Line, built) {
				c.taken = true
			} else {
				skip(c.branch, i)
			}
			c.branch = i
			if t.Directive == "endif" {
				if !c.taken {
					skip(i, directiveEnd(tokens, i)+1)
				}
				open = open[:len(open)-1]
			}
		}
	}
	return skipped
}

// EndsBranch reports whether the token is part of an #elif, #else or #endif.
func EndsBranch(t Token) bool { return strings.HasPrefix(t.Directive, "el") || t.Directive == "endif" }

// directiveEnd returns the index of the last token of the directive that holds token i.
func directiveEnd(tokens []Token, i int) int {
	for tokens[i].Text != endOfDirective {
		i++
	}
	return i
}

func anyLine(start, end int, has func(line int) bool) bool {
	for line := start; line < end; line++ {
		if has(line) {
			return true
		}
	}
	return false
}
