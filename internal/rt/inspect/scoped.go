package inspect

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// ScopedValueBindings returns the bindings of the innermost frame that has some, or null.
func ScopedValueBindings(t *rt.Thread) (heap.Ref, error) {
	for f, site := range t.Frames() {
		scope := site.Scope
		for scope.Caller != nil {
			scope = scope.Caller
		}
		if m := scope.Method; m != nil && m.Has(loader.BindsScopedValues) {
			return site.Local(f, scope, 1), nil
		}
	}
	return heap.Null, nil
}
