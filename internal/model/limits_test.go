package model

import (
	"strings"
	"testing"
)

func TestAManifestCannotTakeAllMemory(t *testing.T) {
	const start = "target: cuda\nsource: k.cu\nentry: k\ncases:\n  - name: a\n    count: 100\n    "
	for name, c := range map[string]struct{ rest, want string }{
		"drawn lists": {"generate: {v: {min: 1, max: 5, length: 500000}}\n    args: [{name: x, dtype: int32, values: =v}]", "values in all"},
		"long text":   {"generate: {n: {min: 1, max: 9999}, s: '=repeat(\"a\", 400000)'}\n    args: []", "values in all"},
		"outputs":     {"generate: {n: {min: 400000000, max: 500000000}}\n    args: [{name: y, dtype: int32, shape: [=n], output: true}]", "4 GiB"},
	} {
		m, findings := ParseManifest("kernel.yaml", []byte(start+c.rest), func(string) error { return nil })
		if m != nil || len(findings) != 1 || !strings.Contains(findings[0].Message, c.want) {
			t.Errorf("%s: got %v", name, findings)
		}
	}
}
