// Package foreign is the runtime's part in memory outside the Java heap: buffers over it, and the closing of shared arenas.
//
// An arena's memory is freed only after every thread has been seen outside the methods that access arenas.
package foreign

import (
	"runtime"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// AwaitArenaAccesses runs after Java has marked a shared arena as closed, and before it frees the memory.
// An access checks the mark first, so it is enough to outwait those that are under way.
func AwaitArenaAccesses(t *rt.Thread) {
	var accessing []*rt.Thread
	t.StopFor(rt.Unlogged, func() {
		accessing = slices.DeleteFunc(t.VM.AwakeThreads(), func(other *rt.Thread) bool {
			return other == t || !other.IsAccessingArena()
		})
	})
	for _, other := range accessing {
		for still := true; still; {
			t.Blocking(runtime.Gosched)
			still = false
			t.Inspect(other, func() { still = other.IsAccessingArena() })
		}
	}
}
