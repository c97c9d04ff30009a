package dialect

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// edit replaces source[start:end]. Lines keep their numbers: it replaces no line break, and adds none without a #line.
type edit struct {
	start, end int
	text       string
}

func before(t token, text string) edit  { return edit{t.start, t.start, text} }
func after(t token, text string) edit   { return edit{t.end, t.end, text} }
func replace(t token, text string) edit { return edit{t.start, t.end, text} }

func apply(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.start >= done {
			out.WriteString(source[done:e.start] + e.text)
			done = e.end
		}
	}
	return out.String() + source[done:]
}

// suspect passes over the many files that plainly need no change, without the cost of tokens.
var suspect = regexp.MustCompile(`<<<|__ubuf__[^;*()]*\[|__ubuf__.*(alignas|__attribute__)|asc_update_addr_reg|asc_create_iter_reg|ext_vector_type|__mix__|__cube__|__vector__|__ssbuf__|aicore\]|(?m:^)KERNEL_TASK_TYPE_DEFAULT|` +
	`(?:static\s+constexpr|constexpr\s+static)\s+[\w:]*` + configSuffixes + `\s|` +
	`(?:static\s+constexpr|constexpr\s+static)\s[^=(){};]*;|` +
	`void\s+` + libraryNames + `\s*\(`)

var addressRegisterCall = regexp.MustCompile(`^asc_(update_addr|create_iter)_reg_b(8|16|32)$`)

// loop is a `for` statement: its counter, and the index of its last token.
type loop struct {
	counter string
	last    int
}

// editsFor returns what turns the dialect's own constructs into C++.
func editsFor(source string) []edit {
	tokenized := sync.OnceValue(func() tokens { return tokenize(source) })
	edits := memberEdits(source, tokenized)
	if !suspect.MatchString(source) {
		return edits
	}
	t := tokenized()
	var loops []loop
	for i := range t {
		for len(loops) > 0 && loops[len(loops)-1].last < i {
			loops = loops[:len(loops)-1]
		}
		switch text := t[i].text; {
		case text == "for" && t.at(i+1) == "(":
			loops = append(loops, t.loopAt(i))
		case text == "<<<" && t.at(i-1) != "operator":
			edits = append(edits, t.launch(i)...)
		case text == "__ubuf__":
			edits = append(edits, t.unifiedBufferArrays(i)...)
		case text == "__ssbuf__":
			edits = append(edits, t.scalarBufferAddress(i)...)
		case text == "__mix__" || text == "__cube__" || text == "__vector__":
			edits = append(edits, t.kernelType(i, source)...)
		case text == "static" && t.at(i+1) == "constexpr" || text == "constexpr" && t.at(i+1) == "static":
			edits = slices.Concat(edits, t.dependentConfig(i+2, source), t.missingInitializer(i+2))
		case text == "[" && slices.Contains([]string{"inline", "__inline__", "__forceinline__", "__aicore__"}, t.at(i-1)):
			edits = append(edits, t.placement(i)...)
		case text == "KERNEL_TASK_TYPE_DEFAULT" && t.at(i+1) == "(" && startsLine(source[:t[i].start]) && t[:i].openBraces() == 0:
			edits = append(edits, t.typeOfFile(i, source)...)
		case text == "extern":
			edits = append(edits, t.cppLinkage(i, source)...)
		case text == "ext_vector_type":
			edits = append(edits, t.shortVector(i)...)
		case strings.HasPrefix(text, "asc_") && addressRegisterCall.MatchString(text) && t.at(i+1) == "(":
			edits = append(edits, loopCounters(t[i+1], loops))
		}
	}
	return edits
}

// placement drops `[aicore]` and `[host, aicore]`, which say where a function may run.
func (t tokens) placement(open int) (edits []edit) {
	if last := t.closing(open); t.at(last-1) == "aicore" && last < len(t) {
		for _, part := range t[open : last+1] {
			edits = append(edits, replace(part, " "))
		}
	}
	return edits
}

// launch rewrites `f<T><<<config>>>` as a callable. The lambda leaves overloads and template
// arguments to the compiler, and the kernel's arguments are still evaluated once.
func (t tokens) launch(open int) []edit {
	first, end := t.calleeStart(open), t.find(open+1, ">>>", ";")
	if first < 0 || t.at(end) != ">>>" {
		return nil
	}
	return []edit{
		before(t[first], "::owners::program::Launcher([&](auto&... owners_arguments) { "),
		replace(t[open], "(owners_arguments...); }, ::owners::Site::Here(), "),
		replace(t[end], ")"),
	}
}

// calleeStart returns the first token of the qualified, perhaps templated, name that ends before end.
func (t tokens) calleeStart(end int) int {
	i := end - 1
	for depth := 0; i >= 0 && (depth > 0 || t.at(i) == ">" || t.at(i) == ">>>"); i-- {
		switch t.at(i) {
		case ">", ">>>":
			depth += len(t.at(i))
		case "<":
			depth--
		case ")":
			i = t.opening(i)
		}
	}
	if !t.isWord(i) {
		return -1
	}
	for t.at(i-1) == "::" {
		if i--; t.isWord(i-1) && !slices.Contains([]string{"else", "return", "do"}, t.at(i-1)) {
			i--
		}
	}
	return i
}

