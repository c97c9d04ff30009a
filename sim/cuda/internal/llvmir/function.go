package llvmir

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	valueName  = regexp.MustCompile(`%[-\w.$]+`)
	allocaLine = regexp.MustCompile(`^  (%[-\w.$]+) = alloca (.+), align (\d+)(?:, !.*)?$`)
	loadLine   = regexp.MustCompile(`^  (%[-\w.$]+) = load (\w+), ptr (%[-\w.$]+), align \d+(, !dbg !\d+)?`)
	storeLine  = regexp.MustCompile(`^  store (\w+) (.+), ptr (%[-\w.$]+), align \d+(, !dbg !\d+)?`)
	copyLine   = regexp.MustCompile(`^  call void @llvm\.memcpy\.p0\.p0\.i64\(ptr align (\d+) (.+), ptr align (\d+) (.+), i64 (\d+), i1 false\)[^,]*(, !dbg !\d+)?`)
	// vectorLine defines a pointer to one of CUDA's vector types that is moved in one instruction.
	vectorLine = regexp.MustCompile(`^  (%[-\w.$]+) = (?:alloca|getelementptr inbounds(?: nuw)?) %struct\.u?(float|int|double|long|longlong)([24]), (?:align|ptr [^,]+, i64)`)
)

// constraints has the types that fit a register, with their letters in inline assembly.
var constraints = map[string]string{"i8": "c", "i16": "h", "i32": "r", "i64": "l", "ptr": "l", "float": "f", "double": "d"}

const (
	// widest is the size of the widest access.
	widest = 16
	// From loopedCopy bytes on, clang would copy a byte at a time. Up to maxWideCopy, we unroll instead.
	loopedCopy  = 128
	maxWideCopy = 4096
)

type function struct {
	lines []string
	// scalars maps each variable that is only ever loaded and stored whole to its type.
	scalars map[string]string
	// flagged has the scalars that may be read before they are written.
	flagged map[string]bool
	// vectors maps a pointer to a vector type to that type's size.
	vectors map[string]int
}

func newFunction(lines []string) *function {
	f := &function{lines: lines, scalars: map[string]string{}, flagged: map[string]bool{}, vectors: map[string]int{}}
	for _, line := range lines[1:] {
		if m := vectorLine.FindStringSubmatch(line); m != nil {
			f.vectors[m[1]] = 4 * number(m[3])
			if m[2] != "float" && m[2] != "int" {
				f.vectors[m[1]] *= 2
			}
		}
		if m := allocaLine.FindStringSubmatch(line); m != nil {
			if constraints[m[2]] != "" {
				f.scalars[m[1]] = m[2]
			}
			continue
		}
		if m := loadLine.FindStringSubmatch(line); m != nil && f.scalars[m[3]] == m[2] {
			continue
		}
		if m := storeLine.FindStringSubmatch(line); m != nil && f.scalars[m[3]] == m[1] {
			line = m[2]
		}
		for _, name := range valueName.FindAllString(line, -1) {
			delete(f.scalars, name)
		}
	}
	return f
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (f *function) rewrite() []string {
	f.dropOverwrittenFills()
	for i, line := range f.lines {
		if isFill(line) {
			f.lines[i] = f.unwrite(line)
		} else if m := allocaLine.FindStringSubmatch(line); m != nil {
			f.lines[i] = f.variable(i, line, m[1], m[2], number(m[3]))
		} else if m := loadLine.FindStringSubmatch(line); m != nil && f.scalars[m[3]] != "" {
			f.lines[i] = fmt.Sprintf(`  %s = call %s asm sideeffect "%s", "=%s"()%s`, m[1], m[2], f.read(m[3]), constraints[m[2]], m[4])
		} else if m := storeLine.FindStringSubmatch(line); m != nil && f.scalars[m[3]] != "" {
			f.lines[i] = fmt.Sprintf(`  call void asm sideeffect "%s", "%s"(%s %s)%s`, f.write(m[3]), constraints[m[1]], m[1], m[2], m[4])
		} else if m := copyLine.FindStringSubmatch(line); m != nil {
			f.lines[i] = f.wideCopy(i, line, pointer{m[2], number(m[1])}, pointer{m[4], number(m[3])}, number(m[5]), m[6])
		}
	}
	return f.lines
}

func register(variable string) string { return fmt.Sprintf("%%v%x_", variable[1:]) }

// read and write return the assembly that accesses a scalar.
func (f *function) read(variable string) string {
	if f.flagged[variable] {
		return fmt.Sprintf("owners.read $0, %s, %s;", register(variable), flagRegister(variable))
	}
	return fmt.Sprintf("mov.b64 $0, %s;", register(variable))
}

func (f *function) write(variable string) string {
	if f.flagged[variable] {
		return fmt.Sprintf("mov.b64 %s, $0; mov.b64 %s, 1;", register(variable), flagRegister(variable))
	}
	return fmt.Sprintf("mov.b64 %s, $0;", register(variable))
}

func sizeOf(typeName string) string {
	return fmt.Sprintf("ptrtoint (ptr getelementptr (%s, ptr null, i32 1) to i64)", typeName)
}

// variable puts a scalar in a register, for speed. Any other variable gets a pointer that knows its
// bounds, and an alignment that suits every access: a GPU would hold most of them in registers.
func (f *function) variable(id int, line, name, typeName string, align int) string {
	if f.scalars[name] != "" {
		// The unused result keeps the numbering of unnamed values.
		return fmt.Sprintf(`  %s = call i32 asm sideeffect ".reg .b64 %s, %s;", "=r"()`, name, register(name), flagRegister(name))
	}
	if strings.Contains(typeName, ", i64 ") || strings.Contains(typeName, ", i32 %") {
		return line // Its size is known only at run time.
	}
	return fmt.Sprintf("  %%owners.%[1]d = alloca %[2]s, align %[3]d\n"+
		`  %[4]s = call ptr asm "owners.object $0, $1, $2;", "=l,l,l"(ptr %%owners.%[1]d, i64 %[5]s)`,
		id, typeName, max(align, widest), name, sizeOf(typeName))
}

type pointer struct {
	value string
	align int
}

// wideCopy moves an aligned struct, such as a float4, with the instructions that a GPU would use,
// so that its alignment is checked, its traffic counted as theirs, and its padding never moved alone.
func (f *function) wideCopy(id int, line string, to, from pointer, size int, location string) string {
	unit, element := min(to.align, from.align, widest), "i32"
	if f.vectors[to.value] == size || f.vectors[from.value] == size {
		// clang does not trust a cast of a declared array, but nvcc does. Floats say that there is no padding.
		unit, element = min(size, widest), "float"
	}
	narrowest := 8
	if size >= loopedCopy {
		narrowest = 4
	}
	if unit < narrowest || size == 0 || size%unit != 0 || size > maxWideCopy {
		return line
	}
	var out strings.Builder
	for offset := 0; offset < size; offset += unit {
		fmt.Fprintf(&out, "  %[1]s.from = getelementptr i8, ptr %[2]s, i64 %[4]d\n  %[1]s.to = getelementptr i8, ptr %[3]s, i64 %[4]d\n"+
			"  %[1]s = load %[5]s, ptr %[1]s.from, align %[6]d%[7]s\n  store %[5]s %[1]s, ptr %[1]s.to, align %[6]d%[7]s\n",
			fmt.Sprintf("%%owners.%d.%d", id, offset), from.value, to.value, offset, fmt.Sprintf("<%d x %s>", unit/4, element), unit, location)
	}
	return out.String()
}
