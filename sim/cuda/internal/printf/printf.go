// Package printf formats a kernel's printf as C does.
package printf

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Arguments are those of one call.
type Arguments struct {
	// Packed holds the values, each aligned to its size. One that is missing reads as zero.
	Packed []byte
	// Text reads a string of at most so many bytes, or with a negative number a whole one.
	Text func(address uint64, most int) string

	offset, used int
}

func (a *Arguments) next(size int) uint64 {
	start := (a.offset + size - 1) / size * size
	if a.offset, a.used = start+size, a.used+1; a.offset > len(a.Packed) {
		return 0
	}
	return memory.Load(a.Packed[start:], size)
}

// maxWidth bounds a width or a precision.
const maxWidth = 4096

var conversionPattern = regexp.MustCompile(`%([-+ #0]*)(\*|\d*)(\.(?:\*|\d*))?(hh|h|ll|l|z|j|t|L)?([diouxXcspeEfFgGaA%])`)

// conversion is one % of a format. Its precision is negative when there is none.
type conversion struct {
	flags            string
	width, precision int
	length           string
	verb             byte
}

// Append formats onto out. It also returns the number of arguments used, as the device's printf does.
func Append(out []byte, format string, arguments Arguments) (_ []byte, used int) {
	return append(out, conversionPattern.ReplaceAllStringFunc(format, func(text string) string {
		parts := conversionPattern.FindStringSubmatch(text)
		c := conversion{flags: parts[1], width: arguments.number(parts[2]), precision: -1, length: parts[4], verb: parts[5][0]}
		if c.width < 0 {
			c.flags, c.width = c.flags+"-", -c.width
		}
		if parts[3] != "" {
			c.precision = arguments.number(parts[3][1:])
		}
		return c.format(&arguments)
	})...), arguments.used
}

func (a *Arguments) number(text string) int {
	n, _ := strconv.Atoi(text)
	if text == "*" {
		n = int(int32(a.next(4)))
	}
	return min(max(n, -maxWidth), maxWidth)
}

func (c conversion) format(arguments *Arguments) string {
	switch c.verb {
	case '%':
		return "%"
	case 'c':
		return c.pad("", string([]byte{byte(arguments.next(4))}), false)
	case 's':
		return c.pad("", arguments.Text(arguments.next(8), c.precision), false)
	case 'p':
		if address := arguments.next(8); address != 0 {
			return c.pad("0x", strconv.FormatUint(address, 16), false)
		}
		return c.pad("", "(nil)", false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return c.integer(arguments)
	}
	return c.float(math.Float64frombits(arguments.next(8)))
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) pad(prefix, body string, mayUseZeros bool) string {
	spare := max(0, c.width-len(prefix)-len(body))
	switch {
	case c.has("-"):
		return prefix + body + strings.Repeat(" ", spare)
	case c.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", spare) + body
	}
	return strings.Repeat(" ", spare) + prefix + body
}

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

// cased puts text in the case of the verb.
func (c conversion) cased(text string) string {
	if c.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (c conversion) integer(arguments *Arguments) string {
	width, narrow := map[string]uint{"hh": 8, "h": 16, "": 32}[c.length]
	t := ptx.Type{Class: ptx.Unsigned, Width: width}
	if !narrow {
		t.Width = 64
	}
	n, prefix, base := arguments.next(max(t.Size(), 4)), "", 10
	switch c.verb {
	case 'd', 'i':
		t.Class = ptx.Signed
		if prefix = c.sign(int64(t.Extend(n)) < 0); prefix == "-" {
			n = -n
		}
		t.Class = ptx.Unsigned
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; c.has("#") && t.Extend(n) != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(t.Extend(n), base)
	if c.precision >= 0 {
		digits = strings.TrimLeft(digits, "0")
		digits = strings.Repeat("0", max(0, c.precision-len(digits))) + digits
	}
	if base == 8 && c.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.cased(c.pad(prefix, digits, c.precision < 0))
}

func (c conversion) float(x float64) string {
	sign, verb := c.sign(math.Signbit(x)), c.verb|' '
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return c.cased(c.pad(sign, "nan", false))
	case math.IsInf(x, 0):
		return c.cased(c.pad(sign, "inf", false))
	case verb == 'a':
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', c.precision, 64)[2:], "p")
		power, _ := strconv.Atoi(exponent)
		return c.cased(c.pad(sign+"0x", fmt.Sprintf("%sp%+d", digits, power), true))
	}
	if c.precision < 0 {
		c.precision = 6
	}
	pattern := "%.*"
	if c.has("#") {
		pattern = "%#.*"
	}
	return c.cased(c.pad(sign, fmt.Sprintf(pattern+string(verb), c.precision, x), true))
}
