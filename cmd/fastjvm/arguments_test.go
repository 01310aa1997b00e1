package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The words are those that java finds.
func TestSplitArgumentFile(t *testing.T) {
	for text, want := range map[string][]string{
		" a\t b \r\n\r\nc\f":             {"a", "b", "c"},
		`-Da="b c"d 'e "f"' g\h`:         {"-Da=b cd", `e "f"`, `g\h`},
		`"a\tb\\c\"\q"`:                  {"a\tb\\c\"q"},
		"\"a:\\\r\n   b:\\\n  \\ c\" d":  {"a:b: c", "d"},
		"\"open\r\nb":                    {"open", "b"},
		"# c\ra # \"c\nb \"#\" lost#c\n": {"a", "b", "#"},
		`"" a ""`:                        {"", "a"},
		"a \"b\\":                        {"a"},
	} {
		if got := splitArgumentFile(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestByteOrderMarks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "options")
	for _, saved := range []string{"-é", "\xef\xbb\xbf-é", "\xff\xfe-\x00\xe9\x00", "\xfe\xff\x00-\x00\xe9"} {
		if err := os.WriteFile(path, []byte(saved), 0o644); err != nil {
			t.Fatal(err)
		}
		if got, err := readOptionsFile(path); got != "-é" || err != nil {
			t.Errorf("%q reads as %q, %v", saved, got, err)
		}
	}
}
