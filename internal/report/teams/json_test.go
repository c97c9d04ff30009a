package teams_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"
)

// The file has every field that a report of schema 1 adds to a result. Programs read them, so a
// later report may say more, but never less.
func TestAReportKeepsTheFieldsOfSchema1(t *testing.T) {
	inventory := inventoryOf(t, "red: {src: {release: [a]}}", "a/k.cpp", "docs/x")
	written, err := json.Marshal(reportOn(t, inventory, "", run("test", 1, "a=pass"), run("test", 2, "a=fail")))
	promised, readErr := os.ReadFile("testdata/schema1.json")
	var want, got any
	if err := errors.Join(err, readErr, json.Unmarshal(promised, &want), json.Unmarshal(written, &got)); err != nil {
		t.Fatal(err)
	}
	includes(t, "report", want, got)
}

func includes(t *testing.T, path string, want, got any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			includes(t, path+"."+name, value, fields[name])
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			t.Fatalf("%s is %v, want %v", path, got, want)
		}
		for i := range want {
			includes(t, fmt.Sprintf("%s[%d]", path, i), want[i], items[i])
		}
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}
