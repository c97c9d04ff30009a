package ptx

import (
	"math"
	"strconv"
	"strings"
)

// maxNesting bounds the scopes that the look-up of one name walks through.
const maxNesting = 100

func newScope(parent *Scope) *Scope {
	return &Scope{Parent: parent, Variables: map[string]*Variable{}, Labels: map[string]int{}, registers: map[string]int{}, predicates: map[string]bool{}}
}

func (p *parser) body(f *Function) {
	p.expect("{")
	f.Scope = newScope(nil)
	for _, params := range [][]*Variable{f.Params, f.Results} {
		for _, param := range params {
			f.Scope.Variables[param.Name] = param
		}
	}
	for scope, depth := f.Scope, 0; scope != nil; {
		switch {
		case p.token == "":
			p.unexpected(`"}"`)
			return
		case p.accept("{"):
			if scope, depth = newScope(scope), depth+1; depth > maxNesting {
				p.fail("braces are nested more than %d deep", maxNesting)
			}
		case p.accept("}"):
			scope, depth = scope.Parent, depth-1
		case p.token[0] == '.':
			p.directive(f, scope)
		case !p.accept(";"):
			p.statement(f, scope)
		}
	}
}

func (p *parser) directive(f *Function, scope *Scope) {
	switch p.token {
	case ".loc":
		line := p.line
		p.next()
		p.sourceFile, p.sourceLine = p.count(), p.count()
		if f.SourceLine == 0 {
			f.SourceFile, f.SourceLine = p.sourceFile, p.sourceLine
		}
		p.skipLine(line)
	case ".file":
		p.file()
	case ".pragma", ".callprototype", ".calltargets", ".branchtargets":
		p.skipPast(";")
	case ".reg":
		p.registers(scope)
	default:
		for _, variable := range p.variables() {
			scope.Variables[variable.Name] = variable
		}
	}
}

// registers keeps no type but .pred: every register is 64 bits wide, and instructions carry the types.
func (p *parser) registers(scope *Scope) {
	var isPredicate bool
	for strings.HasPrefix(p.token, ".") {
		isPredicate = p.next() == ".pred"
	}
	for more := true; more; more = p.accept(",") {
		name := p.name()
		if p.accept("<") {
			name += "<>"
			scope.registers[name] = p.count()
			p.expect(">")
		} else {
			scope.registers[name] = 0
		}
		if isPredicate {
			scope.predicates[name] = true
		}
	}
	p.expect(";")
}

func (p *parser) statement(f *Function, scope *Scope) {
	in := Instruction{Position: p.position(), Scope: scope}
	if p.accept("@") {
		in.Guard = &Operand{Negated: p.accept("!")}
		in.Guard.Name = p.name()
	}
	in.Opcode = p.name()
	if in.Guard == nil && p.accept(":") {
		scope.Labels[in.Opcode] = len(f.Body)
		return
	}
	for strings.HasPrefix(p.token, ".") {
		in.Opcode += p.next()
	}
	for more := p.token != ";"; more; more = p.accept(",") {
		in.Operands = append(in.Operands, p.operand())
	}
	if p.token != ";" {
		p.skipOpaque()
		in.Operands = []Operand{{Kind: Opaque}}
	}
	p.expect(";")
	f.Body = append(f.Body, in)
}

// skipOpaque passes over operands that we do not read. Two words in a row are no operand, but the
// next statement after a missing semicolon.
func (p *parser) skipOpaque() {
	for afterWord := true; p.token != "" && p.token != ";"; p.next() {
		word := isWordByte(p.token[0])
		if word && afterWord {
			return
		}
		afterWord = word
	}
}

// operand stops at the first token that it cannot read, which leaves the statement opaque.
func (p *parser) operand() Operand {
	switch {
	case p.accept("["):
		return p.address()
	case p.accept("{"):
		return p.group(Vector, "}")
	case p.accept("("):
		return p.group(List, ")")
	}
	first := p.simpleOperand()
	if p.accept("|") {
		return Operand{Kind: Pair, Elements: []Operand{first, p.simpleOperand()}}
	}
	return first
}

func (p *parser) address() Operand {
	address := p.simpleOperand()
	if address.Kind == Integer {
		address.Value += p.offset()
	}
	if address.Kind > Integer || !p.accept("]") {
		return Operand{Kind: Opaque}
	}
	address.Kind = Address
	return address
}

func (p *parser) group(kind OperandKind, end string) Operand {
	group := Operand{Kind: kind}
	for more := p.token != end; more; more = p.accept(",") {
		group.Elements = append(group.Elements, p.simpleOperand())
	}
	if !p.accept(end) {
		return Operand{Kind: Opaque}
	}
	return group
}

func (p *parser) simpleOperand() Operand {
	negated := p.accept("!")
	if isName(p.token) {
		return Operand{Negated: negated, Name: p.next(), Value: p.offset()}
	}
	number := p.number()
	if negated {
		return Operand{Kind: Opaque}
	}
	return number
}

// offset reads any number of terms such as +8, -4 and +-4.
func (p *parser) offset() uint64 {
	var sum uint64
	for p.accept("+") || p.token == "-" {
		term := p.number()
		if term.Kind != Integer {
			p.unexpected("a whole number")
		}
		sum += term.Value
	}
	return sum
}

func (p *parser) number() Operand {
	negative := p.accept("-")
	number, ok := parseNumber(p.token)
	if !ok {
		return Operand{Kind: Opaque}
	}
	p.next()
	switch {
	case !negative:
	case number.Kind == Integer:
		number.Value = -number.Value
	case number.Kind == Single:
		number.Value ^= 1 << 31
	default:
		number.Value ^= 1 << 63
	}
	return number
}

func parseNumber(token string) (Operand, bool) {
	if token == "" || !isDigit(token[0]) {
		return Operand{}, false
	}
	token = strings.ToLower(token)
	if digits, ok := strings.CutPrefix(token, "0f"); ok {
		bits, err := strconv.ParseUint(digits, 16, 32)
		return Operand{Kind: Single, Value: bits}, err == nil
	}
	if digits, ok := strings.CutPrefix(token, "0d"); ok {
		bits, err := strconv.ParseUint(digits, 16, 64)
		return Operand{Kind: Double, Value: bits}, err == nil
	}
	if n, err := strconv.ParseUint(strings.TrimSuffix(token, "u"), 0, 64); err == nil {
		return Operand{Kind: Integer, Value: n}, true
	}
	f, err := strconv.ParseFloat(token, 64)
	return Operand{Kind: Double, Value: math.Float64bits(f)}, err == nil && strings.ContainsAny(token, ".e")
}
