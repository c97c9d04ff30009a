package kernels

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// minSimilarity is the share of lines that makes a move, as it does for git.
	minSimilarity = 0.5
	// sameNameBonus lets code that keeps its name change more.
	sameNameBonus = 0.4
	// maxCandidates bounds the comparisons for one lookup, so that many equal files take linear time.
	maxCandidates = 16
)

// fingerprint is the lines of some code, as written and with the code's own names left out, since
// a rename changes those on many lines.
type fingerprint struct {
	name              string
	written, nameless map[string]bool
}

var comment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// fingerprint leaves out comments, so that a shared licence makes nothing alike. A file that cannot
// be read adds no line.
func (s *Set) fingerprint(name string, files, ownNames []string) fingerprint {
	p := fingerprint{name: path.Base(name), written: map[string]bool{}, nameless: map[string]bool{}}
	for _, file := range files {
		data, _ := s.tree.ReadFile(file)
		ownNames := append(slices.Clip(ownNames), strings.TrimSuffix(path.Base(file), path.Ext(file)))
		for line := range strings.Lines(comment.ReplaceAllString(string(data), "")) {
			if strings.ContainsFunc(line, unicode.IsLetter) {
				p.written[strings.Join(strings.Fields(line), "")], p.nameless[withoutNames(line, ownNames)] = true, true
			}
		}
	}
	return p
}

var word = regexp.MustCompile(`[A-Z]?[a-z\d]+|[A-Z][A-Z\d]*|[^\w\s]`)

// words splits code so that rms_norm, RmsNorm and RMS_NORM are the same.
func words(code string) string {
	return " " + strings.ToLower(strings.Join(word.FindAllString(code, -1), "  ")) + " "
}

func withoutNames(line string, names []string) string {
	line = words(line)
	for _, name := range names {
		line = strings.ReplaceAll(line, words(name), "\x00")
	}
	return line
}

func (p fingerprint) similarity(other fingerprint) float64 {
	score := max(sharedPart(p.written, other.written), sharedPart(p.nameless, other.nameless))
	if p.name == other.name {
		score += sameNameBonus
	}
	return score
}

func sharedPart(a, b map[string]bool) float64 {
	shared := 0
	for line := range a {
		if b[line] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}

func (p fingerprint) features() []string {
	return slices.AppendSeq(slices.AppendSeq([]string{"\n" + p.name}, maps.Keys(p.written)), maps.Keys(p.nameless))
}

// similarIndex finds the fingerprint that is most like another. Each is found at most once.
type similarIndex struct {
	prints  map[string]fingerprint
	holders map[string][]string
}

func newSimilarIndex() *similarIndex {
	return &similarIndex{prints: map[string]fingerprint{}, holders: map[string][]string{}}
}

func (x *similarIndex) add(name string, p fingerprint) {
	x.prints[name] = p
	for _, feature := range p.features() {
		x.holders[feature] = append(x.holders[feature], name)
	}
}

// take removes and returns the most similar entry, if its score is at least that high. Otherwise it returns "".
func (x *similarIndex) take(p fingerprint, least float64) string {
	found, best := "", 0.0
	for _, name := range x.candidates(p) {
		if score := x.prints[name].similarity(p); score >= least && score > best {
			found, best = name, score
		}
	}
	delete(x.prints, found)
	return found
}

// candidates are the entries that share the rarest lines with p.
func (x *similarIndex) candidates(p fingerprint) []string {
	features := p.features()
	slices.SortFunc(features, func(a, b string) int { return cmp.Or(len(x.holders[a])-len(x.holders[b]), strings.Compare(a, b)) })
	var found []string
	for _, feature := range features {
		holders := x.holders[feature]
		for i := 0; i < len(holders) && len(found) < maxCandidates; i++ {
			if _, left := x.prints[holders[i]]; !left {
				// Dropping what was taken keeps later lookups from passing over it again.
				holders[i] = holders[0]
				holders, i = holders[1:], i-1
				x.holders[feature] = holders
			} else if !slices.Contains(found, holders[i]) {
				found = append(found, holders[i])
			}
		}
	}
	return found
}
