package rt

import (
	"runtime"
	"slices"

	"github.com/fastjvm/fastjvm/loader"
)

// AwaitArenaAccesses runs after Java has marked a shared arena as closed, and before it frees the memory.
// An access checks the mark first, so it is enough to outwait those that are under way.
func (t *Thread) AwaitArenaAccesses() {
	var accessing []*Thread
	t.stopFor(unlogged, func() {
		accessing = slices.DeleteFunc(t.VM.awakeThreads(), func(other *Thread) bool { return other == t || !other.isAccessingArena() })
	})
	for _, other := range accessing {
		for still := true; still; {
			t.Blocking(runtime.Gosched)
			still = false
			t.Inspect(other, func() { still = other.isAccessingArena() })
		}
	}
}

// isAccessingArena reports whether a stopped thread may be between the check that an arena is open and the use of its memory.
func (t *Thread) isAccessingArena() bool {
	for m := range t.Activations() {
		if m.Has(loader.AccessesArena) {
			return true
		}
	}
	return false
}