// unifiedBufferArrays rewrites `__ubuf__ T a[N], b[M];` as references to arrays in the simulated
// buffer. Each declarator becomes a typedef first, so that the compiler works out its type.
func (t tokens) unifiedBufferArrays(qualifier int) []edit {
	first := qualifier
	for first > 0 && t.at(first-1) == ")" && t.at(t.opening(first-1)-1) == "alignas" {
		first = t.opening(first-1) - 1
	}
	edits := []edit{replace(t[qualifier], "typedef")}
	if storage := t.at(first - 1); storage == "extern" || storage == "static" {
		edits = append(edits, replace(t[first-1], ""))
	}
	name := first
	for ; t.at(name+1) != "["; name++ {
		switch text := t.at(name); {
		case text == "alignas" || text == "__attribute__":
			// A typedef takes no alignas, and every array starts on a block anyway.
			last := t.closing(name + 1)
			for _, part := range t[name:min(last+1, len(t))] {
				edits = append(edits, replace(part, ""))
			}
			name = last
		case !t.isWord(name) && text != "::" && text != "<" && text != ">":
			return nil
		}
	}
	end := t.find(name, ";", ")", "=")
	if t.at(end) != ";" {
		return nil
	}
	var references strings.Builder
	for ; name < end; name = t.find(name, ",", ";") + 1 {
		if !t.isWord(name) || t.at(name+1) != "[" {
			return nil
		}
		edits = append(edits, before(t[name], "owners_type_of_"))
		fmt.Fprintf(&references, ` [[maybe_unused]] auto& %[1]s = ::owners::program::Array<owners_type_of_%[1]s>([] {}, "__ubuf__ %[1]s");`, t.at(name))
	}
	return append(edits, after(t[end], references.String()))
}

// scalarBufferAddress rewrites `reinterpret_cast<__ssbuf__ T*>(number)`, and the same cast in C's style.
func (t tokens) scalarBufferAddress(qualifier int) []edit {
	operand := t.find(qualifier, "*", ";") + 2
	if t.at(operand-1) != ">" && t.at(operand-1) != ")" {
		return nil
	}
	last := operand
	if t.at(operand) == "(" {
		last = t.closing(operand)
	}
	if isNumber := t.at(operand) >= "0" && t.at(operand) < ":"; last >= len(t) || last == operand && !isNumber {
		return nil
	}
	return []edit{before(t[operand], "(::owners::program::ScalarBuffer("), after(t[last], "))")}
}

// kernelType makes a kernel that is marked with its kinds of core say so when it starts.
func (t tokens) kernelType(mark int, source string) []edit {
	cores := "(1, 0)"
	if t.at(mark) == "__vector__" {
		cores = "(0, 1)"
	}
	if t.at(mark) == "__mix__" && t.closing(mark+1) < len(t) {
		cores = strings.Join(strings.Fields(source[t[mark].end:t[t.closing(mark+1)].end]), " ")
	}
	body := t.find(mark, "{", ";")
	if t.at(body) != "{" || t.at(mark-1) == "define" || t.at(mark-1) == "ifndef" {
		return nil
	}
	statement := " OWNERS_MIX" + cores + ";"
	if !slices.ContainsFunc(t[mark:body], func(between token) bool { return between.text == "#" }) {
		return []edit{after(t[body], statement)}
	}
	// Branches of an #if that differ in their marks share the body, so a macro tells it which mark was compiled.
	macro := fmt.Sprintf("OWNERS_MARK_%x_%d", crc32.ChecksumIEEE([]byte(source)), mark)
	resume := func(at token) string { return fmt.Sprintf("\n#line %d\n", 1+strings.Count(source[:at.start], "\n")) }
	return []edit{
		before(t[mark], "\n#define "+macro+resume(t[mark])),
		after(t[body], "\n#ifdef "+macro+"\n"+statement+"\n#endif"+resume(t[body])),
	}
}

// startsLine is false for what follows other text, or continues a macro.
func startsLine(earlier string) bool {
	rest, ended := strings.CutSuffix("\n"+earlier, "\n")
	return ended && !strings.HasSuffix(strings.TrimSuffix(rest, "\r"), `\`)
}

// typeOfFile moves a kernel type that is declared outside any function into the next kernel.
func (t tokens) typeOfFile(macro int, source string) []edit {
	last, body := t.closing(macro+1), t.find(t.find(macro, "__global__"), "{")
	if last >= len(t) || body >= len(t) {
		return nil
	}
	edits := []edit{after(t[body], " "+bare(source[t[macro].start:t[last].end]))}
	for _, part := range t[macro : last+1] {
		edits = append(edits, replace(part, ""))
	}
	return edits
}

func (t tokens) loopAt(keyword int) loop {
	found := loop{last: t.statementEnd(keyword)}
	if assign := t.find(keyword+2, "=", "{", ";", ")"); t.isWord(assign-1) && (t.at(assign) == "=" || t.at(assign) == "{") {
		found.counter = t.at(assign - 1)
	}
	return found
}

func (t tokens) statementEnd(first int) int {
	for t.at(first) == "for" && t.at(first+1) == "(" {
		first = t.closing(first+1) + 1
	}
	if t.at(first) == "{" {
		return t.closing(first)
	}
	return t.find(first, ";")
}

// loopCounters passes the counters of the enclosing loops, outermost first: the device takes them
// from its loop hardware, so the source names only the strides.
func loopCounters(parenthesis token, loops []loop) edit {
	var counters []string
	for _, l := range loops {
		if l.counter == "" {
			counters = nil
			continue
		}
		counters = append(counters, l.counter)
	}
	arguments := append([]string{"::owners::Site::Here()"}, counters[max(0, len(counters)-4):]...)
	return after(parenthesis, "::owners::reg::LoopCounters("+strings.Join(arguments, ", ")+"), ")
}
