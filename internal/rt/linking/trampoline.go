package linking

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// TrampolineTarget returns the method that a trampoline passes its frame to. It is not a safepoint.
func TrampolineTarget(t *rt.Thread, m *loader.Method, f rt.Frame) (*loader.Method, error) {
	if !m.IsStatic() {
		return HandleEntry(t.VM, *f.RefSlot(0)), nil
	}
	target := MemberTarget(t.VM, *f.RefSlot(m.ArgumentSlots - 1))
	switch receiver := *f.RefSlot(0); {
	case m.Has(loader.LinksToNative):
		return nil, rt.Errorf(rt.UnsupportedOperationException, "fastjvm cannot call foreign functions")
	case target.IsStatic():
	case receiver == heap.Null:
		return nil, rt.Errorf(rt.NullPointerException, "")
	case !m.Has(loader.LinksExactly):
		return t.ClassOfObject(receiver).Select(target)
	}
	return target, nil
}

// MemberTarget returns the method of a resolved MemberName, whose vmTarget field holds its Address.
func MemberTarget(vm *rt.VM, member heap.Ref) *loader.Method {
	return loader.MethodIn((*uintptr)(vm.Heap().At(member, vm.Known.MemberTarget)))
}

// HandleEntry returns the method of a method handle's form, or nil if that is not ready.
func HandleEntry(vm *rt.VM, handle heap.Ref) *loader.Method {
	m := vm.Heap().Memory
	entry := m.GetRef(m.GetRef(handle, vm.Known.HandleForm), vm.Known.FormEntry)
	if entry == heap.Null {
		return nil
	}
	return MemberTarget(vm, entry)
}
