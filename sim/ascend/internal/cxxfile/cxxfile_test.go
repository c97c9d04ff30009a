package cxxfile

import (
	"testing"
)

func TestACommentCannotStartInALiteral(t *testing.T) {
	file := File{Text: "run(\"rm data/*.bin\", '\"');\nstruct A {}; /* struct B {};\n*/ puts(\"a//b\"); // C\n"}
	if got, want := file.Code(), "run( ,  );\nstruct A {};  \n puts( );  \n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
