package result

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/owners/owners/finding"
)

// Load reads a result that was saved with --format json.
func Load(path string) (*Result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read a saved result: %w", err)
	}
	r, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return r, nil
}

// decode's errors complete a sentence that starts with the file's name.
func decode(data []byte) (*Result, error) {
	// The schema is read alone, because a later one may give the other fields new types.
	var version struct {
		Schema  int             `json:"schema"`
		Verdict json.RawMessage `json:"verdict"`
	}
	err := json.Unmarshal(data, &version)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return nil, fmt.Errorf("is damaged, or was not saved with --format json: %w", err)
	}
	switch {
	case version.Schema > Schema:
		return nil, fmt.Errorf("has schema %d, and this version of owners reads up to %d; upgrade owners", version.Schema, Schema)
	case err != nil || version.Schema < 1 || version.Verdict == nil:
		return nil, errors.New("is not a result; save one from check, test or gate with --format json")
	}
	var r Result
	if err = json.Unmarshal(data, &r); err == nil {
		err = r.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	r.Conclude()
	return &r, nil
}

// validate refuses what no command writes. Above all, damage must not turn a failure into a pass.
func (r *Result) validate() error {
	concluded := Result{Findings: r.Findings, Changes: r.Changes}
	concluded.Conclude()
	switch {
	case r.Findings == nil || r.Kernels == nil:
		return errors.New("it lacks the list of findings or of kernels")
	case r.Verdict != concluded.Verdict:
		return fmt.Errorf("its verdict is %q, but its findings give %q", r.Verdict, concluded.Verdict)
	case r.Checked != concluded.Checked:
		return fmt.Errorf("its checked is %q, but its changes give %q", r.Checked, concluded.Checked)
	case slices.ContainsFunc(r.Changes, func(c Change) bool { return !c.consistent() }):
		return errors.New("the lines of a change do not agree with its gaps")
	case r.Shard != nil && (r.Shard.Index < 1 || r.Shard.Index > r.Shard.Count):
		return fmt.Errorf("it claims to be shard %d of %d", r.Shard.Index, r.Shard.Count)
	}
	for _, f := range slices.Concat(r.Findings, r.Fixed) {
		if f.Rule == "" || !slices.Contains([]finding.Severity{finding.Error, finding.Warning, finding.Note}, f.Severity) {
			return fmt.Errorf("a finding has rule %q and severity %q", f.Rule, f.Severity)
		}
	}
	names := map[string]bool{}
	for _, k := range r.Kernels {
		if k.Name == "" || names[k.Name] {
			return fmt.Errorf("the kernel name %q is empty or repeated", k.Name)
		}
		names[k.Name] = true
		if !k.Status.known() || !slices.Contains([]Checked{"", Full, Partial, None}, k.Checked) || slices.ContainsFunc(k.Cases, func(c Case) bool { return !c.Status.known() }) {
			return fmt.Errorf("the kernel %q has an unknown status", k.Name)
		}
	}
	return nil
}

func (s Status) known() bool {
	return slices.Contains([]Status{"", Pass, Fail, Unsupported, Untested}, s)
}
