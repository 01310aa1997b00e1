package gc

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
)

// softMillisPerMiB is how long an unused soft reference lasts for each free MiB of the heap.
const softMillisPerMiB = 1000

// A tracer is a collection that has followed all that is strongly reachable.
type tracer interface {
	// survivor returns where an object is now, or Null if it has not been reached.
	survivor(r heap.Ref) heap.Ref
	// keepAlive reaches an object and all that it leads to, and returns where it is now.
	keepAlive(r heap.Ref) heap.Ref
}

// references gives the classes of java.lang.ref their meaning. Tracing sets reference
// objects aside without following their referents, and process then decides on them.
type references struct {
	memory  heap.Memory
	fields  ReferenceFields
	pending atomic.Uint32 // a Ref: the head of the list that awaits the Reference Handler
	clock   atomic.Int64

	softDeadline int64 // soft references last read before this are cleared
	clearSoft    bool  // so are all others, in this collection
	keptSoft     bool  // this collection followed a soft reference

	weak, final, phantom []heap.Ref // weak includes the expired soft ones
}

// SetReferenceFields must be called before the first reference object is made.
func (c *Collector) SetReferenceFields(fields ReferenceFields) { c.references.fields = fields }

// Clock returns the time of the last collection in milliseconds, for SoftReference.clock.
func (c *Collector) Clock() int64 { return c.references.clock.Load() }

// HasPendingReferences reports whether TakePendingReferences would return any. It is safe at any time.
func (c *Collector) HasPendingReferences() bool { return c.references.pending.Load() != 0 }

// PendingReferences is TakePendingReferences without the forgetting. The world must be stopped.
func (c *Collector) PendingReferences() heap.Ref { return heap.Ref(c.references.pending.Load()) }

// TakePendingReferences returns the references that await enqueueing, chained through
// their discovered fields, and forgets them. The caller is a running thread.
func (c *Collector) TakePendingReferences() heap.Ref { return heap.Ref(c.references.pending.Swap(0)) }

func isReference(kind heap.Kind) bool { return kind >= heap.SoftReference }

// referent returns the address of a reference object's referent field.
func (p *references) referent(reference heap.Ref) heap.Address {
	return reference.Address() + heap.Address(p.fields.Referent)
}

func (p *references) setClock(millis int64, free uint64) {
	p.clock.Store(millis)
	p.softDeadline = millis - int64(free*softMillisPerMiB>>20)
}

func (p *references) begin(clearSoft bool) { p.clearSoft, p.keptSoft = clearSoft, false }

func (p *references) visitPending(visit func(*heap.Ref)) {
	head := heap.Ref(p.pending.Load())
	visit(&head)
	p.pending.Store(uint32(head))
}

// isStrong reports whether a referent counts as strongly held.
func (p *references) isStrong(reference heap.Ref, kind heap.Kind) bool {
	switch kind {
	case heap.SoftReference:
		return !p.clearSoft && *heap.Field[int64](p.memory, reference, p.fields.Timestamp) >= p.softDeadline
	case heap.FinalReference:
		return p.memory.GetRef(reference, p.fields.Next) != heap.Null // inactive: it holds the referent until finalize has run
	}
	return false
}

// discover sets a reference object aside, or reports false if its referent counts as strong.
func (p *references) discover(reference heap.Ref, kind heap.Kind) bool {
	switch {
	case p.isStrong(reference, kind):
		p.keptSoft = p.keptSoft || kind == heap.SoftReference
		return false
	case kind == heap.FinalReference:
		p.final = append(p.final, reference)
	case kind == heap.PhantomReference:
		p.phantom = append(p.phantom, reference)
	default:
		p.weak = append(p.weak, reference)
	}
	return true
}

// process goes from the strongest kind to the weakest. It repeats because
// objects kept for finalization may hold further references.
func (p *references) process(t tracer) {
	for len(p.weak)+len(p.final) > 0 {
		p.clearDead(t, p.weak)
		final := p.final
		p.weak, p.final = nil, nil
		p.finalizeDead(t, final)
	}
	p.clearDead(t, p.phantom)
	p.phantom = nil
}

func (p *references) clearDead(t tracer, discovered []heap.Ref) {
	for _, reference := range discovered {
		slot := p.referent(reference)
		referent := t.survivor(*p.memory.Slot(slot))
		p.memory.StoreRef(slot, referent)
		if referent == heap.Null {
			p.enqueue(reference)
		}
	}
}

// finalizeDead finds all dead referents before it revives any, so that
// finalizable objects that refer to each other are finalized together.
func (p *references) finalizeDead(t tracer, discovered []heap.Ref) {
	dead := discovered[:0]
	for _, reference := range discovered {
		slot := p.referent(reference)
		if referent := t.survivor(*p.memory.Slot(slot)); referent != heap.Null {
			p.memory.StoreRef(slot, referent)
		} else {
			dead = append(dead, reference)
		}
	}
	for _, reference := range dead {
		slot := p.referent(reference)
		p.memory.StoreRef(slot, t.keepAlive(*p.memory.Slot(slot)))
		p.memory.SetRef(reference, p.fields.Next, reference)
		p.enqueue(reference)
	}
}

func (p *references) enqueue(reference heap.Ref) {
	p.memory.SetRef(reference, p.fields.Discovered, heap.Ref(p.pending.Swap(uint32(reference))))
}
