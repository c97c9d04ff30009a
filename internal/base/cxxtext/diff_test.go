package cxxtext

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// marked writes the new version's tokens, with [ ] around each added one and ^ at each gap.
func marked(e Edit) string {
	var words []string
	for i := range len(e.Tokens) + 1 {
		if slices.Contains(e.Gaps, i) {
			words = append(words, "^")
		}
		if slices.Contains(e.Added, i) {
			words = append(words, "["+e.Tokens[i].Text+"]")
		} else if i < len(e.Tokens) {
			words = append(words, e.Tokens[i].Text)
		}
	}
	return strings.Join(words, " ")
}

func TestLayoutIsNoChange(t *testing.T) {
	for _, versions := range [][2]string{
		{"int f(int a){return a+1;}", "int f(\n    int a)\n{\n\treturn a + 1;  // 加一\n}\n"},
		{"a;\nb;\n", "\ufeffa;\r\n/* x;\r\n y; */ b;\r\n"},
		{"a; // \xb2\xe2\xca\xd4\n", "a;"},
		{"a;", "a; // one \\\n two;"},
		{"A<B<int> > x;", "A<B<int>> x;"},
		{"#define F(x) x + 1\n", "#  define F(x) \\\r\n  x + 1"},
		{`log("one two");`, "log(\"one \"\n    \"two\");"},
		{"n = 1'000; // it's", "n = 1'000;"},
		{"s = R\"x(a\nb)x\";", "s = R\"x(a\r\nb)x\" ;"},
	} {
		if e := Compare([]byte(versions[0]), []byte(versions[1])); !e.Empty() {
			t.Errorf("%q to %q gives %s", versions[0], versions[1], marked(e))
		}
	}
}

func TestChanges(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Div(a, b);", "Mul(a, b);", "[Mul] ( a , b ) ;"},
		{"// Note.\ra;", "// Note.\rb;", "[b] ;"},
		{"a + +b;", "a ++b;", "a [++] b ;"},
		{`s = "a b";`, `s = "a  b";`, `s = ["a  b"] ;`},
		{`s = "//"; x;`, `s = "//"; y;`, `s = "//" ; [y] ;`},
		{`R"(" // a)";`, `R"(" // b)";`, `[R"(" // b)"] ;`},
		{"#define F(x) x\n", "#define F (x) x\n", "# define F [(] x ) x \n"},
		{"#define A 1\nb;", "#define A 1 b;", "# define A 1 ^ b ; [\n]"},
		{"a; b; c;", "a; c;", "a ; ^ c ;"},
		{"f(a, b);", "f(a);", "f ( a ^ ) ;"},
		{"a; b;", "a;", "a ; ^"},
		{"a;", "", ""},
		{"if (a) { x; }", "if (a) { y; } if (a) { x; }", "[if] [(] [a] [)] [{] [y] [;] [}] if ( a ) { x ; }"},
		{"if (a) { x; }", "if (b) { x; } if (a) { x; }", "[if] [(] [b] [)] [{] [x] [;] [}] if ( a ) { x ; }"},
		{"{ if (a) { x; } }", "{ if (a) { x; } if (b) { x; } }", "{ if ( a ) { x ; } [if] [(] [b] [)] [{] [x] [;] [}] }"},
	} {
		if got := marked(Compare([]byte(c.before), []byte(c.after))); got != c.want {
			t.Errorf("%q to %q\n got %q\nwant %q", c.before, c.after, got, c.want)
		}
	}
}

func TestEveryDifferenceShows(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", ";", "{", "}", "("}), 1, 20)
	rapid.Check(t, func(t *rapid.T) {
		before, after := words.Draw(t, "before"), words.Draw(t, "after")
		e := Compare([]byte(strings.Join(before, " ")), []byte(strings.Join(after, " ")))
		if e.Empty() != slices.Equal(before, after) {
			t.Fatalf("got %q", marked(e))
		}
		// What is not marked must have been there, in that order.
		rest := before
		for i, word := range after {
			if slices.Contains(e.Added, i) {
				continue
			}
			at := slices.Index(rest, word)
			if at < 0 {
				t.Fatalf("token %d is new, but not marked in %q", i, marked(e))
			}
			rest = rest[at+1:]
		}
	})
}
