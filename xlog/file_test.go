package xlog

import (
	"errors"
	"maps"
	"os"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run is one process's use of the file "log".
func run(t *testing.T, rotation Rotation, lines ...string) {
	t.Helper()
	f, err := OpenFile("log", rotation)
	for _, line := range lines {
		check(t, err)
		_, err = f.Write([]byte(line))
	}
	check(t, errors.Join(err, f.Close()))
}

func expectFiles(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	check(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		text, err := os.ReadFile(entry.Name())
		check(t, err)
		got[entry.Name()] = string(text)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRotationBySize(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, Rotation{Count: 2, Size: 2}, "a", "b", "ccc", "d", "e", "f")
	expectFiles(t, map[string]string{"log": "f", "log.0": "de", "log.1": "ccc"})

	past := time.Now().Add(-time.Hour)
	check(t, os.Chtimes("log.1", past, past))
	run(t, Rotation{Count: 2}, "g")
	expectFiles(t, map[string]string{"log": "g", "log.0": "de", "log.1": "f"})
}

func TestEarlierLogsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, Rotation{Count: 11})
	run(t, Rotation{Count: 11}, "a")
	run(t, Rotation{Count: 11}, "b")
	run(t, Rotation{Count: 11}, "c")
	run(t, Rotation{Size: 1}, "d", "e")
	expectFiles(t, map[string]string{"log": "cde", "log.00": "a", "log.01": "b"})
}

func TestLinkIsNotRenamed(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Symlink("target", "log"))
	run(t, Rotation{Count: 2, Size: 1}, "a")
	run(t, Rotation{Count: 2, Size: 1}, "b")
	expectFiles(t, map[string]string{"log": "ab", "target": "ab"})
}
