package result_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/result"
)

func load(t *testing.T, text string) (*result.Result, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return result.Load(path)
}

func TestLoadReadsWhatWasSavedAndIgnoresLaterFields(t *testing.T) {
	want := shard(1, 2, "x", "a")
	want.Conclude()
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := load(t, `{"added": [1],`+string(data[1:]))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// The file has every field of schema 1, and stands for what users have stored. Never edit it.
func TestAResultOfSchema1OpensWhole(t *testing.T) {
	const path = "testdata/schema1.json"
	loaded, err := result.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	stored, readErr := os.ReadFile(path)
	again, err := json.Marshal(loaded)
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	tree := func(data []byte) (v any) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber() // A counter may be too large for a float.
		if err := decoder.Decode(&v); err != nil {
			t.Fatal(err)
		}
		return v
	}
	if diff := cmp.Diff(tree(stored), tree(again)); diff != "" {
		t.Error(diff)
	}
}

func TestLoadRefusesBadFiles(t *testing.T) {
	const start = `{"schema": 1, "verdict": "pass", `
	for text, want := range map[string]string{
		``:                              "is damaged",
		start + `"findings": [`:         "is damaged",
		`PASS: no errors`:               "not saved with --format json",
		`[]`:                            "is not a result",
		`{"schema": 1, "paths": []}`:    "is not a result",
		`{"schema": 2, "findings": {}}`: "has schema 2",

		start + `"kernels": []}`:                    "lacks the list",
		start + `"kernels": [], "findings": 3}`:     "is damaged",
		start + `"kernels": [], "findings": []} {}`: "is damaged",

		start + `"kernels": [], "findings": [{"rule": "race", "severity": "error", "new": true}]}`: `its findings give "fail"`,
		start + `"kernels": [], "findings": [{"rule": "race", "severity": "fatal", "new": true}]}`: `severity "fatal"`,
		start + `"kernels": [], "findings": [], "shard": {"index": 3, "count": 2}}`:                "shard 3 of 2",
		start + `"kernels": [{"name": "a"}, {"name": "a"}], "findings": []}`:                       "repeated",
		start + `"kernels": [{"name": "a", "status": "ok"}], "findings": []}`:                      "unknown status",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "saved.json") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
