package heap

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func unloadIf(h *Heap, dies func(*Arena) bool) {
	for _, a := range h.Arenas() {
		a.Reached = !dies(a)
	}
	h.Unload()
}

func TestUnloadedMemoryIsReusedZeroedAndNeverShared(t *testing.T) {
	h, random := newHeap(t), rand.New(rand.NewPCG(1, 2))
	type filled struct {
		arena *Arena
		words []uint32
		with  uint32
	}
	var all []filled
	for iteration := range 100 {
		for range 10 {
			h.NewArenaFor(Collectable)
		}
		for range 100 {
			a, n := h.Arenas()[random.IntN(len(h.Arenas()))], 1+random.IntN(1<<random.IntN(13))
			at, err := a.NewWords(n)
			if err != nil || at > 4<<20 {
				t.Fatalf("iteration %d: words at %#x, %v", iteration, at, err)
			}
			f := filled{a, unsafe.Slice(h.Word(at), n), uint32(iteration<<16 | len(all) + 1)}
			if slices.Max(f.words) != 0 {
				t.Fatalf("iteration %d: the words at %#x are not zero", iteration, at)
			}
			for i := range f.words {
				f.words[i] = f.with
			}
			all = append(all, f)
		}
		unloadIf(h, func(*Arena) bool { return random.IntN(3) == 0 })
		all = slices.DeleteFunc(all, func(f filled) bool { return f.arena.IsUnloaded() })
		for _, f := range all {
			if slices.Min(f.words) != f.with || slices.Max(f.words) != f.with {
				t.Fatalf("iteration %d: the words of a live arena have changed", iteration)
			}
		}
	}
	unloadIf(h, func(*Arena) bool { return true })
	if free := slices.Concat(h.free[:]...); h.CollectableMetadata() != 0 || !slices.Equal(free, []chunk{{nullShapeSize, metadataSize}}) {
		t.Errorf("with no arena left, %d bytes are in use and the free chunks are %v", h.CollectableMetadata(), free)
	}
}

func TestAWatchedWordForgetsOnlyAnUnloadedClass(t *testing.T) {
	h := newHeap(t)
	watcher, staying, going := h.NewArena(), h.NewArenaFor(Collectable), h.NewArenaFor(Collectable)
	words, err := watcher.NewWords(6)
	if err != nil {
		t.Fatal(err)
	}
	for i, a := range []*Arena{watcher, staying, going} {
		*h.Word(words.Plus(2 * i)) = uint32(newShape(t, a, Layout{}))
	}
	watcher.WatchClasses(words, 3)
	unloadIf(h, func(a *Arena) bool { return a == going })
	if got := unsafe.Slice(h.Word(words), 6); got[0] == 0 || got[2] == 0 || got[4] != 0 {
		t.Errorf("words = %v", got)
	}
}
