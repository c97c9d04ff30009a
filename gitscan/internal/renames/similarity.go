package renames

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"regexp"
	"slices"
)

// Similarity is the share of the larger file that both hold, in millionths.
const (
	identical  = 1_000_000
	leastAlike = identical / 2
	// leastAlikeCode is enough for files that are half alike with their licence headers.
	leastAlikeCode = identical / 3
	leastAlikeName = identical * 3 / 4
)

// piece is the number of bytes that a file has in lines of one hash.
type piece struct {
	hash  uint64
	bytes int
}

var (
	// leadingComments takes a line of the C preprocessor for code, and other lines that start with # for comments.
	leadingComments = regexp.MustCompile(`^\x{feff}?(\s+|/\*(?s:.*?)\*/|<!--(?s:.*?)-->|"""(?s:.*?)"""|(//|--|;).*|#([^a-z\n].*)?(\n|$))*`)
	legalWords      = regexp.MustCompile(`(?i)copyright|licen[cs]e|版权`)
)

// withoutLicence drops the comments that a file starts with, if they hold a licence. Unrelated files
// share those, and in a short file they are most of the text.
func withoutLicence(data []byte) []byte {
	const longest = 8 << 10
	if header := leadingComments.Find(data[:min(len(data), longest)]); legalWords.Match(header) {
		return data[len(header):]
	}
	return data
}

var seed = maphash.MakeSeed()

// cut splits content into lines of at most 64 bytes, and sums them by hash.
func cut(data []byte) []piece {
	const longest = 64
	var pieces []piece
	if bytes.Contains(data, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	for line := range bytes.Lines(data) {
		for part := range slices.Chunk(line, longest) {
			pieces = append(pieces, piece{maphash.Bytes(seed, part), len(part)})
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.hash, b.hash) })
	summed := pieces[:0]
	for _, p := range pieces {
		if n := len(summed); n > 0 && summed[n-1].hash == p.hash {
			summed[n-1].bytes += p.bytes
		} else {
			summed = append(summed, p)
		}
	}
	return summed
}

// rank is zero for files that are too unlike.
func rank(source, destination *file) int {
	larger := max(source.size, destination.size)
	if larger == 0 || 3*min(source.size, destination.size) < larger {
		return 0
	}
	common := 0
	for a, b := source.pieces, destination.pieces; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].hash < b[0].hash:
			a = a[1:]
		case a[0].hash > b[0].hash:
			b = b[1:]
		default:
			common += min(a[0].bytes, b[0].bytes)
			a, b = a[1:], b[1:]
		}
	}
	alike := int(int64(common) * identical / int64(larger))
	shared, whole := common+min(source.header, destination.header), max(source.size+source.header, destination.size+destination.header)
	if alike >= leastAlike || alike >= leastAlikeCode && 2*shared >= whole {
		return alike
	}
	return 0
}
