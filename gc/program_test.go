package gc

import (
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// The layout of the test classes. Every object but an empty one has a number at idOffset.
const (
	idOffset    = 12
	leftOffset  = 8
	rightOffset = 16
	nodeSize    = 24

	referentOffset   = 8
	nextOffset       = 16
	discoveredOffset = 20
	timestampOffset  = 24
	referenceSize    = 32

	// A wide object spans several cards.
	wideSize = 1600
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A program stands in for the runtime: it has classes, roots and one thread.
type program struct {
	heap.Memory
	t      fataler
	c      *Collector
	arena  *heap.Arena
	buffer heap.Buffer

	strong, weak []heap.Ref
	weakVisits   int64

	empty, node, wide, bytes, array heap.ClassID
	references                      map[heap.Kind]heap.ClassID
}

func newProgram(t fataler, config Config) *program {
	t.Helper()
	config.Cache = defaultCache
	c, err := New(config)
	if err != nil {
		t.Fatalf("New: %v", err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Fatalf("Close: %v", err)
		}
	})
	p := &program{Memory: c.Heap().Memory, t: t, c: c, arena: c.Heap().NewArena()}
	p.empty = p.define(heap.Layout{Size: heap.HeaderSize})
	p.node = p.define(heap.Layout{Size: nodeSize, RefOffsets: []uint32{leftOffset, rightOffset}})
	p.wide = p.define(heap.Layout{Size: wideSize, RefOffsets: []uint32{8, 600, 1100, wideSize - heap.RefSize}})
	p.bytes = p.define(heap.Layout{Kind: heap.PrimitiveArray})
	p.array = p.define(heap.Layout{Kind: heap.RefArray, ElementShift: 2})
	p.references = map[heap.Kind]heap.ClassID{}
	for kind := heap.SoftReference; kind <= heap.PhantomReference; kind++ {
		p.references[kind] = p.define(heap.Layout{
			Kind: kind, Size: referenceSize, RefOffsets: []uint32{nextOffset, discoveredOffset}})
	}
	c.SetReferenceFields(ReferenceFields{referentOffset, nextOffset, discoveredOffset, timestampOffset})
	return p
}

func (p *program) define(layout heap.Layout) heap.ClassID {
	class, err := p.arena.NewShape(layout)
	if err != nil {
		p.t.Fatalf("NewShape: %v", err)
	}
	return class
}

func (p *program) Young() Roots { return p }

func (p *program) VisitBuffers(visit func(*heap.Buffer)) { visit(&p.buffer) }

func (p *program) VisitStrong(visit func(*heap.Ref)) {
	for i := range p.strong {
		visit(&p.strong[i])
	}
}

func (p *program) VisitWeak(visit func(*heap.Ref)) {
	p.weakVisits++
	for i := range p.weak {
		visit(&p.weak[i])
	}
}

// allocate returns Null if the heap is exhausted, and so do the functions built on it.
func (p *program) allocate(size uint64) heap.Ref {
	r := p.buffer.Allocate(size)
	if r == heap.Null {
		r = p.c.Allocate(&p.buffer, size)
	}
	if r == heap.Null {
		r = p.c.CollectAndAllocate(p, size)
	}
	return r
}

func (p *program) newObject(class heap.ClassID) heap.Ref {
	r := p.allocate(uint64(p.Shape(class).Size))
	if r != heap.Null {
		p.InitObject(r, class)
	}
	return r
}

func (p *program) newArray(class heap.ClassID, length int32) heap.Ref {
	r := p.allocate(heap.ArraySize(length, p.Shape(class).ElementShift))
	if r != heap.Null {
		p.InitArray(r, class, length)
	}
	return r
}

func (p *program) id(r heap.Ref) *uint32 { return heap.Field[uint32](p.Memory, r, idOffset) }

// hold makes an object a root, and returns its index in strong.
func (p *program) hold(r heap.Ref) int {
	if r == heap.Null {
		p.t.Fatalf("the heap is exhausted: %+v", p.c.Stats())
	}
	p.strong = append(p.strong, r)
	return len(p.strong) - 1
}

func (p *program) holdNode(id uint32) int {
	root := p.hold(p.newObject(p.node))
	*p.id(p.strong[root]) = id
	return root
}

// prepend adds a node to the list at a root, and reports whether there was room.
func (p *program) prepend(root int) bool {
	r := p.newObject(p.node)
	if r != heap.Null {
		p.SetRef(r, leftOffset, p.strong[root])
		p.strong[root] = r
	}
	return r != heap.Null
}

func (p *program) listLength(root int) (n int) {
	for r := p.strong[root]; r != heap.Null; r = p.GetRef(r, leftOffset) {
		n++
	}
	return n
}

// collectYoung runs a young collection whatever the policy would choose.
func (p *program) collectYoung() {
	p.c.suspend()
	defer p.c.resume()
	if !p.c.collectYoung(p, youngRequest{cause: AllocationFailure}) {
		p.c.collectFull(p, fullRequest{cause: AllocationFailure})
	}
}

func (p *program) collectFully() { p.c.CollectFully(p, SystemGC) }

func (p *program) isOld(r heap.Ref) bool { return r.Address() < p.c.old.Top }

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
