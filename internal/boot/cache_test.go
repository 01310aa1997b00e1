package boot

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/snapshot"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader/ledger"
	"github.com/fastjvm/fastjvm/threaded"
)

// An address that had been saved as it is would differ between two VMs.
func TestASnapshotHasNoAddress(t *testing.T) {
	options := Options{JavaHome: javatest.JDK(t).Home}
	builder, objects, err := buildObjects(options)
	if err != nil {
		t.Fatal(err)
	}
	defer builder.Release()
	script, err := learnStart(options, objects)
	if err != nil {
		t.Fatal(err)
	}
	var contents [2][]byte
	for i := range contents {
		if contents[i], err = takeSnapshot(options, objects, script); err != nil {
			t.Fatal(err)
		}
		inTheWay, err := New(options) // so that the next is not where this one was
		if err != nil {
			t.Fatal(err)
		}
		defer inTheWay.Release()
	}
	if !bytes.Equal(contents[0], contents[1]) {
		t.Errorf("two snapshots of %d and %d bytes differ", len(contents[0]), len(contents[1]))
	}
}

// FuzzCache gives each reader content that has passed the checksum, as only a fault in a writer could make it.
// A snapshot must be refused or read, and a script be followed in a VM that stays sound.
// The snapshot is too large to be an input, so the input is written over a part of it.
func FuzzCache(f *testing.F) {
	options := Options{JavaHome: javatest.JDK(f).Home}
	cached := options
	cached.Cache = cache.Folder{Path: f.TempDir()}
	vm, err := Start(cached)
	if err != nil {
		f.Fatal(err)
	}
	defer vm.Release()
	if err := vm.FinishCache(); err != nil {
		f.Fatal(err)
	}
	const header = 36
	names, _ := filepath.Glob(filepath.Join(cached.Cache.Path, "snapshot*"))
	if len(names) != 1 {
		f.Fatalf("the snapshots are %v", names)
	}
	file, err := os.ReadFile(names[0])
	if err != nil {
		f.Fatal(err)
	}
	book := new(ledger.Ledger)
	book.Note(ledger.Of(nil), &ledger.Proof{Loads: []ledger.Load{{Name: "a"}}})
	f.Add(book.Encode(), uint(0))
	const scriptOfOneStep = "\x01\x0ejava/util/Date\x01\x01\x00\x01\x01\x09"
	f.Add([]byte(scriptOfOneStep), uint(len(file)/2))
	f.Fuzz(func(t *testing.T, content []byte, at uint) {
		if book, err := ledger.Decode(content); err == nil {
			if _, err := ledger.Decode(book.Encode()); err != nil {
				t.Errorf("a ledger cannot be read again: %v", err)
			}
		}
		spoilt := bytes.Clone(file[header:])
		copy(spoilt[at%uint(len(spoilt)):], content)
		readSpoiltSnapshot(t, options, spoilt)
		err := vm.OnMainThread(func(t *rt.Thread) error {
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

// readSpoiltSnapshot checks that a VM that has refused one can start without it.
func readSpoiltSnapshot(t *testing.T, options Options, content []byte) {
	vm, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Release()
	if _, err := snapshot.Read(vm.Runtime, content); err != nil {
		if err := vm.Boot(nil); err != nil {
			t.Error(err)
		}
	}
}

func TestWhatWasHotStartsWarm(t *testing.T) {
	// callsAfter follows a script, calls a method that often, and returns the count of its calls and a better script.
	callsAfter := func(script *rehearsal.Script, calls int) (count uint32, better *rehearsal.Script) {
		vm, err := Start(Options{JavaHome: javatest.JDK(t).Home})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(vm.Release)
		r := rehearsal.New(script)
		err = vm.OnMainThread(func(thread *rt.Thread) (err error) {
			vm.Runtime.Watcher = r
			r.FollowWithoutWaiting(thread)
			for i := 0; i < calls && err == nil; i++ {
				_, err = thread.CallStatic("java/time/Year", "isLeap", "(J)Z", int64(i))
			}
			profile := threaded.FeedbackOf(vm.Runtime.Classes.Boot.Loaded("java/time/Year").DeclaredMethod("isLeap", "(J)Z"))
			count = *profile.Count(profile.CallCounter())
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return count, r.End()()
	}
	for calls, want := range map[int]uint32{tier.DefaultHotThreshold / 2: 1, 2 * tier.DefaultHotThreshold: 2801} {
		_, script := callsAfter(new(rehearsal.Script), calls)
		if count, _ := callsAfter(script, 1); count != want {
			t.Errorf("after a run with %d calls, the first call counts as number %d, want %d", calls, count, want)
		}
	}
}
