package printf

import (
	"encoding/binary"
	"math"
	"testing"
)

// The expected text is what glibc prints.
func TestFormatsAsCDoes(t *testing.T) {
	for _, c := range []struct {
		format string
		values []any
		want   string
	}{
		{"%d|%5d|%-5d|%05d|%+d|% d|%.3d|%.0d", []any{int32(-1), int32(2), int32(3), int32(-4), int32(5), int32(6), int32(7), int32(0)}, "-1|    2|3    |-0004|+5| 6|007|"},
		{"%u %hhd %hx %lld %zu", []any{int32(-1), int32(255), int32(-1), int64(math.MinInt64), int64(9)}, "4294967295 -1 ffff -9223372036854775808 9"},
		{"%#x %#X %#o %#x %c%%", []any{int32(255), int32(255), int32(8), int32(0), int32('a')}, "0xff 0XFF 010 0 a%"},
		{"%f %.0f %8.2e %E", []any{1.5, 2.5, 12345.678, 1e-10}, "1.500000 2 1.23e+04 1.000000E-10"},
		{"%g %g %g %g %#g", []any{100000.0, 1e6, 0.0001, 1.0 / 3, 1.0}, "100000 1e+06 0.0001 0.333333 1.00000"},
		{"%f %5F %a", []any{math.Inf(-1), math.NaN(), 3.0}, "-inf   NAN 0x1.8p+1"},
		{"%*d|%-*.*f|", []any{int32(4), int32(1), int32(6), int32(1), 0.25}, "   1|0.2   |"},
		{"%s %.2s %6s %p", []any{int64(1), int64(1), int64(1), int64(0)}, "text te   text (nil)"},
	} {
		arguments := Arguments{Text: func(_ uint64, most int) string { return "text"[:min(4, uint(most))] }}
		for _, value := range c.values {
			for len(arguments.Packed)%binary.Size(value) != 0 {
				arguments.Packed = append(arguments.Packed, 0xff)
			}
			arguments.Packed, _ = binary.Append(arguments.Packed, binary.LittleEndian, value)
		}
		if got, used := Append(nil, c.format, arguments); string(got) != c.want || used != len(c.values) {
			t.Errorf("%q gives %q from %d arguments, want %q", c.format, got, used, c.want)
		}
	}
}
