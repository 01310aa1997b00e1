package gc

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/heap"
)

// maxChunk is the most that a worker takes from a span or from the top at a time, beyond the object that needs it.
const maxChunk = 64 << 10

const allClasses = 1<<holeClasses - 1

// A placer finds room in an old space that has holes, for one worker in a pause. It fills the
// smallest hole that will do, then spans, and then the top, so that large runs last and the top can sink.
type placer struct {
	*generations
	lists holeLists
	// mayHave has a bit for each class of which this worker, or the free space, may have a hole.
	mayHave uint32
	// filled has what was placed, if keepsRanges is set. It may have gaps.
	filled      []heap.Space
	keepsRanges bool
	// placed counts the bytes, and reused those of them that were below the top.
	placed, reused uint64
	chunkIsReused  bool
	// taken is the bytes that have left this worker's lists, less those put back.
	taken int64

	_ [128]byte // keeps workers off each other's cache lines
}

func newPlacer(g *generations, keepsRanges bool) *placer {
	return &placer{generations: g, mayHave: allClasses, keepsRanges: keepsRanges}
}

// take replaces a chunk that has no room for size bytes, and takes them. It returns 0 if the old space is full.
func (p *placer) take(chunk *heap.Space, size uint64) heap.Address {
	p.retire(chunk)
	p.chunkIsReused = true
	*chunk = p.findHole(size)
	if chunk.End == 0 {
		*chunk = p.findChunk(size)
	}
	if chunk.End == 0 {
		return 0
	}
	return chunk.Take(size)
}

func (p *placer) findHole(size uint64) heap.Space {
	// Only in its own class can a hole be too small. One that is moves down, where it will serve.
	const triesInOwnClass = 2
	own, tries := classOfHole(size), 0
	for classes := p.mayHave >> own << own; classes != 0; {
		class := bits.TrailingZeros32(classes)
		if p.lists[class] == 0 && !p.refill(class) || class == own && tries == triesInOwnClass {
			classes &^= 1 << class
			continue
		}
		h := p.lists[class]
		p.lists[class] = *h.next(p.memory)
		if length := h.size(p.memory); length >= size {
			p.taken += int64(length)
			return heap.NewSpace(heap.Ref(h).Address(), length)
		}
		p.push(h, max(class-1, 0))
		tries++
	}
	return heap.Space{}
}

func (p *placer) push(h hole, class int) {
	*h.next(p.memory), p.lists[class] = p.lists[class], h
	p.mayHave |= 1 << class
}

func (p *placer) refill(class int) bool {
	f := &p.free
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.lists[class]) == 0 {
		p.mayHave &^= 1 << class
		return false
	}
	p.lists[class], f.lists[class] = f.lists[class][0], f.lists[class][1:]
	return true
}

func (p *placer) findChunk(size uint64) heap.Space {
	p.free.mu.Lock() // which guards the top too, in a pause
	defer p.free.mu.Unlock()
	chunk := p.takeFromSpan(size, size+maxChunk)
	if chunk.End == 0 && size <= p.old.Free() {
		length := min(size+maxChunk, p.old.Free())
		chunk, p.chunkIsReused = heap.NewSpace(p.old.Top, length), false
		p.setOldTop(chunk.End)
	}
	return chunk
}

// retire keeps the rest of a chunk for a smaller object.
func (p *placer) retire(chunk *heap.Space) {
	p.placed += chunk.Used()
	if p.chunkIsReused {
		p.reused += chunk.Used()
	} else {
		p.reused -= chunk.Free() // it is below the top now
	}
	if p.keepsRanges && chunk.Used() > 0 {
		p.filled = append(p.filled, *chunk)
	}
	p.writeGap(chunk.Top, chunk.End)
	if chunk.Free() >= minHole {
		p.push(hole(chunk.Top.Ref()), classOfHole(chunk.Free()))
		p.taken -= int64(chunk.Free())
	}
	*chunk = heap.Space{}
}

// finish gives back what is left. No other worker may be running.
func (p *placer) finish(chunk *heap.Space) {
	p.retire(chunk)
	p.free.addLists(&p.lists, -uint64(p.taken))
	p.unused -= p.reused
	p.lists, p.mayHave, p.taken, p.reused = holeLists{}, allClasses, 0, 0
}

// takeOver finishes a worker's placer, which may be this one, and counts what it has placed.
func (p *placer) takeOver(other *placer, chunk *heap.Space) {
	other.finish(chunk)
	if other != p {
		p.placed, p.filled, p.mayHave = p.placed+other.placed, append(p.filled, other.filled...), allClasses
	}
}
