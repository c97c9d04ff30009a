package dialect

import (
	"regexp"
	"strings"
)

// The rewrites here are for valid kernels that the host's compiler or C library would get wrong.

// libraryNames are the functions of the C library that our headers declare or call, and that an operator may be named after.
const libraryNames = `(?:abs|div|pow|sqrt|exp|log|log2|log10|a?(?:sin|cos|tan)h?|erfc?|lgamma|floor|ceil|trunc|rint|fmod|fma|hypot|random)`

// configSuffixes end the names of the types that the vendor's templates take by reference.
const configSuffixes = `(?:Config|CastTrait)`

var (
	libraryName = regexp.MustCompile(`^` + libraryNames + `$`)
	configType  = regexp.MustCompile(configSuffixes + `$`)
)

// cppLinkage drops `extern "C"` from a kernel that is named like a function of the C library, which
// it would clash with or replace.
func (t tokens) cppLinkage(keyword int, source string) []edit {
	name := keyword + 1
	for t.isWord(name+1) || !t.isWord(name) && name == keyword+1 {
		name++
	}
	head := source[t[keyword].start:t[min(name, len(t)-1)].start]
	if !libraryName.MatchString(t.at(name)) || !strings.HasPrefix(head, `extern "C"`) || !strings.Contains(head, "__global__") {
		return nil
	}
	return []edit{{t[keyword].start, t[keyword].start + len(`extern "C"`), ""}}
}

// dependentConfig puts a lambda into the value of `static constexpr SomeConfig name = {...};`. Inside a
// template, that makes GCC wait with calls that take the name as a template argument. Otherwise GCC 12
// compiles them with the outer template's arguments in the place of their own, and may give no error.
func (t tokens) dependentConfig(first int, source string) []edit {
	name := first + 1
	for t.at(name) == "::" {
		name += 2
	}
	open := name + 1
	if t.at(open) == "=" {
		open++
	}
	if !configType.MatchString(t.at(name-1)) || t.at(open) != "{" || t.at(t.closing(open)+1) != ";" {
		return nil
	}
	start := "(static_cast<void>([] {}), " + strings.Join(strings.Fields(source[t[first].start:t[name-1].end]), "")
	if open == name+1 {
		start = " = " + start
	}
	return []edit{before(t[open], start), after(t[t.closing(open)], ")")}
}

// missingInitializer adds the braces that GCC alone asks for in `static constexpr Sizes<N> sizes;`.
func (t tokens) missingInitializer(first int) []edit {
	if end := t.find(first, ";", "=", "(", "{", "#"); t.at(end) == ";" && end > first+1 && t.isWord(end-1) {
		return []edit{after(t[end-1], "{}")}
	}
	return nil
}

// shortVector rewrites `typedef T name __attribute__((ext_vector_type(N)));`. GCC ignores that
// attribute, and would make the type a single T. Any other form becomes an error that names the
// attribute, and so counts as not simulated.
func (t tokens) shortVector(attribute int) []edit {
	name := attribute - 4
	if t.at(name+1) != "__attribute__" || t.at(name-2) != "typedef" || t.at(attribute+6) != ";" {
		return []edit{replace(t[attribute], "vector_size(ext_vector_type), aligned")}
	}
	edits := []edit{before(t[name-1], "::owners::narrow::Packed<"), after(t[name-1], ", "+t.at(attribute+2)+">")}
	for _, part := range t[name+1 : attribute+6] {
		edits = append(edits, replace(part, ""))
	}
	return edits
}
