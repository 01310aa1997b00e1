package profiling

import (
	"io"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/census"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/prof"
)

// A retention takes the retained profiles of one VM, and keeps the one to report.
type retention struct {
	vm *rt.VM

	mu sync.Mutex // it is not held across a safepoint
	// latest is nil until one has been taken, and fullest until the heap has been exhausted.
	latest, fullest *prof.Retained
	err             error
	hasEnded        bool
}

// StartRetained shows the paths from the roots that keep objects alive. It costs nothing until one is taken.
//
// Write collects the whole heap, and takes the profile then. Once that has ended, by Stop or with
// the VM, it is that of that moment, or of an OutOfMemoryError at which the heap held more.
func StartRetained(vm *rt.VM) *Profile {
	r, observers := &retention{vm: vm, err: rt.ErrHalted}, &vm.Observers
	vm.StopFromOutside(rt.Unlogged, func(*rt.Thread) { observers.Heap = append(observers.Heap, r) })
	stop := func() {
		r.afterCollection(func() {
			r.Finish()
			observers.Heap = slices.DeleteFunc(observers.Heap, func(o rt.HeapObserver) bool { return o == r })
		})
	}
	return &Profile{r.write, sync.OnceFunc(stop)}
}

// Retained is StartRetained for a profile that needs no stopping, and that fails once the VM has halted.
func Retained(vm *rt.VM) *Profile {
	write := func(w io.Writer) error { return (&retention{vm: vm, err: rt.ErrHalted}).write(w) }
	return &Profile{write, func() {}}
}

// afterCollection does nothing once the profile has ended.
func (r *retention) afterCollection(do func()) {
	r.vm.StopFromOutside(rt.CollectFully, func(t *rt.Thread) {
		if !r.hasEnded {
			t.CollectStopped(gc.HeapInspection)
			do()
		}
	})
}

func (r *retention) take() {
	latest, err := census.Retained(r.vm)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.latest, r.err = latest, err
}

// NoteExhaustion implements rt.HeapObserver. A program may run out again and again, so only a heap that is fuller by a tenth counts.
func (r *retention) NoteExhaustion() {
	if r.fullest != nil && r.vm.Collector.Stats().Total.Used < r.fullest.Bytes()+r.fullest.Bytes()/10 {
		return
	}
	if fullest, err := census.Retained(r.vm); err == nil { // else there is still the profile at the end
		r.fullest, fullest.Comment = fullest, "The figures are those at an OutOfMemoryError."
	}
}

// Finish implements rt.HeapObserver.
func (r *retention) Finish() {
	r.hasEnded = true
	if r.fullest == nil || r.fullest.Bytes() <= r.vm.Collector.Stats().Total.Used {
		r.take()
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.latest, r.err = r.fullest, nil
}

func (r *retention) write(w io.Writer) error {
	r.afterCollection(r.take)
	r.mu.Lock()
	latest, err := r.latest, r.err
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return latest.Write(w)
}
