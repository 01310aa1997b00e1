// Package goldenfile compares texts with the files of a folder. Run a test with -update to rewrite those, and then read the difference.
package goldenfile

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Check compares each text with the file of its name. The folder may have no other.
func Check(t *testing.T, folder string, texts map[string]string) {
	t.Helper()
	if *update {
		rewrite(t, folder, texts)
	}
	compare(t, folder, texts)
}

func rewrite(t *testing.T, folder string, texts map[string]string) {
	t.Helper()
	err := errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o755))
	for name, text := range texts {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func compare(t *testing.T, folder string, texts map[string]string) {
	t.Helper()
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Fatalf("%v; -update writes it", err)
	}
	for _, file := range files {
		if _, found := texts[file.Name()]; !found {
			t.Errorf("%s has no example; -update removes it", filepath.Join(folder, file.Name()))
		}
	}
	for name, got := range texts {
		path := filepath.Join(folder, name)
		want, err := os.ReadFile(path)
		if err != nil {
			t.Errorf("%v; -update writes it", err)
		} else if got != string(want) {
			t.Errorf("%s has\n%s\nbut the translation is\n%s\nIf that is no worse, run the test with -update.", path, want, got)
		}
	}
}
