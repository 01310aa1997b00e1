package perfdata

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestCountersAreReadBack(t *testing.T) {
	c := New(make([]byte, Size()), time.Now())
	_, firstErr := c.Add(Entry{"a.number", Events, Monotonic}, make([]byte, 8))
	_, secondErr := c.Add(Entry{"a.text", Text, Constant}, []byte("green\x00"))
	check(t, firstErr, secondErr)
	if _, err := c.Add(Entry{"a.text", Text, Constant}, []byte{0}); !errors.Is(err, ErrExists) {
		t.Errorf("a repeated name gives %v", err)
	}
	if _, err := c.Add(Entry{"large", Text, Constant}, make([]byte, Size())); !errors.Is(err, ErrFull) {
		t.Errorf("a counter that cannot fit gives %v", err)
	}
	content := c.appendTo(nil)
	if got := TextOf(content, "a.text"); got != "green" {
		t.Errorf("the text is %q", got)
	}
	for length := range content {
		if got := TextOf(content[:length], "a.text"); got != "" {
			t.Errorf("%d bytes of the file give %q", length, got)
		}
	}
}

func TestUnsafePlacesAreRefused(t *testing.T) {
	name := strconv.Itoa(os.Getpid())
	for what, prepare := range map[string]func(folder, victim string) error{
		"a linked folder": func(folder, victim string) error { return os.Symlink(filepath.Dir(victim), folder) },
		"an open folder":  func(folder, _ string) error { return errors.Join(os.Mkdir(folder, 0o700), os.Chmod(folder, 0o777)) },
		"a symbolic link": func(folder, victim string) error {
			return errors.Join(os.Mkdir(folder, 0o700), os.Symlink(victim, filepath.Join(folder, name)))
		},
		"a hard link": func(folder, victim string) error {
			return errors.Join(os.Mkdir(folder, 0o700), os.Link(victim, filepath.Join(folder, name)))
		},
		"another user's folder": func(folder, _ string) error { return errors.Join(os.Mkdir(folder, 0o755), os.Chown(folder, 65534, -1)) },
	} {
		t.Run(what, func(t *testing.T) {
			folder, victim := filepath.Join(t.TempDir(), "counters"), filepath.Join(t.TempDir(), name)
			check(t, os.WriteFile(victim, []byte("precious"), 0o600))
			err := prepare(folder, victim)
			if errors.Is(err, os.ErrPermission) {
				t.Skip("only root can give a folder away")
			}
			check(t, err)
			if _, err := createFile(folder); err == nil {
				t.Error("it was used")
			}
			if content, err := os.ReadFile(victim); string(content) != "precious" {
				t.Errorf("another file now holds %.20q (%v)", content, err)
			}
		})
	}
}

func TestOnlyOurOwnFolderIsRemoved(t *testing.T) {
	for _, isHotSpots := range []bool{false, true} {
		folder := filepath.Join(t.TempDir(), "counters")
		if isHotSpots {
			check(t, os.Mkdir(folder, 0o700), os.Chmod(folder, 0o755))
		}
		f, err := createFile(folder)
		check(t, err)
		if _, err := createFile(folder); err == nil {
			t.Error("a file that is in use was taken over")
		}
		f.remove()
		if exists(f.path) || exists(folder) != isHotSpots {
			t.Errorf("the file is left: %v; the folder: %v, want %v", exists(f.path), exists(folder), isHotSpots)
		}
	}
}

func TestOnlyStaleFilesAreRemoved(t *testing.T) {
	const dead, inAnotherContainer = "2000000000", "2000000001" // beyond any process id
	folder := t.TempDir()
	stays := map[string]bool{dead: false, inAnotherContainer: true, strconv.Itoa(os.Getpid()): true, "notes": true, "-1": true}
	for name := range stays {
		check(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	locked, err := os.Open(filepath.Join(folder, inAnotherContainer))
	check(t, err, os.Chmod(folder, 0o700), unix.Flock(int(locked.Fd()), unix.LOCK_EX))
	removeStale(folder)
	for name, want := range stays {
		if exists(filepath.Join(folder, name)) != want {
			t.Errorf("%s stays: %v", name, !want)
		}
	}
	check(t, locked.Close())
}
