package rt

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
)

// A program may have a million virtual threads, nearly all of them waiting. So that they cost nothing meanwhile:
//
//   - A stop of the world leaves each waiting virtual thread and each blank resting. To run again it needs the
//     world's lock, so later stops, samples of CPU time and closings of an arena can pass it by.
//   - A collection leaves a resting thread dormant if it refers to no young object. Young collections pass that by too.
//
// A roster lists the threads that are awake, or those that rest and are not yet dormant. To change one takes
// both VM.world and threadTable.mu, and to read one takes either.
type roster []*Thread

// moveTo takes the thread off its roster, if any, and puts it on another unless that is nil.
func (t *Thread) moveTo(to *roster) {
	if from := t.roster; from != nil {
		last := len(*from) - 1
		moved := (*from)[last]
		(*from)[t.place], moved.place = moved, t.place
		(*from)[last], *from = nil, (*from)[:last]
	}
	t.roster = to
	if to != nil {
		t.place, *to = len(*to), append(*to, t)
	}
}

// AwakeThreads returns the live threads that are not resting. Any goroutine may call it.
func (vm *VM) AwakeThreads() []*Thread {
	vm.threads.mu.RLock()
	defer vm.threads.mu.RUnlock()
	return slices.Clone(vm.threads.awake)
}

// restWaiting comes at the start of a stop of the world.
func (t *Thread) restWaiting() {
	table := &t.VM.threads
	table.mu.Lock()
	defer table.mu.Unlock()
	for _, other := range slices.Backward(table.awake) {
		isWaitingVirtual := other.virtual && other != t && (other.object == heap.Null || other.Status() != threadstate.Runnable)
		if isWaitingVirtual && !other.IsAccessingArena() {
			other.resting = true
			other.moveTo(&table.resting)
		}
	}
}

// endRest needs both the world's lock and the thread's own.
func (t *Thread) endRest() {
	t.idleness = hasRun
	if t.resting {
		table := &t.VM.threads
		table.mu.Lock()
		defer table.mu.Unlock()
		t.resting = false
		t.moveTo(&table.awake)
	}
}

// rejoinWorld lets a resting thread run. It holds its own lock before and after.
func (t *Thread) rejoinWorld() {
	t.running.Unlock()
	t.VM.world.Lock()
	defer t.VM.world.Unlock()
	t.running.Lock()
	t.endRest()
}

// findDormant follows a collection, which has taken away every thread's buffer.
func (vm *VM) findDormant() {
	table := &vm.threads
	table.mu.Lock()
	defer table.mu.Unlock()
	refersToYoung := vm.newYoungCheck()
	for _, t := range slices.Backward(table.resting) {
		if !refersToYoung(t) {
			t.moveTo(nil)
		}
	}
}

// A platform thread stays awake, since it must be able to run at once. Young collections pass by
// its roots once it has waited from one collection to the next, and refers to no young object.
type idleness uint8

const (
	hasRun idleness = iota
	hasWaited
	settled
)

// findSettled follows a collection. It leaves out runnable threads: one that is in C or Go comes back without runHoldingLock.
func (t *Thread) findSettled() {
	refersToYoung := t.VM.newYoungCheck()
	for _, other := range t.VM.threads.awake {
		switch {
		case other == t:
		case other.idleness == hasRun && other.object != heap.Null && other.Status() != threadstate.Runnable:
			other.idleness = hasWaited
		case other.idleness == hasWaited && !refersToYoung(other):
			other.idleness = settled
		}
	}
}

// newYoungCheck returns a function that reports whether a stopped thread refers to a young object.
func (vm *VM) newYoungCheck() func(*Thread) bool {
	young := false
	check := func(root *heap.Ref) { young = young || vm.Collector.IsYoung(*root) }
	return func(t *Thread) bool {
		if young = vm.Collector.IsYoung(t.object); !young {
			t.visitRoots(check)
			t.traces.sweep(check)
		}
		return young
	}
}

// IsAccessingArena reports whether a stopped thread may be between the check that an arena is open and the use of its memory.
func (t *Thread) IsAccessingArena() bool {
	for m := range t.Activations() {
		if m.Has(loader.AccessesArena) {
			return true
		}
	}
	return false
}
