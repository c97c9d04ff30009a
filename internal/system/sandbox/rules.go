package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// access is ordered: each level includes those before it.
type access int

const (
	list access = iota
	read
	write
)

// rule allows access to a path, which exists and holds no link, and to all below it.
type rule struct {
	path   string
	access access
}

// rules returns everything that the policy allows.
//
// A path inside a writable folder is never looked at: an earlier child may have put a link there.
func (p Policy) rules() []rule {
	var writable []string
	for _, path := range p.Write {
		if !slices.ContainsFunc(p.Write, func(outer string) bool { return outer != path && within(outer, path) }) {
			writable = append(writable, path)
		}
	}
	readable := slices.DeleteFunc(slices.Clone(p.Read), func(path string) bool {
		return slices.ContainsFunc(writable, func(outer string) bool { return within(outer, path) })
	})
	if p.Network {
		readable = append(readable, networkPaths...)
	}
	rules := slices.Clone(systemRules())
	for _, path := range append(resolve(writable), harmlessDevices...) {
		rules = append(rules, rule{path, write})
	}
	for _, path := range resolve(slices.DeleteFunc(readable, planted)) {
		if !covered(rules, path, read) {
			rules = append(rules, readRules(path, nil)...)
		}
	}
	return rules
}

// readRules allow reading path, apart from its `.git` and the private folders. Rules can only allow,
// so a folder that holds one of those is given entry by entry.
func readRules(path string, private []string) []rule {
	if slices.Contains(private, path) || strings.Contains(path+"/", "/.git/") {
		return nil
	}
	if !exists(filepath.Join(path, ".git")) && !slices.ContainsFunc(private, func(dir string) bool { return within(path, dir) }) {
		return []rule{{path, read}}
	}
	rules := []rule{{path, list}}
	entries, _ := os.ReadDir(path) // What we cannot list, the child does not get.
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 {
			rules = append(rules, readRules(filepath.Join(path, entry.Name()), private)...)
		}
	}
	return rules
}

// planted reports whether the way to path passes a link in the work tree. A change can commit one,
// with the name of an include folder, that leads anywhere.
func planted(path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Readlink(path); err != nil {
			continue
		}
		if ends := resolve([]string{workTree(), filepath.Dir(path)}); len(ends) == 2 && within(ends[0], ends[1]) {
			return true
		}
	}
	return false
}

func covered(rules []rule, path string, wanted access) bool {
	return slices.ContainsFunc(rules, func(r rule) bool { return r.access >= wanted && within(r.path, path) })
}

// resolve follows links, and drops the paths that are relative or do not exist.
func resolve(paths []string) []string {
	var resolved []string
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			continue
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			resolved = append(resolved, target)
		}
	}
	return resolved
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || rest[0] == filepath.Separator || os.IsPathSeparator(dir[len(dir)-1]))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
