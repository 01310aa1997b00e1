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
	last := *f.RefSlot(m.ArgumentSlots - 1)
	if m.Has(loader.LinksToNative) {
		if target := DowncallTarget(t.VM, last); target != nil {
			return target, nil
		}
		return nil, rt.Errorf(rt.UnsupportedOperationException, "fastjvm calls foreign functions only from JDK 21 on")
	}
	target := MemberTarget(t.VM, last)
	switch receiver := *f.RefSlot(0); {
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

// DowncallTarget returns the native method whose Address a NativeEntryPoint holds, or nil for any other object.
func DowncallTarget(vm *rt.VM, entryPoint heap.Ref) *loader.Method {
	c := loader.ClassOf(vm.Heap().ShapeOf(entryPoint))
	for i := range c.Fields {
		if f := &c.Fields[i]; f.Is(loader.DowncallTarget) {
			return loader.MethodIn((*uintptr)(vm.Heap().At(entryPoint, f.Offset)))
		}
	}
	return nil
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
