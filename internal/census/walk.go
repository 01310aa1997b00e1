package census

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A walk visits each object once, in the order of the depths of their paths.
type walk struct {
	heap.Memory
	vm    *rt.VM
	paths *paths
	// claimed has a bit for each 8 bytes of the heap. Only the pages over objects are ever touched.
	claimed []uint64
	reached map[*heap.Arena]bool
	// waiting has, by depth, the paths with objects yet to be scanned. There are none below shallowest.
	waiting    [maxDepth + 1][]*path
	shallowest int
	// withReferents are the paths whose referents are not empty.
	withReferents []*path
}

func newWalk(vm *rt.VM) (*walk, error) {
	h := vm.Heap()
	claimed, err := heap.NewTable[uint64]((uint64(heap.FirstAddress)+h.Size())/heap.Alignment/64 + 1)
	if err != nil {
		return nil, err
	}
	claimed[0] = 1 // for null
	return &walk{Memory: h.Memory, vm: vm, paths: newPaths(vm), claimed: claimed, reached: map[*heap.Arena]bool{}}, nil
}

func (w *walk) close() error { return heap.FreeTable(w.claimed) }

func (w *walk) isClaimed(r heap.Ref) bool { return w.claimed[r/64]>>(r%64)&1 != 0 }

// claim counts an object that a path leads to, unless it is null or another path has it.
func (w *walk) claim(from *path, via *link, r heap.Ref) {
	if w.isClaimed(r) {
		return
	}
	w.claimed[r/64] |= 1 << (r % 64)
	p, k := w.paths.follow(from, via, w.ClassOf(r))
	w.paths.count(p, k, w.SizeOf(r))
	if k.isLeaf {
		return
	}
	if !p.isWaiting {
		p.isWaiting, w.shallowest = true, min(w.shallowest, p.depth)
		w.waiting[p.depth] = append(w.waiting[p.depth], p)
	}
	p.unscanned.push(r)
}

// drain claims all that the claimed objects lead to.
func (w *walk) drain() {
	for w.shallowest < len(w.waiting) {
		level := &w.waiting[w.shallowest]
		if len(*level) == 0 {
			w.shallowest++
			continue
		}
		p := (*level)[len(*level)-1]
		*level = (*level)[:len(*level)-1]
		for !p.unscanned.isEmpty() {
			w.scan(p, p.unscanned.pop())
		}
		p.isWaiting = false
	}
}

func (w *walk) scan(p *path, r heap.Ref) {
	k := w.paths.kindOf(w.ClassOf(r))
	for i := range k.links {
		w.claim(p, &k.links[i], w.GetRef(r, k.links[i].offset))
	}
	switch k.shape.Kind {
	case heap.RefArray:
		for _, element := range heap.Elements[heap.Ref](w.Memory, r) {
			w.claim(p, nil, element)
		}
	case heap.SoftReference, heap.FinalReference:
		if referent := w.GetRef(r, w.vm.Known.Referent); !w.isClaimed(referent) {
			if p.referents.isEmpty() {
				w.withReferents = append(w.withReferents, p)
			}
			p.referents.push(referent)
		}
	}
	if k.shape.NamesArenas || !k.hasReachedArena {
		k.hasReachedArena = true
		w.vm.VisitArenasOf(r, func(arena *heap.Arena) { w.reachArena(p, arena) })
	}
}

func (w *walk) isReached(arena *heap.Arena) bool { return arena.IsPermanent() || w.reached[arena] }

// reachArena claims the classes that could be unloaded but for a path.
func (w *walk) reachArena(from *path, arena *heap.Arena) {
	if !w.isReached(arena) {
		w.claimArena(w.paths.group(from, classes), arena)
	}
}

func (w *walk) claimArena(under *path, first *heap.Arena) {
	w.reached[first] = true
	for todo := []*heap.Arena{first}; len(todo) > 0; todo = todo[1:] {
		for r := range Cells(todo[0]) {
			w.claim(under, nil, r)
		}
		for needed := range todo[0].Needs() {
			if !w.isReached(needed) {
				w.reached[needed], todo = true, append(todo, needed)
			}
		}
	}
}

// A refStack grows and shrinks by chunks, so that it never takes much more than 4 bytes for each reference.
type refStack struct {
	top []heap.Ref
	// below are full, or there are none.
	below [][]heap.Ref
	spare []heap.Ref
}

const chunkLength = 4 << 10

func (s *refStack) isEmpty() bool { return len(s.top) == 0 && len(s.below) == 0 }

func (s *refStack) push(r heap.Ref) {
	if len(s.top) >= chunkLength {
		s.below, s.top, s.spare = append(s.below, s.top), s.spare, nil
		s.top = slices.Grow(s.top, chunkLength)
	}
	s.top = append(s.top, r)
}

func (s *refStack) pop() heap.Ref {
	if len(s.top) == 0 {
		last := len(s.below) - 1
		s.spare, s.top = s.top, s.below[last]
		s.below = slices.Delete(s.below, last, last+1)
	}
	r := s.top[len(s.top)-1]
	s.top = s.top[:len(s.top)-1]
	return r
}
