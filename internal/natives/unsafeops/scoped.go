package unsafeops

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
)

func scopedMemoryAccessNatives() rt.Natives {
	return rt.Natives{
		"registerNatives": rt.Nothing(),
		"closeScope0(Ljdk/internal/misc/ScopedMemoryAccess$Scope;" +
			"Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z": rt.Func3(tryCloseScope),
		"closeScope0(Ljdk/internal/foreign/MemorySessionImpl;)Z": rt.Func2(func(t *rt.Thread, _, _ rt.Handle) (bool, error) {
			return true, closeScope(t)
		}),
		"closeScope0": rt.Proc0(closeScope),
	}
}

func closeScope(t *rt.Thread) error {
	foreign.AwaitArenaAccesses(t)
	return nil
}

func tryCloseScope(t *rt.Thread, _, _, _ rt.Handle) (closed bool, err error) {
	return true, closeScope(t)
}
