package unsafeops

import (
	"runtime"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func scopedMemoryAccessNatives() rt.Natives {
	return rt.Natives{
		"registerNatives": rt.Nothing(),
		"closeScope0(Ljdk/internal/misc/ScopedMemoryAccess$Scope;Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z": rt.Func3(tryCloseScope),
		"closeScope0(Ljdk/internal/foreign/MemorySessionImpl;)Z":                                                                   rt.Func2(func(t *rt.Thread, _, _ rt.Handle) (bool, error) { return true, closeScope(t) }),
		"closeScope0": rt.Proc0(closeScope),
	}
}

// closeScope runs after Java has marked a shared scope as closed, and before it frees the memory.
// An access checks the mark first, so it is enough to outwait those that are under way.
func closeScope(t *rt.Thread) error {
	for _, other := range t.VM.Threads() {
		for other != t && isAccessing(t, other) {
			t.Blocking(runtime.Gosched)
		}
	}
	return nil
}

func tryCloseScope(t *rt.Thread, _, _, _ rt.Handle) (closed bool, err error) {
	return true, closeScope(t)
}

func isAccessing(t, other *rt.Thread) (accessing bool) {
	t.Inspect(other, func() {
		for m := range other.Activations() {
			if m.Class.Name == "jdk/internal/misc/ScopedMemoryAccess" &&
				m.Attributes.HasAnnotation(m.Class.Pool(), "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;") {
				accessing = true
			}
		}
	})
	return accessing
}
