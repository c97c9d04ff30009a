package index

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/owners/owners/gitscan/internal/gitcmd"
	"github.com/owners/owners/gitscan/internal/objects"
)

// List asks git for an index that Read cannot decode.
func List(git gitcmd.Git) (*Index, error) {
	out, err := git.Output("ls-files", "-z", "-v", "--stage")
	if err != nil {
		return nil, err
	}
	touched, err := git.Output("diff-files", "-z", "--name-only", "--ignore-submodules")
	if err != nil {
		return nil, err
	}
	isNUL := func(r rune) bool { return r == 0 }
	mayDiffer := map[string]bool{}
	for name := range strings.FieldsFuncSeq(touched, isNUL) {
		mayDiffer[name] = true
	}
	index := &Index{}
	for record := range strings.FieldsFuncSeq(out, isNUL) {
		fields, name, _ := strings.Cut(record, "\t")
		var tag, id string
		var mode, stage uint32
		if _, err := fmt.Sscanf(fields, "%s %o %s %d", &tag, &mode, &id, &stage); err != nil {
			return nil, fmt.Errorf("git ls-files printed %q: %w", record, err)
		}
		raw, err := hex.DecodeString(id)
		if err != nil {
			return nil, fmt.Errorf("git ls-files printed %q: %w", record, err)
		}
		// S marks a path outside a sparse checkout, and lower case one that is assumed unchanged.
		entry := Entry{Entry: objects.Entry{Name: name, Mode: objects.CanonicalMode(mode)}, NotOnDisk: tag == "S" || tag >= "a"}
		if stage == 0 {
			entry.ID, entry.Unchanged = objects.ID(raw), !mayDiffer[name]
		}
		index.add(entry)
	}
	return index, nil
}
