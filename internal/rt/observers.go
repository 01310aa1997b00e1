package rt

import (
	"slices"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
)

// A HeapObserver is told of the moments at which the heap is worth a look. The world is stopped, after a full collection.
type HeapObserver interface {
	// NoteExhaustion is called before an OutOfMemoryError.
	NoteExhaustion()
	// Finish is called as the VM halts.
	Finish()
}

// An AllocationObserver is told of a sample of the objects that threads make. None of its methods may reach a safepoint.
type AllocationObserver interface {
	HeapObserver
	// Gap draws the number of bytes that a thread allocates before its next sample.
	Gap() uint64
	// Sampled is given an object that has no header yet.
	Sampled(t *Thread, object heap.Ref, id heap.ClassID, size uint64)
	// Sweep passes the observer's weak references to a collection.
	Sweep(visit func(*heap.Ref))
}

// A LockObserver is told when a thread is about to sleep, and returns what to call afterwards. It may not reach a safepoint.
type LockObserver interface {
	BeginMonitorWait(t *Thread, object heap.Ref) (end func())
	BeginPark(t *Thread) (end func())
	// Finish is called as the VM halts.
	Finish()
}

// Observers are those whom threads tell of events as they happen. They change only while the world is stopped.
type Observers struct {
	Locks       []LockObserver
	Heap        []HeapObserver
	allocations []AllocationObserver
}

// Allocations returns the observers of allocation.
func (o *Observers) Allocations() []AllocationObserver { return o.allocations }

// SetAllocations replaces them. Every thread's gaps start afresh, which biases nothing since they are exponential.
func (o *Observers) SetAllocations(vm *VM, observers []AllocationObserver) {
	o.allocations = observers
	for _, t := range vm.Threads() {
		o.drawGaps(t)
	}
}

func (o *Observers) drawGaps(t *Thread) {
	var gaps []uint64
	for _, observer := range o.allocations {
		gaps = append(gaps, observer.Gap())
	}
	t.Meter.SetGaps(gaps)
}

func (o *Observers) allocated(t *Thread, object heap.Ref, id heap.ClassID, size uint64) {
	t.Meter.Sample(func(i int) uint64 {
		o.allocations[i].Sampled(t, object, id, size)
		return o.allocations[i].Gap()
	})
}

func (o *Observers) beginWait(begin func(LockObserver) (end func())) (end func()) {
	if len(o.Locks) == 0 {
		return func() {}
	}
	ends := make([]func(), len(o.Locks))
	for i, observer := range o.Locks {
		ends[i] = begin(observer)
	}
	return func() {
		for _, end := range ends {
			end()
		}
	}
}

func (o *Observers) sweep(visit func(*heap.Ref)) {
	for _, observer := range o.allocations {
		observer.Sweep(visit)
	}
}

func (o *Observers) ofHeap() []HeapObserver {
	all := slices.Clone(o.Heap)
	for _, observer := range o.allocations {
		all = append(all, observer)
	}
	return all
}

func (o *Observers) noteExhaustion() {
	for _, observer := range o.ofHeap() {
		observer.NoteExhaustion()
	}
}

// finish has them take their last figures as the VM halts. The world is stopped.
func (o *Observers) finish(t *Thread) {
	for _, observer := range o.Locks {
		observer.Finish()
	}
	ofHeap := o.ofHeap()
	if len(ofHeap) > 0 {
		t.CollectStopped(gc.HeapInspection)
	}
	for _, observer := range ofHeap {
		observer.Finish()
	}
}
