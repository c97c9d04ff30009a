package comment

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

const noVerdict = "## NO VERDICT\n\n`owners` did not finish for this commit, so the change is not checked. The log of the job says why."

// Text renders one saved run, given as files or as folders of them. With an error it returns a text
// that says so, because the verdict of an earlier commit must not stay up.
func Text(saved []string) (string, error) {
	run, err := load(saved)
	var markdown strings.Builder
	if err == nil {
		err = report.Write(&markdown, report.Markdown, run, report.Options{})
	}
	if err != nil {
		return noVerdict, err
	}
	return markdown.String(), nil
}

func load(saved []string) (*result.Result, error) {
	var results []*result.Result
	for _, root := range saved {
		err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || name != root && filepath.Ext(name) != ".json" {
				return err
			}
			r, err := result.Load(name)
			results = append(results, r)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	runs, err := result.MergeShards(results)
	if err != nil {
		return nil, err
	}
	if len(runs) != 1 {
		return nil, fmt.Errorf("a comment shows one run, but there are %d in %s", len(runs), strings.Join(saved, ", "))
	}
	return runs[0], nil
}
