// Package schemas_test keeps the JSON Schemas in step with the readers.
package schemas_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/testkit/must"
)

const (
	settings = "owners.schema.json"
	kernel   = "kernel.schema.json"
)

// mistakes gives a text to the reader of a schema's format.
func mistakes(schema, text string) []finding.Finding {
	if schema == settings {
		_, found, _ := config.Load(fstest.MapFS{config.FileName: {Data: []byte(text)}})
		return found
	}
	_, found := model.ParseManifest("kernels/k/kernel.yaml", []byte(text), func(string) error { return nil })
	return found
}

func validate(t *testing.T, schema, text string) error {
	t.Helper()
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	return must.Get(jsonschema.NewCompiler().Compile(schema)).Validate(document)
}

const inCase = "{target: ascend, source: s, entry: e, cases: [{name: c, %s}]}"

// The readers answer a wrong word with all the right ones, which the schema must list too.
func TestSameWords(t *testing.T) {
	choices := regexp.MustCompile(`(?:the keys here are|use one of|the dtypes are) \[?([^\]]*)`)
	for _, c := range []struct{ schema, pointer, text string }{
		{settings, "properties", "wrong: 1"},
		{settings, "properties/ownership/properties", "ownership: {wrong: 1}"},
		{settings, "properties/ownership/properties/dialect/enum", "ownership: {dialect: wrong}"},
		{settings, "properties/compilers/properties", "compilers: {wrong: 1}"},
		{settings, "properties/sandbox/properties", "sandbox: {wrong: 1}"},
		{settings, "properties/sandbox/properties/mode/enum", "sandbox: {mode: wrong}"},
		{settings, "definitions/grant/properties", "sandbox: {grants: [{wrong: 1}]}"},
		{settings, "properties/limits/properties", "limits: {wrong: 1}"},
		{settings, "properties/teams/additionalProperties/properties", "teams: {a: {wrong: 1}}"},
		{settings, "properties/rules/additionalProperties/enum", "rules: {race: wrong}"},
		{settings, "definitions/rule/enum", "rules: {wrong: off}"},
		{settings, "definitions/waiver/properties", "waivers: [{wrong: 1}]"},
		{kernel, "properties", "{target: command, run: x, wrong: 1}"},
		{kernel, "definitions/case/properties", fmt.Sprintf(inCase, "wrong: 1")},
		{kernel, "definitions/range/properties", fmt.Sprintf(inCase, "generate: {n: {min: 1, max: 2, wrong: 1}}")},
		{kernel, "definitions/argument/properties", fmt.Sprintf(inCase, "args: [{name: x, bytes: 1, wrong: 1}]")},
		{kernel, "definitions/dtype/enum", fmt.Sprintf(inCase, "args: [{name: x, dtype: wrong}]")},
		{kernel, "definitions/expect/properties", fmt.Sprintf(inCase, "args: [{name: x, bytes: 1, expect: {wrong: 1}}]")},
	} {
		var node any
		if err := json.Unmarshal(must.Get(os.ReadFile(c.schema)), &node); err != nil {
			t.Fatal(err)
		}
		for key := range strings.SplitSeq(c.pointer, "/") {
			node = node.(map[string]any)[key]
		}
		got := strings.Fields(strings.Trim(fmt.Sprint(node), "[]"))
		if properties, ok := node.(map[string]any); ok {
			got = slices.Collect(maps.Keys(properties))
		}
		want := strings.Fields(strings.ReplaceAll(choices.FindStringSubmatch(mistakes(c.schema, c.text)[0].Message)[1], ",", ""))
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s at %s (-reader +schema):\n%s", c.schema, c.pointer, diff)
		}
		if validate(t, c.schema, c.text) == nil {
			t.Errorf("%s accepts %s", c.schema, c.text)
		}
	}
}

func TestSameVerdicts(t *testing.T) {
	type sample struct {
		schema, text string
		valid        bool
	}
	samples := []sample{
		{settings, "", true},
		{settings, "{exclude: one, limits: {cache: 1024, time: 1m30s}, teams: {a: }}", true},
		{settings, "rules: {syntax: off}", false},
		{settings, "waivers: [{rule: race}]", false},
		{settings, "waivers: [{reason: r}]", false},
		{settings, "limits: {time: 30}", false},
		{settings, "env: [A=b]", false},
		{settings, "{limits: {cases: 8}, sandbox: {mode: off, read: [/opt/*, ~/sdk, $SDK], grants: {kernel: ., devices: /dev/kfd}}}", true},
		{settings, "limits: {cases: 0}", false},
		{settings, "sandbox: {read: third_party}", false},
		{settings, "sandbox: {grants: [{network: true}]}", false},
		{settings, "sandbox: {grants: [{kernel: k, devices: [/home]}]}", false},
		{kernel, "{target: cuda, program: main.cu, args: [--n, 4]}", true},
		{kernel, "{target: amdgpu, arch: [gfx900, gfx90a], source: k.hip}", true},
		{kernel, "{target: command, run: ./test.sh, inputs: ['../common/**'], timeout: 30s}", true},
		{kernel, "{target: command}", false},
		{kernel, "{target: cuda}", false},
		{kernel, "{target: tpu, source: s}", false},
		{kernel, fmt.Sprintf(inCase, "args: [{name: x}]"), false},
		{kernel, fmt.Sprintf(inCase, "blocks: many"), false},
	}
	for _, name := range must.Get(filepath.Glob("../kernels/examples/*/kernel.yaml")) {
		samples = append(samples, sample{kernel, string(must.Get(os.ReadFile(name))), true})
	}
	firstExample := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	for schema, page := range map[string]string{settings: "../docs/settings.md", kernel: "../docs/manifests.md"} {
		samples = append(samples, sample{schema, firstExample.FindStringSubmatch(string(must.Get(os.ReadFile(page))))[1], true})
	}
	for _, s := range samples {
		if err, found := validate(t, s.schema, s.text), mistakes(s.schema, s.text); (err == nil) != s.valid || (len(found) == 0) != s.valid {
			t.Errorf("%.200s\nwant valid=%v; the schema says %v, the reader %v", s.text, s.valid, err, found)
		}
	}
}
