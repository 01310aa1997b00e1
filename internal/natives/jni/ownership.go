package jni

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/cabi"
)

// holdings are the libraries that one VM has open. They stay so after it has gone, since threads of C's may still be in them,
// until another VM wants one.
type holdings struct {
	isAbandoned atomic.Bool
	// open is guarded by owners.mu.
	open []heldLibrary
}

type heldLibrary struct {
	handle cabi.Library
	name   string
	isJDKs bool
}

// owners says whose references and IDs each JNI library may have in its globals. A thread that locks it must be safe.
var owners struct {
	mu     sync.Mutex
	byName map[string]*holdings
}

// claim makes a library that is about to be opened the VM's own. name is one by which the dynamic linker knows it.
func (h *holdings) claim(name string) error {
	owners.mu.Lock()
	defer owners.mu.Unlock()
	if owner := owners.byName[name]; owner != nil && owner != h {
		if !owner.isAbandoned.Load() {
			return errors.New("another VM in this process is using it, and a C library can serve only one at a time")
		}
		owner.unload()
		if isResident(name) {
			return errors.New("an earlier VM in this process has used it, and it cannot be unloaded to start afresh")
		}
	}
	if owners.byName == nil {
		owners.byName = map[string]*holdings{}
	}
	owners.byName[name] = h
	return nil
}

// disclaim gives up a library, unless it is still in memory.
func (h *holdings) disclaim(name string) {
	owners.mu.Lock()
	defer owners.mu.Unlock()
	if owners.byName[name] == h && !isResident(name) {
		delete(owners.byName, name)
	}
}

func isResident(name string) bool {
	library := cabi.Resident(name)
	if library != 0 {
		library.Close()
	}
	return library != 0
}

func (h *holdings) add(library heldLibrary) {
	owners.mu.Lock()
	defer owners.mu.Unlock()
	h.open = append(h.open, library)
}

// close undoes one opening of a library.
func (h *holdings) close(handle cabi.Library) {
	var name string
	owners.mu.Lock()
	if i := slices.IndexFunc(h.open, func(library heldLibrary) bool { return library.handle == handle }); i >= 0 {
		name = h.open[i].name
		h.open = slices.Delete(h.open, i, i+1)
	}
	owners.mu.Unlock()
	handle.Close()
	h.disclaim(name)
}

// unload closes all that an abandoned VM had open.
func (h *holdings) unload() {
	for _, library := range slices.Backward(h.open) {
		library.handle.Close()
	}
	// The JDK's libraries open some of their fellows again, and never close them.
	const reopenings = 4
	for range reopenings {
		for _, library := range slices.Backward(h.open) {
			if library.isJDKs && isResident(library.name) {
				library.handle.Close()
			}
		}
	}
	h.open = nil
}
