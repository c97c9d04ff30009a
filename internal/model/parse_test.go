package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/model/tensor"
)

func exists(name string) error {
	if strings.Contains(name, "absent") {
		return fmt.Errorf("%s is not in the repository", name)
	}
	return nil
}

const preamble = "target: ascend\nsource: k.cpp\nentry: k\ncases:\n"

func parse(t *testing.T, text string) *Manifest {
	t.Helper()
	m, findings := ParseManifest("ops/k/kernel.yaml", []byte(text), exists)
	if len(findings) > 0 {
		t.Fatal(findings)
	}
	return m
}

func TestEveryKindOfArgument(t *testing.T) {
	m := parse(t, preamble+`
  - name: all
    blocks: 2
    tiling_key: 18446744073709551615
    args:
      - {name: x, dtype: int8, values: [[1, 2], [3, -4]]}
      - {name: y, dtype: float32, shape: [4], expect: {reference: ../ref.cpp, args: [y, n, 7], atol: 0.5}}
      - {name: n, dtype: uint32, value: 100}
      - {name: workspace, bytes: 64}
      - {name: tiling, struct: T, fields: {total: 1.5, dims: [4, 25], inner: {on: true}}}
`)
	n := tensor.Integer
	seeded := Data{Range: tensor.Range{Min: n(0), Max: n(100)}}
	want := Launch{ArgsLine: 10, Grid: [3]int{2, 1, 1}, Block: [3]int{1, 1, 1}, TilingKey: 1<<64 - 1, Args: []Arg{
		{Name: "x", Line: 10, DType: tensor.Int8, Shape: []int{4}, Data: Data{Values: []tensor.Number{n(1), n(2), n(3), n(-4)}, Range: seeded.Range}},
		{Name: "y", Line: 11, DType: tensor.Float32, Shape: []int{4}, Undefined: true, Data: Data{Range: tensor.Range{Min: tensor.Real(-1), Max: tensor.Real(1)}},
			Expect: &Expect{Line: 11, Judge: ByFunction, File: "ops/ref.cpp", Function: "reference",
				Params: []Param{{Arg: "y"}, {Arg: "n"}, {Value: n(7)}}, Tolerance: tensor.Tolerance{Relative: 1e-5, Absolute: 0.5}}},
		{Name: "n", Line: 12, Kind: Scalar, DType: tensor.Uint32, Data: Data{Values: []tensor.Number{n(100)}}},
		{Name: "workspace", Line: 13, DType: tensor.Uint8, Shape: []int{64}, Undefined: true, Data: seeded},
		{Name: "tiling", Line: 14, Kind: Struct, Struct: "T", Fields: []Field{{"total", tensor.Real(1.5)}, {"dims[0]", n(4)}, {"dims[1]", n(25)}, {"inner.on", n(1)}}},
	}}
	spec := m.Function().Cases[0]
	sample := spec.Samples[0]
	if diff := cmp.Diff([]any{"all", want, &Case{Line: 6, Args: want.Args[:3]}}, []any{spec.Name, sample.Launch, sample.Case}); diff != "" {
		t.Error(diff)
	}
}

