package boot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/snapshot"
	"github.com/fastjvm/fastjvm/loader/ledger"
)

// FuzzCache gives each reader content that has passed the checksum, as only a fault in a writer could make it.
// A snapshot must be refused or restored, and a script be followed, in a VM that stays sound.
func FuzzCache(f *testing.F) {
	options := Options{JavaHome: javatest.JDK(f).Home, Cache: cache.Folder{Path: f.TempDir()}}
	vm, err := Start(options)
	if err != nil {
		f.Fatal(err)
	}
	defer vm.Release()
	if err := vm.FinishCache(); err != nil {
		f.Fatal(err)
	}
	files, _ := options.Cache.List()
	for _, file := range files {
		const header = 36
		data, _ := os.ReadFile(filepath.Join(options.Cache.Path, file.Name()))
		f.Add(data[header:])
		if _, err := snapshot.Decode(data[header:]); (err == nil) != strings.HasPrefix(file.Name(), "snapshot") {
			f.Errorf("%s as a snapshot: %v", file.Name(), err)
		}
	}
	book := new(ledger.Ledger)
	book.Note(ledger.Of(nil), &ledger.Proof{Loads: []ledger.Load{{Name: "a"}}})
	f.Add(book.Encode())
	f.Fuzz(func(t *testing.T, content []byte) {
		if book, err := ledger.Decode(content); err == nil {
			if _, err := ledger.Decode(book.Encode()); err != nil {
				t.Errorf("a ledger cannot be read again: %v", err)
			}
		}
		err := vm.OnMainThread(func(t *rt.Thread) error {
			if s, err := snapshot.Decode(content); err == nil {
				t.Discard(s.Restoration().Run(t))
			}
			if script, err := rehearsal.Decode(content); err == nil {
				rehearsal.New(script).FollowWithoutWaiting(t)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
