package owners_test

import "testing"

func TestAssign(t *testing.T) {
	for name, c := range map[string]struct {
		file, text, team, want string
		skipped                []string
	}{
		"beside the nearest entry": {
			classify, team("a@r", "ws/r/k/a/ # mine", "ws/r/z.h", "unrelease:", "ws/r/k/a/t"), "a@r",
			team("a@r", "ws/r/k/a/ # mine", `"ws/r/k/new op/"`, "ws/r/z.h", "unrelease:", "ws/r/k/a/t"), nil,
		},
		"in brackets":              {classify, "a: {src: ['k/a']}", "a", "a: {src: ['k/a', 'k/new op']}", nil},
		"with no final line break": {classify, "a:\r\n  src:\r\n  - k/a", "a", "a:\r\n  src:\r\n  - k/a\r\n  - \"k/new op\"", nil},
		"a list of two teams":      {classify, "a: {src: &l [k/a]}\nb: {src: *l}\n", "a", "a: {src: &l [k/a]}\nb: {src: *l}\n", []string{"k/new op"}},
		"CODEOWNERS":               {gitLab, "[K] @k\n/k/a/\n\n", "@a", "[K] @k\n/k/a/\n/k/new\\ op/ @a\n\n", nil},
	} {
		repair, skipped, err := parse(t, c.file, c.text, treeOf("k/a/a.h k/a/t k/new+op/n.h z.h")).Assign(map[string]string{"k/new op": c.team})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		equal(t, name, string(repair.Data), c.want)
		equal(t, name+", skipped", skipped, c.skipped)
	}
}

func TestAssignTakesNoFileFromATeam(t *testing.T) {
	if _, _, err := parse(t, gitHub, "/k/a @a\n", treeOf("k/a k/b")).Assign(map[string]string{"k": "@b"}); err == nil {
		t.Error("k/a changed hands")
	}
}
