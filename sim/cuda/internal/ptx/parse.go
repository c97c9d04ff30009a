package ptx

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// maxCount bounds every size and count in a declaration, so that sums of them cannot overflow.
const maxCount = 1<<31 - 1

// parser stops at its first mistake: fail empties the scanner, which ends every loop.
type parser struct {
	scanner
	module                 *Module
	sourceFile, sourceLine int
	err                    *Error
}

// Parse reads a module. The error is an [*Error].
func Parse(text string) (*Module, error) {
	p := &parser{scanner: scanner{rest: text, line: 1}, module: &Module{Files: map[int]string{}}}
	p.next()
	for p.token != "" {
		p.topLevel()
	}
	if p.err != nil {
		return p.module, p.err
	}
	return p.module, nil
}

func (p *parser) position() Position { return Position{p.line, p.sourceFile, p.sourceLine} }

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &Error{p.position(), fmt.Sprintf(format, args...)}
	}
	p.token, p.rest = "", ""
}

func (p *parser) unexpected(want string) {
	if p.token == "" {
		p.fail("expected %s, but the text ends", want)
		return
	}
	p.fail("expected %s, not %.40q", want, p.token)
}

func (p *parser) expect(want string) {
	if !p.accept(want) {
		p.unexpected(strconv.Quote(want))
	}
}

func (p *parser) name() string {
	if !isName(p.token) {
		p.unexpected("a name")
	}
	return p.next()
}

func (p *parser) count() int {
	n, err := strconv.ParseUint(p.token, 0, 31)
	if err != nil {
		p.unexpected("a count below 2^31")
		return 0
	}
	p.next()
	return int(n)
}

// skipPast moves beyond the next token that equals end.
func (p *parser) skipPast(end string) {
	for p.token != "" && p.token != end {
		p.next()
	}
	p.expect(end)
}

func (p *parser) topLevel() {
	extern := false
	for p.token == ".visible" || p.token == ".weak" || p.token == ".common" || p.token == ".extern" {
		extern = p.next() == ".extern"
	}
	switch p.token {
	case ".version":
		p.next()
		p.next()
	case ".target":
		p.next()
		for more := true; more; more = p.accept(",") {
			p.name()
		}
	case ".address_size":
		if p.next(); !p.accept("64") {
			p.unexpected("64-bit addresses")
		}
	case ".file":
		p.file()
	case ".section":
		p.skipPast("}")
	case ".pragma":
		p.skipPast(";")
	case ".alias":
		p.next()
		alias := p.name()
		p.expect(",")
		p.module.Aliases = append(p.module.Aliases, Alias{Name: alias, Target: p.name()})
		p.expect(";")
	case ".entry", ".func":
		p.function()
	default:
		for _, variable := range p.variables() {
			variable.Extern = extern
			p.module.Variables = append(p.module.Variables, variable)
		}
	}
}

// file reads `.file 1 "name"`, where a folder may precede the name.
func (p *parser) file() {
	line := p.line
	p.next()
	number := p.count()
	var name string
	for strings.HasPrefix(p.token, `"`) {
		part, err := strconv.Unquote(p.token)
		if err != nil {
			p.unexpected("a file name")
		}
		if p.next(); path.IsAbs(part) {
			name = ""
		}
		name = path.Join(name, part)
	}
	p.module.Files[number] = name
	p.skipLine(line)
}

func (p *parser) function() {
	p.sourceFile, p.sourceLine = 0, 0
	f := &Function{Position: p.position(), Entry: p.next() == ".entry"}
	if p.token == "(" {
		f.Results = p.parameters()
	}
	f.Name = p.name()
	if p.token == "(" {
		f.Params = p.parameters()
	}
	for strings.HasPrefix(p.token, ".") {
		p.tuning(f)
	}
	if !p.accept(";") {
		p.body(f)
	}
	p.module.Functions = append(p.module.Functions, f)
}

// tuning reads a directive between a function's parameters and its body.
func (p *parser) tuning(f *Function) {
	directive := p.next()
	if directive == ".pragma" {
		p.skipPast(";")
		return
	}
	product := 1
	for p.token != "" && isDigit(p.token[0]) {
		product = min(product*p.count(), maxCount)
		p.accept(",")
	}
	if directive == ".maxntid" || directive == ".reqntid" {
		f.MaxThreads = product
	}
}

func (p *parser) parameters() []*Variable {
	var params []*Variable
	p.expect("(")
	for p.token != "" && p.token != ")" {
		params = append(params, p.declarator(p.attributes()))
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	return params
}

// variables reads a declaration through its semicolon.
func (p *parser) variables() []*Variable {
	var variables []*Variable
	common := p.attributes()
	for more := true; more; more = p.accept(",") {
		variable := p.declarator(common)
		if p.accept("=") {
			p.initializer(variable)
		}
		variables = append(variables, variable)
	}
	p.expect(";")
	return variables
}

// attributes reads what precedes a declared name. A .reg parameter keeps the Generic space.
func (p *parser) attributes() Variable {
	v := Variable{Position: p.position()}
	elements, pointee := 1, false
	for strings.HasPrefix(p.token, ".") {
		word := p.next()[1:]
		if space, ok := spaces[word]; ok {
			if !pointee {
				v.Space = space
			}
			continue
		}
		if t, ok := TypeNamed(word); ok {
			v.Type = t
			continue
		}
		switch word {
		case "align":
			if align := p.count(); !pointee {
				v.Align = align
			}
		case "v2", "v4":
			elements = int(word[1] - '0')
		case "ptr":
			pointee = true // What follows describes the memory that it points to.
		case "texref", "surfref", "samplerref":
			v.Type = U64
		case "attribute":
			p.skipPast(")")
		case "reg":
		default:
			p.fail("unknown directive .%.40s", word)
		}
	}
	if v.Size = elements * v.Type.Size(); v.Size == 0 {
		p.unexpected("a declaration with a type")
	}
	v.Align = max(v.Align, v.Size, 1)
	return v
}

func (p *parser) declarator(v Variable) *Variable {
	v.Name = p.name()
	for p.accept("[") {
		v.Array = true
		length := 0
		if p.token != "]" {
			length = p.count()
		}
		if v.Size *= length; v.Size > maxCount {
			p.fail("%s is larger than 2 GiB", v.Name)
		}
		p.expect("]")
	}
	return &v
}

// initializer flattens nested braces, which is right when every inner list is complete.
func (p *parser) initializer(v *Variable) {
	for depth := 0; p.token != ""; {
		for p.accept("{") {
			depth++
		}
		if p.accept("generic") {
			p.expect("(")
			symbol := p.name()
			p.expect(")")
			v.Init = append(v.Init, Operand{Name: symbol, Value: p.offset()})
		} else if value := p.simpleOperand(); value.Kind != Opaque {
			v.Init = append(v.Init, value)
		} else {
			p.unexpected("an initial value")
		}
		for depth > 0 && p.accept("}") {
			depth--
		}
		if depth == 0 {
			break
		}
		p.expect(",")
	}
	given := len(v.Init) * v.Type.Size()
	if v.Size == 0 {
		v.Size = given
	}
	if given > v.Size {
		p.fail("%s has more initial values than elements", v.Name)
	}
}
