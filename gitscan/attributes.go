package gitscan

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/objects"
)

const attributesFile = ".gitattributes"

// Git does all converting between a blob and a file. These only say when it is worth asking.
var (
	convertsOnCheckout = regexp.MustCompile(`filter=|ident|crlf|working-tree-encoding`)
	convertsOnCommit   = regexp.MustCompile(`filter=|ident|crlf|working-tree-encoding|text|eol`)
)

// conversionSettings is what the clone and the user have set, outside any tree.
type conversionSettings struct {
	config     map[string]string
	attributes []byte
}

func (r *Repo) readConversionSettings() conversionSettings {
	s := conversionSettings{config: map[string]string{"core.autocrlf": r.setting("core", "autocrlf"), "core.eol": r.setting("core", "eol")}}
	// This fails where nothing is set or git is absent, and then the clone's own settings stand.
	listing, _ := r.git.Output("config", "-z", "--get-regexp", `^(core\.(autocrlf|eol|attributesfile)|filter\..*\.(smudge|process))$`)
	for record := range strings.SplitSeq(listing, "\x00") {
		name, value, _ := strings.Cut(record, "\n")
		s.config[name] = value
	}
	home, _ := os.UserHomeDir()
	users := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "attributes")
	if named := s.config["core.attributesfile"]; named != "" {
		users = under(r.root, strings.Replace(named, "~/", home+"/", 1))
	}
	for _, name := range []string{filepath.Join(r.commonDir, "info", "attributes"), users, "/etc/gitattributes"} {
		data, _ := os.ReadFile(name) // most clones have none of them
		s.attributes = append(s.attributes, data...)
	}
	return s
}

func (s conversionSettings) autoCRLF() bool {
	return !isOff(cmp.Or(s.config["core.autocrlf"], "false"))
}

func (s conversionSettings) writesCRLF() bool {
	return s.autoCRLF() && s.config["core.autocrlf"] != "input" || s.config["core.eol"] == "crlf"
}

// attributeFiles reads each .gitattributes of a tree.
func (t *Tree) attributeFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, entry := range t.entries {
		if strings.HasSuffix(entry.Name, attributesFile) && path.Base(entry.Name) == attributesFile && entry.Mode.IsFile() && entry.Mode != filemode.Symlink {
			data, err := t.content(entry)
			if err != nil {
				return nil, err
			}
			files[entry.Name] = data
		}
	}
	return files, nil
}

func (r *Repo) mentions(words *regexp.Regexp, attributeFiles map[string][]byte) bool {
	return words.Match(r.conversion().attributes) || slices.ContainsFunc(slices.Collect(maps.Values(attributeFiles)), words.Match)
}

// committedIDs asks git what it would store for the files of the work tree that may have changed.
// With no git it is empty, and such a file counts as changed if its bytes differ from the blob.
func (t *Tree) committedIDs() (map[string]objects.ID, error) {
	attributes, err := t.attributeFiles()
	if err != nil || !t.repo.conversion().autoCRLF() && !t.repo.mentions(convertsOnCommit, attributes) {
		return nil, err
	}
	var names []string
	for _, entry := range t.entries {
		if entry.ID == "" && entry.Mode != filemode.Symlink {
			names = append(names, entry.Name)
		}
	}
	if _, err := t.repo.git.Output("rev-parse", "--git-dir"); err != nil { // absent, or it distrusts the clone's owner
		return nil, nil
	}
	const batch = 256
	ids := map[string]objects.ID{}
	for some := range slices.Chunk(names, batch) {
		out, err := t.repo.git.Output(append([]string{"hash-object", "--"}, some...)...)
		if err != nil {
			return nil, err
		}
		for i, hash := range strings.Fields(out) {
			ids[some[i]], _ = t.repo.objects.ParseID(hash)
		}
	}
	return ids, nil
}
