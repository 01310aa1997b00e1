package rt

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// forgetScopedValues comes before an error of the VM's own. The finally blocks that undo
// a binding may then fail too, so the library asks for the bindings that the stack still has.
func (t *Thread) forgetScopedValues() {
	if known := &t.VM.Known; known.scopedValueBindings != 0 && t.object != heap.Null {
		t.SetRef(t.object, known.scopedValueBindings, heap.Null)
		t.SetRef(t.object, known.ScopedValueCache, heap.Null)
	}
}

// FindScopedValueBindings returns the bindings of the innermost frame that has some, or null.
func (t *Thread) FindScopedValueBindings() (heap.Ref, error) {
	for f, site := range t.Frames() {
		scope := site.Scope
		for scope.Caller != nil {
			scope = scope.Caller
		}
		if m := scope.Method; m != nil && m.Has(loader.BindsScopedValues) {
			return *f.RefSlot(1), nil
		}
	}
	return heap.Null, nil
}