func TestEachMistakeIsReportedAtItsLine(t *testing.T) {
	arg := func(text string) string { return preamble + "- name: c\n  args:\n  - " + text }
	for text, want := range map[string]string{
		"":                                       "1: the manifest is empty",
		"target: metal":                          "1: `target` must be",
		"target: cuda\nprogram: a.cu\nsorce: b":  `3: unknown key "sorce"`,
		"target: cuda\nprogram: absent.cu":       "2: ops/k/absent.cu is not in the repository",
		"target: cuda\nprogram: ../../../a.cu":   "2: ../../../a.cu lies outside",
		"target: cuda\nprogram: /etc/a.cu":       "2: /etc/a.cu lies outside",
		"target: cuda\nprogram: a\narch: gfx90a": `3: "gfx90a" is no architecture`,
		"target: cuda\nprogram: a\ntimeout: 30":  "3: expected a time with its unit",
		"target: cuda\nprogram: a\nprogram: b":   "3: \"program\" is already set on line 2",
		"target: command":                        "1: target command needs `run`",
		"target: command\nrun: x\nsource: k.cu":  "3: `source` does not apply",
		preamble + "- {name: a}\n- {name: a}":    "6: a case named a is already on line 5",
		preamble + "- {name: a, grid: [2]}":      "5: `grid` does not apply",
		preamble + "- {name: a, count: 2}":       "5: `count` does not apply without `generate`",

		preamble + "- {name: a, blocks: '2'}":                              "5: expected a whole number of at least 1; in quotes it is text",
		arg("{name: x, dtype: int8, value: '2'}"):                          "7: expected a number; in quotes it is text",
		arg("{name: x, dtype: float}"):                                     `7: unknown dtype "float"`,
		arg("{name: x, dtype: int8}"):                                      "7: argument x needs a `shape`",
		arg("{name: x, dtype: int8, value: 200}"):                          "7: 200 does not fit in int8",
		arg("{name: x, dtype: int8, shape: [3], values: [1]}"):             "7: there are 1 values, but shape [3]",
		arg("{name: x, dtype: int8, shape: [99999, 99999]}"):               "7: shape [99999 99999] of int8 is over the limit",
		arg("{name: x, bytes: 1, expect: {values: [1], file: y.npy}}"):     "7: `values` does not apply beside `file`",
		arg("{name: x, bytes: 1, expect: {rtol: .nan}}"):                   "7: expected a finite tolerance",
		arg("{name: x, bytes: 1, expect: {reference: r.cpp, args: [1]}}"):  "7: `args` must name x",
		arg("{name: t, struct: T, fields: {'a; exit(0)': 1}}"):             "7: expected the name of a field",
		preamble + "- name: a\n  generate: {n: [1]}\n  blocks: =m":         "7: =m: unknown name m",
		preamble + "- name: a\n  generate: {n: [0]}\n  blocks: =n":         "7: expected a whole number of at least 1 (with n=0)",
		preamble + "- name: a\n  generate: {n: [1]}\n  where: =n > 1":      "6: no values satisfy",
		preamble + "- name: a\n  generate:\n    n: {min: 1, maximum: 3}\n": `7: unknown key "maximum"`,
	} {
		m, findings := ParseManifest("ops/k/kernel.yaml", []byte(text), exists)
		var got []string
		for _, f := range findings {
			got = append(got, fmt.Sprintf("%d: %s", f.Line, f.Message))
		}
		if m != nil || !slices.ContainsFunc(got, func(line string) bool { return strings.HasPrefix(line, want) }) {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

const rowsAndRepeats = preamble + `
  - name: shapes
    count: 200
    generate:
      rows: {min: 1, max: 40}
      width: {min: 1, max: 500, tile: 100}
      repeats: {min: 0, max: 9, length: =rows}
    args:
      - {name: x, dtype: float32, shape: [=rows, =width]}
      - {name: repeats, dtype: int32, values: =repeats}
`

func TestGeneratedCasesStayInRangeAndReachTheEdges(t *testing.T) {
	samples := parse(t, rowsAndRepeats).Function().Cases[0].Samples
	widths := map[int]bool{}
	for i, sample := range samples {
		rows, width := sample.Args[0].Shape[0], sample.Args[0].Shape[1]
		if rows < 1 || rows > 40 || width < 1 || width > 500 || len(sample.Args[1].Data.Values) != rows {
			t.Errorf("sample %d is out of range: %s", i, sample.Variables())
		}
		widths[width] = true
	}
	for _, edge := range []int{1, 2, 7, 9, 99, 100, 101, 499, 500} {
		if !widths[edge] {
			t.Errorf("no sample has width %d", edge)
		}
	}
	fewer := parse(t, strings.Replace(rowsAndRepeats, "count: 200", "count: 20", 1)).Function().Cases[0].Samples
	if len(samples) != 200 || !slices.EqualFunc(fewer, samples[:20], func(a, b Sample) bool { return a.Launch.Fingerprint() == b.Launch.Fingerprint() }) {
		t.Error("a higher count must only add cases")
	}
}

func TestShrinkingKeepsWhatMattersAndPrintsTheSameCase(t *testing.T) {
	// The fault needs rows of at least 17 and a 7 that is followed by a 0, anywhere in the list.
	fails := func(s Sample) bool {
		return s.Args[0].Shape[1] >= 17 && strings.Contains(fmt.Sprint(s.Args[1].Data.Values), "7 0")
	}
	shrunk := 0
	for _, sample := range parse(t, rowsAndRepeats).Function().Cases[0].Samples {
		if !fails(sample) {
			continue
		}
		for improved := true; improved; {
			improved = false
			for smaller := range sample.Smaller() {
				if improved = fails(smaller); improved {
					sample = smaller
					break
				}
			}
		}
		if shrunk++; sample.Variables() != "rows=2, width=17, repeats=[7 0]" {
			t.Fatalf("shrunk to %s", sample.Variables())
		}
		text, err := sample.YAML("pasted")
		if pasted := parse(t, preamble+text).Function().Cases[0]; err != nil || pasted.Name != "pasted" || pasted.Samples[0].Launch.Fingerprint() != sample.Launch.Fingerprint() {
			t.Fatalf("pasting gives another case (%v):\n%s", err, text)
		}
	}
	if shrunk == 0 {
		t.Error("no sample had the fault")
	}
}
