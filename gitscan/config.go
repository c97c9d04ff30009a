package gitscan

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"

	"github.com/owners/owners/gitscan/internal/gitcmd"
)

func (r *Repo) readConfig(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if config.NewDecoder(bytes.NewReader(data)).Decode(r.config) == nil {
		return nil
	}
	// go-git refuses a few spellings that git allows.
	listing, err := gitcmd.Git{Dir: r.root}.Output("config", "--file", path, "--list")
	for line := range strings.Lines(listing) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if parts := strings.Split(name, "."); len(parts) > 1 {
			r.config.AddOption(parts[0], strings.Join(parts[1:len(parts)-1], "."), parts[len(parts)-1], value)
		}
	}
	return err
}

// section returns a part of the configuration. Unlike go-git's accessor it never writes.
func (r *Repo) section(name string) *config.Section {
	if i := slices.IndexFunc(r.config.Sections, func(s *config.Section) bool { return s.IsName(name) }); i >= 0 {
		return r.config.Sections[i]
	}
	return &config.Section{}
}

func (r *Repo) setting(section, key string) string {
	return strings.ToLower(r.section(section).Option(key))
}

func (r *Repo) switchedOff(section, key string) bool {
	return isOff(r.setting(section, key))
}

func isOff(value string) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
}
