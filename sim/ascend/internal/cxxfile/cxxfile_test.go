package cxxfile

import (
	"slices"
	"strings"
	"testing"
)

func TestACommentCannotStartInALiteral(t *testing.T) {
	file := File{Text: "run(\"rm data/*.bin\", '\"');\nstruct A {}; /* struct B {};\n*/ puts(\"a//b\"); // C\n"}
	if got, want := file.Code(), "run( ,  );\nstruct A {};  \n puts( );  \n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIncludes(t *testing.T) {
	file := File{Text: "/*\n#include \"old.h\"\n*/\n// #include \"older.h\"\n#include <vector>\n # include \"a/new.h\"\n/*\n#include \"next.h\"\n*/"}
	if got, want := file.Includes(), []Include{{"a/new.h", strings.Index(file.Text, "a/new.h")}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
