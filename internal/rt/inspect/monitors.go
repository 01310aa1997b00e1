package inspect

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// monitorsOf finds what a stopped thread has locked, innermost first. Locking records nothing but the owner,
// so this looks for that among the thread's references, and learns from the bytecode which frame took each lock.
func monitorsOf(t *rt.Thread, other *rt.Thread, maxDepth int, released heap.Ref) (held []HeldMonitor) {
	var objects []heap.Ref
	roots, placed := map[*heap.Ref]bool{}, map[heap.Ref]bool{}
	isHeld := func(r heap.Ref) bool { return r != heap.Null && (r == released || other.Locks.Holds(r)) }
	note := func(root *heap.Ref) {
		if isHeld(*root) {
			roots[root], objects = true, append(objects, *root)
		}
	}
	other.VisitLocals(note)
	depth := 0
	for f, site := range other.Frames() {
		for scope, bci := site.Scope, site.BCI; scope != nil && scope.Method != nil; scope, bci = scope.Caller, scope.CallerBCI {
			m := scope.Method
			if m.IsAbstract() || t.VM.Tuning.Hides(m) {
				continue
			}
			for _, local := range LockedLocals(m, int(bci)) {
				var object heap.Ref
				if layout := scope.Body.Layout; layout != nil {
					object = layout.Local(f, site, scope, local)
				} else if root := f.RefSlot(scope.Base + local); roots[root] {
					object = *root
				}
				if !isHeld(object) {
					continue
				}
				placed[object] = true
				if depth < maxDepth {
					held = append(held, HeldMonitor{t.Hold(object), depth})
				}
			}
			depth++
		}
	}
	for _, object := range objects {
		if !placed[object] {
			placed[object], held = true, append(held, HeldMonitor{t.Hold(object), -1})
		}
	}
	return held
}

// LockedLocals returns the locals whose objects m would unlock if an exception ended it at bci, innermost first.
func LockedLocals(m *loader.Method, bci int) (locals []int32) {
	for _, h := range m.Code().Handlers {
		if local, found := unlockedBy(m.Code().Bytes, h, bci); found && !slices.Contains(locals, local) {
			locals = append(locals, local)
		}
	}
	if m.IsSynchronized() && !m.IsNative() {
		locals = append(locals, m.Locals-1)
	}
	return locals
}

// unlockedBy recognises the handler that compilers write for a synchronized block.
func unlockedBy(code []byte, h classfile.Handler, bci int) (local int32, found bool) {
	if h.CatchType != 0 || !h.Covers(bci) {
		return 0, false
	}
	local = -1
	for in := classfile.Decode(code, int(h.Target)); in.Next < len(code); in = classfile.Decode(code, in.Next) {
		switch in.Op {
		case classfile.Aload:
			local = int32(in.A)
		case classfile.Astore, classfile.AconstNull:
		default:
			return local, in.Op == classfile.Monitorexit && local >= 0
		}
	}
	return 0, false
}
