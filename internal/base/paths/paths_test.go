package paths_test

import (
	"slices"
	"testing"

	"github.com/owners/owners/internal/base/paths"
)

func TestUnderAgreesWithWithin(t *testing.T) {
	// In byte order "-" and "." come before "/", and digits after it.
	files := []string{"relu-v2/a.h", "relu.h", "relu/a.h", "relu/impl/b.h", "relu0/a.h", "relu6/a.h"}
	for folder, want := range map[string][]string{
		"relu": {"relu/a.h", "relu/impl/b.h"}, "relu/impl": {"relu/impl/b.h"}, "rel": nil, "": files, ".": files,
	} {
		if got := paths.Under(files, folder); !slices.Equal(got, want) {
			t.Errorf("Under(%q) = %q, want %q", folder, got, want)
		}
		for _, file := range files {
			if got := paths.Within(file, folder); got != slices.Contains(want, file) {
				t.Errorf("Within(%q, %q) = %v", file, folder, got)
			}
		}
	}
}

func TestFoldersAbove(t *testing.T) {
	if got := slices.Collect(paths.Above("a/b/c.h")); !slices.Equal(got, []string{"a/", "a/b/"}) {
		t.Errorf("got %q", got)
	}
	for folder, want := range map[string]bool{"a": true, "a/b": true, "a/b/c.h": false, "b": false} {
		if got := paths.InAny("a/b/c.h", map[string]bool{folder: true}); got != want {
			t.Errorf("InAny with %s = %v", folder, got)
		}
	}
}

func TestCovers(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          bool
	}{
		{"relu", "relu/a.h", true}, {"relu/", "relu/a.h", true}, {"relu", "relu6/a.h", false}, {"relu", "relu", true},
		{"*/impl", "relu/impl/b.h", true}, {"**/*.h", "relu/a.h", true}, {"*.h", "relu/a.h", false},
		{"app/[id]", "app/[id]/a.h", true}, {".", "a.h", true}, {".", "", false},
	} {
		if got := paths.Covers(test.pattern, test.name); got != test.want {
			t.Errorf("Covers(%q, %q) = %v", test.pattern, test.name, got)
		}
	}
}
