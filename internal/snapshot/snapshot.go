// Package snapshot spares a VM the part of the class library's start that is the same in every run.
//
// A snapshot is the whole memory of a VM that has run no Java code: the classes that a start loads, their closures, and a
// heap. So it has nothing of any run, and every initialiser still runs in its turn. But the library is written to take some
// static fields from an archive, if it finds them set when it initialises their class. The heap has the [Objects] for those,
// which are mostly the module graph.
//
// Invariants:
//   - [Take] and [CopyObjects] work in VMs that were started for the purpose, and fail rather than lose anything.
//   - A snapshot that cannot be restored leaves no trace.
package snapshot

import (
	"errors"
	"unsafe"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/freeze"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// ErrNoRoom says that a snapshot is sound, but does not fit the VM.
var ErrNoRoom = errors.New("the old space is too small for it")

// A Snapshot has the Go values of a VM.
type Snapshot struct {
	Archive *Archive

	classes  *loader.Registry
	arenas   []*heap.Arena
	interned []heap.Ref
	_        *threaded.Method // what a loader.Method's State holds
}

// regions returns the memory outside Go's heap that those values point into. Of the metadata, some is saved too.
func regions(vm *rt.VM, savedMetadata int, addresses []*uintptr) []freeze.Region {
	metadata, _ := vm.Heap().Metadata()
	start, end := vm.Engine.CodeBounds()
	code := unsafe.Slice((*byte)(unsafe.Add(nil, start)), end-start) // which starts with the stubs
	return []freeze.Region{{Memory: vm.Image.Bytes()}, {Memory: code}, {Memory: metadata, Saved: savedMetadata, Addresses: addresses}}
}

// Take returns the content of a file. The thread's VM must be new, and have no other. translate, unless nil, makes closures.
func Take(t *rt.Thread, objects *Objects, translate func()) ([]byte, error) {
	if err := t.LoadKnown(); err != nil {
		return nil, err
	}
	archive, err := objects.Make(t)
	if err != nil {
		return nil, err
	}
	vm := t.VM
	var addresses []*uintptr
	if translate != nil {
		threaded.NoteAddresses(vm, &addresses)
		translate()
	}
	vm.Classes.CopyNames()
	t.Collect(gc.SystemGC)
	old := vm.Collector.OldSpace()
	_, metadataSize := vm.Heap().Metadata()
	e := new(cache.Encoder)
	e.Bytes(old.Objects)
	e.Bytes(old.Starts)
	e.Int(metadataSize)
	s := &Snapshot{Archive: archive, classes: vm.Classes, arenas: vm.Heap().Arenas(), interned: vm.InternedStrings()}
	err = freeze.Freeze(e, s, regions(vm, metadataSize, append(addresses, vm.Classes.Addresses()...)))
	return *e, err
}

// Read copies the content of a file into the metadata and the heap of a VM that is new, and has no thread yet.
// Unless that fails, the snapshot must then be restored.
func Read(vm *rt.VM, content []byte) (*Snapshot, error) {
	d := cache.NewDecoder(content)
	old := gc.OldSpace{Objects: d.Bytes(), Starts: d.Bytes()}
	if !vm.Collector.CanAdopt(old) {
		return nil, ErrNoRoom
	}
	metadataSize := d.Below(min(len(content), heap.MaxMetadata))
	if err := vm.Heap().PrepareMetadata(metadataSize); err != nil {
		return nil, err
	}
	s, err := freeze.Thaw[Snapshot](d, regions(vm, metadataSize, nil))
	if err == nil {
		vm.Collector.Adopt(old)
	}
	return s, err
}

// Restore gives the classes to the VM that has read the snapshot. It is the first that the VM's first thread does.
func (s *Snapshot) Restore(t *rt.Thread) error {
	vm := t.VM
	vm.Heap().Adopt(s.arenas)
	vm.Classes = s.classes
	vm.Classes.Revive(vm.Heap(), vm.Image, vm.BootPath, vm.Engine.Uncompiled)
	for _, c := range vm.Classes.Classes() {
		threaded.Revive(vm, c)
	}
	if err := t.LoadKnown(); err != nil {
		return err
	}
	held := t.Held()
	for _, text := range s.interned {
		t.InternString(t.Hold(text))
		t.Release(held)
	}
	return nil
}
