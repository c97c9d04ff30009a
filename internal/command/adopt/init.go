// Package adopt helps a repository take up the tool: it writes the first settings and a CI job.
package adopt

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/owners"
)

//go:embed templates
var templates embed.FS

// jobs maps each CI system to the place of its job.
var jobs = map[string]string{"github": ".github/workflows/owners.yml", "gitlab": ".gitlab/owners.yml", "gitcode": ".gitcode/workflows/owners.yml"}

// Request says what to write.
type Request struct {
	// CI is "github", "gitlab", "gitcode", or empty for no job.
	CI     string
	Shards int
	// Version is that of this program. If it is a release, the job installs the same.
	Version string
}

// facts fill the templates.
type facts struct {
	File    string
	Dialect owners.Dialect
	Team    string
	// Packages are the Debian packages that the repository's kernels need.
	Packages string
	// Setup is a command that fetches what else they need.
	Setup      string
	Submodules bool
	Shards     int
	Version    string
	pipelines
}

func (f facts) ShardList() string {
	numbers := make([]string, f.Shards)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	return "[" + strings.Join(numbers, ", ") + "]"
}

var release = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

// Init writes the files that do not exist yet, and returns what the user should be told.
func Init(repo *gitscan.Repo, request Request) (said []string, err error) {
	const mostShards = 200 // GitLab's limit, and below GitHub's
	switch {
	case repo.Bare():
		return nil, errors.New("a bare repository has no place for settings")
	case request.CI != "" && jobs[request.CI] == "":
		return nil, fmt.Errorf("--ci is github, gitlab or gitcode, not %q; other systems run `owners gate` as a plain command", request.CI)
	case request.Shards < 1 || request.Shards > mostShards || request.Shards > 1 && request.CI == "":
		return nil, fmt.Errorf("--shards is 1 to %d, and needs --ci", mostShards)
	}
	f := facts{Team: "TEAM", Shards: request.Shards, Version: "main"}
	if release.MatchString(request.Version) {
		f.Version = request.Version
	}
	manifests, aboutPrograms, err := proposeManifests(repo)
	if err != nil {
		return nil, err
	}
	if said, err = f.survey(repo, request.CI, len(manifests) > 0); err != nil {
		return nil, err
	}
	said = append(said, aboutPrograms...)
	files, err := f.files(request.CI)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, file := range append(files, manifests...) {
		switch err := create(repo.Root(), file.name, file.data); {
		case errors.Is(err, fs.ErrExist):
			said = append(said, "kept "+file.name+", which exists")
		case err != nil:
			return said, err
		default:
			said, written = append(said, "wrote "+file.name), append(written, file.name)
		}
	}
	said = append(said, f.nextOn(request.CI)...)
	if len(written) > 0 {
		said = append(said, "next: at the root, run `git add "+strings.Join(written, " ")+"`, since only tracked files are read")
	}
	if len(manifests) > 0 {
		said = append(said, "next: run `owners test`, and give a program that is too slow smaller sizes in its manifest")
	}
	return append(said, "next: run `owners check`, and `owners doctor` to see which kernels can run here"), nil
}

// survey looks at the repository, and says what it found.
func (f *facts) survey(repo *gitscan.Repo, host string, proposesCUDA bool) (said []string, err error) {
	tree, err := repo.WorkTree()
	if err != nil {
		return nil, err
	}
	sources := kernels.Sources(tree.Files(), nil)
	f.Packages = strings.Join(packagesFor(tree.Files(), sources, proposesCUDA), " ")
	if f.pipelines, err = findPipelines(repo, tree, host); err != nil {
		return nil, err
	}
	f.Submodules = slices.Contains(tree.Files(), ".gitmodules")
	if slices.ContainsFunc(tree.Files(), cann.DefinesOperator) {
		// A runner that is not thrown away still has the last job's copy.
		f.Setup = "test -d ../opbase || " + cann.FetchOpbase
		if _, found := cann.FindOpbase(repo.Root(), nil); !found {
			said = append(said, "found no opbase, which most operators need; at the root, run `"+cann.FetchOpbase+"`")
		}
	}
	loaded, err := ownership.Open(repo, "")
	if err == nil && host == "gitlab" {
		loaded = loaded.OnGitLab()
	}
	_, unreadable := errors.AsType[*ownership.UnreadableError](err)
	switch {
	case unreadable:
		said = append(said, err.Error())
	case errors.Is(err, ownership.ErrNoFile):
		said = append(said, err.Error(), "without one the gate checks only kernels; a CODEOWNERS with the line `* @you` is a start")
	case err != nil:
		return nil, err
	default:
		teams := loaded.File.Teams()
		if f.File, f.Dialect = loaded.File.Name(), loaded.File.Dialect(); len(teams) > 0 {
			f.Team = teams[0]
		}
		said = append(said, fmt.Sprintf("found %s (%s), teams: %d", f.File, f.Dialect, len(teams)))
	}
	return append(said, fmt.Sprintf("found kernel sources: %d", len(sources))), nil
}

func packagesFor(files, sources []string, proposesCUDA bool) []string {
	var packages []string
	if len(sources) > 0 || proposesCUDA {
		packages = append(packages, "g++")
	}
	hasHostCode := slices.ContainsFunc(files, cann.DefinesOperator)
	if hasHostCode || slices.ContainsFunc(files, func(name string) bool { return strings.Contains(name, cann.KernelTestsDir+"/") }) {
		packages = append(packages, "libgtest-dev", "python3-numpy")
	}
	if hasHostCode {
		packages = append(packages, "nlohmann-json3-dev")
	}
	if proposesCUDA || slices.ContainsFunc(sources, func(name string) bool { return slices.Contains([]string{".cu", ".hip", ".cl"}, path.Ext(name)) }) {
		packages = append(packages, "clang-19")
	}
	return packages
}

// files returns the settings and the CI system's job.
func (f facts) files(ci string) (files []newFile, err error) {
	names := [][2]string{{config.FileName, "settings.yaml"}}
	if ci != "" {
		names = append(names, [2]string{jobs[ci], ci + ".yml"})
	}
	for _, name := range names {
		// The usual delimiters are GitHub's too.
		parsed, err := template.New(name[1]).Delims("[[", "]]").ParseFS(templates, "templates/"+name[1])
		if err != nil {
			return nil, err
		}
		var text bytes.Buffer
		if err := parsed.Execute(&text, f); err != nil {
			return nil, err
		}
		files = append(files, newFile{name[0], text.Bytes()})
	}
	return files, nil
}

// create writes a new file, never over one and never through a link that leaves the repository.
func create(rootDir, name string, data []byte) error {
	root, err := os.OpenRoot(rootDir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %s", name, err.Error()) // not wrapped: a file in the folder's place is not the file existing
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, root.Remove(name))
	}
	return nil
}
