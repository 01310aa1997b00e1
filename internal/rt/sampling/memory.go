package sampling

import (
	"slices"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// A memoryObserver adds sampled objects to a profile.
type memoryObserver struct{ *prof.Memory }

func (o memoryObserver) Sampled(t *rt.Thread, object heap.Ref, id heap.ClassID, size uint64) {
	o.Add(object, size, t.Samples.EventStack(), prof.Labels{Thread: t.Name(), Class: shapeLabel(t, id)})
}

// Memory samples allocations until the VM halts or stop is called.
func Memory(vm *rt.VM, into *prof.Memory) (stop func()) {
	observers, observer := &vm.Observers, rt.AllocationObserver(memoryObserver{into})
	vm.StopFromOutside(rt.Unlogged, func(*rt.Thread) { observers.SetAllocations(vm, append(observers.Allocations(), observer)) })
	return func() {
		vm.StopFromOutside(rt.CollectFully, func(t *rt.Thread) {
			t.CollectStopped(gc.HeapInspection)
			into.Finish()
			observers.SetAllocations(vm, without(observers.Allocations(), observer))
		})
	}
}

// CountInUse collects the heap to bring a profile's in-use figures up to date, unless it has ended.
func CountInUse(vm *rt.VM, p *prof.Memory) {
	vm.StopFromOutside(rt.CollectFully, func(t *rt.Thread) {
		if slices.Contains(vm.Observers.Allocations(), rt.AllocationObserver(memoryObserver{p})) {
			t.CollectStopped(gc.HeapInspection)
			p.CountInUse()
		}
	})
}

func without[T comparable](all []T, unwanted T) []T {
	return slices.DeleteFunc(all, func(x T) bool { return x == unwanted })
}

func shapeLabel(t *rt.Thread, id heap.ClassID) string {
	if rt.IsStatics(t.Memory, id) {
		return "[static fields]"
	}
	return prof.ClassLabel(loader.ClassOf(t.Shape(id)))
}
