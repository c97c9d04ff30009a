package cxxtext

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Edit is a file's new version, with the places where its code differs from the old one.
type Edit struct {
	Tokens []Token
	// Added are the indexes of the tokens that are new, in rising order.
	Added []int
	// Gaps are where code was removed and nothing took its place: the index of the token that follows,
	// which is len(Tokens) at the file's end.
	Gaps []int
}

// Empty reports whether only comments and layout differ.
func (e Edit) Empty() bool { return len(e.Added)+len(e.Gaps) == 0 }

// Whole returns the edit that adds all of a file.
func Whole(source []byte) Edit {
	edit := Edit{Tokens: Tokenize(source)}
	edit.refine(nil, 0, len(edit.Tokens))
	return edit
}

// refineLimit is the most tokens in a rewritten stretch that is still compared token by token, since that
// takes quadratic time. In a longer one every token counts as new.
const refineLimit = 4000

// Compare finds the changed statements first, and then the changed tokens within them. Tokens alone would
// match a new function's brackets with its neighbours'. A file that had no old version has nil for it.
func Compare(before, after []byte) Edit { return compare(Tokenize(before), Tokenize(after)) }

// CompareLines is for another language than C++. Each line is one statement, and its indentation counts.
// Blank lines and those that start with # do not.
func CompareLines(before, after []byte) Edit { return compare(lineTokens(before), lineTokens(after)) }

func lineTokens(source []byte) (tokens []Token) {
	for i, line := range strings.Split(Normalize(source), "\n") {
		if code := strings.TrimSpace(line); code != "" && code[0] != '#' {
			// The quotes keep a line from reading as a brace or a keyword.
			text := strconv.Quote(strings.TrimRight(line, " \t"))
			tokens = append(tokens, Token{Text: text, Line: i + 1, LastLine: i + 1}, Token{Text: ";", Line: i + 1, LastLine: i + 1})
		}
	}
	return tokens
}

func compare(old, now []Token) Edit {
	edit := Edit{Tokens: now}
	oldPieces, oldStarts := pieces(old)
	newPieces, newStarts := pieces(edit.Tokens)
	for _, h := range alignToBlocks(diff(oldPieces, newPieces), oldPieces, newPieces) {
		edit.refine(old[oldStarts[h.oldStart]:oldStarts[h.oldEnd]], newStarts[h.start], newStarts[h.end])
	}
	if len(edit.Tokens) == 0 {
		edit.Gaps = nil // No line is left to stand for the removal.
	}
	return edit
}

// pieces cuts after each semicolon and brace, and around directives. The starts end with len(tokens).
func pieces(tokens []Token) (texts []string, starts []int) {
	starts = []int{0}
	for i, t := range tokens {
		if i+1 == len(tokens) || slices.Contains([]string{";", "{", "}", endOfDirective}, t.Text) || StartsDirective(tokens, i+1) {
			texts = append(texts, strings.Join(textsOf(tokens[starts[len(starts)-1]:i+1]), " "))
			starts = append(starts, i+1)
		}
	}
	return texts, starts
}

func textsOf(tokens []Token) []string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.Text
	}
	return texts
}

// refine records that Tokens[start:end] took the place of old.
func (e *Edit) refine(old []Token, start, end int) {
	hunks := []hunk{{oldEnd: len(old), end: end - start}}
	if len(old)+end-start <= refineLimit {
		hunks = diff(textsOf(old), textsOf(e.Tokens[start:end]))
	}
	for _, h := range hunks {
		if h.start == h.end {
			e.Gaps = append(e.Gaps, start+h.start)
		}
		for i := h.start; i < h.end; i++ {
			e.Added = append(e.Added, start+i)
		}
	}
}

// hunk replaces old[oldStart:oldEnd] by new[start:end].
type hunk struct{ oldStart, oldEnd, start, end int }

func diff(before, after []string) []hunk {
	// The library compares runes, so each distinct text becomes one. Those below this one are not all valid.
	const firstSymbol = 0xE000
	symbols := map[string]rune{}
	encode := func(texts []string) []rune {
		encoded := make([]rune, len(texts))
		for i, text := range texts {
			if symbols[text] == 0 {
				symbols[text] = firstSymbol + rune(len(symbols))
			}
			encoded[i] = symbols[text]
		}
		return encoded
	}
	old, now := encode(before), encode(after)
	if firstSymbol+len(symbols) > utf8.MaxRune {
		return []hunk{{oldEnd: len(old), end: len(now)}}
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // A time limit would let the answer depend on the machine.
	var hunks []hunk
	var h hunk
	for _, part := range append(differ.DiffMainRunes(old, now, false), diffmatchpatch.Diff{Type: diffmatchpatch.DiffEqual}) {
		switch length := utf8.RuneCountInString(part.Text); part.Type {
		case diffmatchpatch.DiffDelete:
			h.oldEnd += length
		case diffmatchpatch.DiffInsert:
			h.end += length
		default:
			if h.oldStart < h.oldEnd || h.start < h.end {
				hunks = append(hunks, h)
			}
			h = hunk{h.oldEnd + length, h.oldEnd + length, h.end + length, h.end + length}
		}
	}
	return hunks
}

// alignToBlocks slides each pure insertion or removal, where equal neighbours allow, to a place where it holds
// whole blocks. Otherwise a new block might be given the closing brace of an old one.
func alignToBlocks(hunks []hunk, before, after []string) []hunk {
	for i, h := range hunks {
		texts, start, end := after, h.start, h.end
		if h.start == h.end {
			texts, start, end = before, h.oldStart, h.oldEnd
		} else if h.oldStart < h.oldEnd {
			continue
		}
		roomAbove, roomBelow := h.start, len(after)-h.end
		if i > 0 {
			roomAbove -= hunks[i-1].end
		}
		if i+1 < len(hunks) {
			roomBelow = hunks[i+1].start - h.end
		}
		shift := 0
		for shift < roomBelow && texts[start+shift] == texts[end+shift] {
			shift++
		}
		for !balanced(texts[start+shift:end+shift]) && -shift < roomAbove && texts[start+shift-1] == texts[end+shift-1] {
			shift--
		}
		if balanced(texts[start+shift : end+shift]) {
			hunks[i] = hunk{h.oldStart + shift, h.oldEnd + shift, h.start + shift, h.end + shift}
		}
	}
	return hunks
}

func balanced(pieces []string) bool {
	depth := 0
	for _, piece := range pieces {
		if strings.HasSuffix(piece, "{") {
			depth++
		} else if strings.HasSuffix(piece, "}") {
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}
