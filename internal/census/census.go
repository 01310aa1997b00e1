// Package census says what the heap holds: by class, and by the paths from the roots that keep it alive.
//
// All of it works while the world is stopped, and makes no Java object, so it also serves when the heap is full.
package census

import (
	"iter"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Inspect calls do while the heap stands still. If live, a full collection comes first, unless the
// thread is in a critical section of JNI's, where none may run. do must not reach a safepoint.
func Inspect(t *rt.Thread, live bool, cause gc.Cause, do func()) {
	isDone := false
	if live {
		t.StopFor(rt.CollectFully, func() {
			t.CollectStopped(cause)
			withoutCompiler(t.VM, do)
			isDone = true
		})
	}
	if !isDone {
		t.StopTheWorld(func() { withoutCompiler(t.VM, do) })
	}
}

// withoutCompiler holds off the background compiler, which goes on making cells while the world is stopped.
func withoutCompiler(vm *rt.VM, do func()) {
	vm.Collecting.Lock()
	defer vm.Collecting.Unlock()
	do()
}

// Cells yields the objects in an arena's cells: mirrors, static fields, loaders, modules and resolved constants.
func Cells(arena *heap.Arena) iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		for _, block := range arena.CellBlocks() {
			for _, r := range &block.Cells {
				if r != heap.Null && !yield(r) {
					return
				}
			}
		}
	}
}
