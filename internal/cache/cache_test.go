package cache

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func filled(t *testing.T, key Key, content string) (f Folder, path string) {
	t.Helper()
	f = Folder{Path: filepath.Join(t.TempDir(), "new", "cache")}
	check(t, f.Write(key, []byte(content)))
	return f, filepath.Join(f.Path, key.Name())
}

func TestOnlyItsKeyFindsAFile(t *testing.T) {
	key := NewKey("kind", "a", "bc")
	f, path := filled(t, key, "content")
	if content, err := f.Read(key); err != nil || string(content) != "content" {
		t.Errorf("read %q, %v", content, err)
	}
	for _, other := range []Key{NewKey("kind", "ab", "c"), NewKey("other", "a", "bc"), NewKey("kind", "a", "bc", "")} {
		if _, err := f.Read(other); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", other.Name(), err)
		}
		check(t, os.Link(path, filepath.Join(f.Path, other.Name())))
		if _, err := f.Read(other); err != ErrDamaged {
			t.Errorf("under the name %s: %v", other.Name(), err)
		}
	}
	info, err := os.Stat(f.Path)
	if err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the folder is not private: %v, %v", info.Mode(), err)
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	key := NewKey("kind")
	folder, content := Folder{Path: t.TempDir()}, []byte("some content")
	whole := append(header(key, content), content...)
	for i := range whole {
		changed := slices.Clone(whole)
		changed[i] ^= 0x10
		for _, data := range [][]byte{changed, whole[:i], append(slices.Clone(whole), 0)} {
			if err := os.WriteFile(filepath.Join(folder.Path, key.Name()), data, 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := folder.Read(key); err != ErrDamaged {
				t.Errorf("%q: %v", data, err)
			}
		}
	}
}

func TestWhatOthersCouldHaveWrittenIsRefused(t *testing.T) {
	key := NewKey("kind")
	for name, spoil := range map[string]func(path string) error{
		"group":    func(path string) error { return os.Chmod(path, 0o664) },
		"everyone": func(path string) error { return os.Chmod(path, 0o646) },
		"owner":    func(path string) error { return os.Chown(path, os.Geteuid()+1, -1) },
		"link":     func(path string) error { return errors.Join(os.Rename(path, path+"~"), os.Symlink(path+"~", path)) },
		"fifo":     func(path string) error { return errors.Join(os.Remove(path), unix.Mkfifo(path, 0o600)) },
	} {
		t.Run(name, func(t *testing.T) {
			f, path := filled(t, key, "content")
			if err := spoil(path); name == "owner" && err != nil {
				t.Skip("only root can give a file away")
			} else {
				check(t, err)
			}
			if content, err := f.Read(key); err == nil {
				t.Errorf("read %q", content)
			}
			check(t, f.Write(key, []byte("again")))
			if content, _ := f.Read(key); string(content) != "again" {
				t.Errorf("after a new write, read %q", content)
			}
		})
	}
}

func names(t *testing.T, f Folder) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(f.Path)
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestWhatIsUnusedForLongestIsEvicted(t *testing.T) {
	const size = 1000
	f := Folder{Path: t.TempDir(), Limit: 3 * (size + headerSize)}
	age := func(name string, hours time.Duration) {
		then := time.Now().Add(-hours * time.Hour)
		check(t, os.Chtimes(filepath.Join(f.Path, name), then, then))
	}
	keys := []Key{NewKey("a"), NewKey("b"), NewKey("c"), NewKey("d")}
	for i, key := range keys[:3] {
		check(t, f.Write(key, make([]byte, size)))
		age(key.Name(), time.Duration(9-i))
	}
	for _, name := range []string{"killed" + partSuffix, "users.cache"} {
		check(t, os.WriteFile(filepath.Join(f.Path, name), nil, 0o600))
		age(name, 2)
	}
	_, err := f.Read(keys[0])
	check(t, err)
	check(t, f.Write(keys[3], make([]byte, size)))
	if got, want := names(t, f), []string{keys[0].Name(), keys[2].Name(), keys[3].Name(), "users.cache"}; !slices.Equal(got, want) {
		t.Errorf("the folder has %v, want %v", got, want)
	}
	if f.Write(keys[1], make([]byte, f.Limit)) == nil {
		t.Error("a file beyond the limit was written")
	}
	check(t, f.Clear())
	if got := names(t, f); !slices.Equal(got, []string{"users.cache"}) {
		t.Errorf("clearing has left %v", got)
	}
}

func TestTheNumberOfFilesIsBounded(t *testing.T) {
	f := Folder{Path: t.TempDir()}
	for i := range maxFiles {
		check(t, os.WriteFile(filepath.Join(f.Path, strconv.Itoa(i)+suffix), nil, 0o600))
	}
	check(t, f.Write(NewKey("kind"), nil))
	if got := len(names(t, f)); got != maxFiles {
		t.Errorf("the folder has %d files", got)
	}
}

func TestAReaderSeesOneWritersContent(t *testing.T) {
	const size = 100_000
	key := NewKey("kind")
	f, _ := filled(t, key, string(make([]byte, size)))
	var users sync.WaitGroup
	for user := range byte(8) {
		users.Go(func() {
			for range 10 {
				err := f.Write(key, bytes.Repeat([]byte{user}, size))
				content, readErr := f.Read(key)
				if err = errors.Join(err, readErr); err != nil || bytes.Count(content, content[:1]) != size {
					t.Errorf("read %d bytes, %v", len(content), err)
				}
			}
		})
	}
	users.Wait()
}

// The limit on the size of files stands in for a full disk.
func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	key := NewKey("kind")
	f, _ := filled(t, key, "old")
	var limit unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := f.Write(key, make([]byte, 2<<20))
	check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &limit))
	if content, _ := f.Read(key); !errors.Is(err, unix.EFBIG) || string(content) != "old" || len(names(t, f)) != 1 {
		t.Errorf("after %v, the folder has %v, with %q", err, names(t, f), content)
	}
}
