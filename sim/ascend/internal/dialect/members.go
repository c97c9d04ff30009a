package dialect

import (
	"regexp"
	"slices"
	"strings"
)

// The rewrites here are for members that are defined outside their class, in ways that GCC alone refuses.

var (
	memberAlias     = regexp.MustCompile(`(?m)^[ \t]+(?:using|(?:static\s+constexpr|constexpr\s+static)\s+[\w:]+)\s+(\w+)\s*=`)
	memberParameter = regexp.MustCompile(`(?m)^[ \t]+template\s*<[^<>=;{}]*[\s&](\w+)\s*>`)
	aliasTemplate   = regexp.MustCompile(`template\s*<([^<>;{}]*)>\s*using\s+(\w+)\s*=\s*(\w+)\s*<([^<>;{}]*)>\s*;`)
	parameterName   = regexp.MustCompile(`\w+\s*(?:,|$)`)
)

// memberEdits takes the source's tokens only if it needs them.
func memberEdits(source string, tokenized func() tokens) (edits []edit) {
	if !strings.Contains(source, "template") {
		return nil
	}
	var aliases []string
	for _, match := range memberAlias.FindAllStringSubmatch(source, -1) {
		aliases = append(aliases, match[1])
	}
	for _, match := range memberParameter.FindAllStringSubmatch(source, -1) {
		if name := match[1]; slices.Contains(aliases, name) {
			aliases = slices.DeleteFunc(aliases, func(alias string) bool { return alias == name })
			// A macro would go on using the old name.
			if !regexp.MustCompile(`#\s*define(?:\\\r?\n|.)*\b` + name + `\b`).MatchString(source) {
				edits = append(edits, tokenized().hiddenParameter(name)...)
			}
		}
	}
	for _, match := range aliasTemplate.FindAllStringSubmatch(source, -1) {
		if bare(strings.Join(parameterName.FindAllString(match[1], -1), "")) == bare(match[4]) {
			edits = append(edits, tokenized().definedThrough(match[2], match[3])...)
		}
	}
	return edits
}

func bare(code string) string { return strings.Join(strings.Fields(code), "") }

// hiddenParameter renames the last parameter of a member template in its definition, if the class has an alias
// or a constant of the same name. GCC would take that member.
func (t tokens) hiddenParameter(name string) (edits []edit) {
	var members []string
	for i := range t {
		if t.at(i) != "template" || t.at(i+1) != "<" {
			continue
		}
		end := t.find(i+2, ">", "<", "=")
		if t.at(end) != ">" || t.at(end-1) != name || t.at(end+1) == "template" {
			continue
		}
		open := t.find(end+1, "(", "{", ";")
		if t.at(open) != "(" {
			continue
		}
		if t.at(open-2) != "::" {
			if t.classDeclares(i, name) {
				members = append(members, t.at(open-1))
			}
			continue
		}
		if body := t.find(open, "{", ";"); t.at(body) == "{" && slices.Contains(members, t.at(open-1)) {
			for j := i; j < t.closing(body); j++ {
				if t.at(j) == name && t.at(j-1) != "::" {
					edits = append(edits, before(t[j], "owners_"))
				}
			}
		}
	}
	return edits
}

// classDeclares reports whether the braces around a token also hold `alias =`, as an alias or a constant has it.
func (t tokens) classDeclares(inside int, alias string) bool {
	open := inside
	for depth := 0; open >= 0 && (t.at(open) != "{" || depth > 0); open-- {
		switch t.at(open) {
		case "}":
			depth++
		case "{":
			depth--
		}
	}
	for i := t.find(open+1, alias, "}"); t.at(i) == alias; i = t.find(i+1, alias, "}") {
		if t.at(i+1) == "=" {
			return true
		}
	}
	return false
}

// definedThrough spells out the class in `Alias<T>::member(`, where the alias only renames it.
func (t tokens) definedThrough(alias, class string) (edits []edit) {
	for i := range t {
		if t.at(i) != alias || t.at(i+1) != "<" || t.at(i-1) == "::" {
			continue
		}
		if end := t.find(i, ">", ";"); t.at(end+1) == "::" && t.at(end+3) == "(" && t.at(t.find(end, "{", ";", ")", "}")) == "{" {
			edits = append(edits, replace(t[i], class))
		}
	}
	return edits
}
