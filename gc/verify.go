package gc

import (
	"fmt"

	"github.com/fastjvm/fastjvm/heap"
)

// checks is what the verifier keeps from one collection to the next.
type checks struct {
	always  bool         // Config.Verify
	objects bitmap       // the first word of every valid object; nil if nothing is checked
	indexed heap.Address // the end of the old objects that are in it
	filled  []heap.Space // what has been put into holes below that since
	marks   bool         // Config.VerifyMarks
}

// forget is for when the old objects have moved or died.
func (k *checks) forget() {
	k.objects.clear(0, k.indexed)
	k.indexed, k.filled = 0, nil
}

func (k *checks) noteFilled(objects ...heap.Space) {
	for _, space := range objects {
		if space.Start < k.indexed {
			k.filled = append(k.filled, space)
		}
	}
}

// verifyIfAsked panics if the heap is broken: by the program's runtime if
// that shows before a collection, by the collector if after.
func (c *Collector) verifyIfAsked(roots Roots, when string) {
	thorough := c.checks.always && when == "after"
	// After a failed promotion the nursery is not fit to walk. The full collection's check covers it.
	// Nor is the old space until it has been swept.
	if c.stress == nil && !thorough || c.stranded || c.cycle.sweep.remains() || c.hasDeadObjects {
		return
	}
	if err := c.verify(roots, thorough || c.stress.affordsCheck(c.old.Used())); err != nil {
		panic(fmt.Errorf("broken heap %s GC(%d): %w", when, c.Collections(), err))
	}
}

// A verifier checks the package's invariants, sharing no logic with the collections.
// It walks eden, so it needs a heap without buffers, as under stress or after a collection.
type verifier struct {
	*Collector
	objects bitmap
	err     error // the first fault
}

// verify checks the roots, the young objects and the old objects that are new
// since the last check. If thorough, it checks the other old objects too.
func (c *Collector) verify(roots Roots, thorough bool) error {
	v := &verifier{Collector: c, objects: c.checks.objects}
	recent := c.old
	recent.Start = max(c.old.Start, c.checks.indexed)
	spaces := append([]heap.Space{recent, c.eden, c.survivors}, c.checks.filled...)
	c.checks.filled = nil
	defer v.objects.clear(c.eden.Start, c.eden.Top)
	defer v.objects.clear(c.survivors.Start, c.survivors.Top)
	for _, space := range spaces {
		v.index(space)
		if v.err != nil {
			return v.err
		}
	}
	c.checks.indexed = c.old.Top
	v.checkRoots(roots)
	if thorough {
		spaces[0] = c.old
	}
	for _, space := range spaces {
		for at := v.skipGap(space.Start, space); at < space.Top && v.err == nil; {
			v.checkFields(at.Ref())
			at = v.skipGap(at+heap.Address(c.memory.SizeOf(at.Ref())), space)
		}
	}
	return v.err
}

func (v *verifier) failf(format string, args ...any) {
	if v.err == nil {
		v.err = fmt.Errorf(format, args...)
	}
}

// skipGap steps over the gaps that parallel workers or a sweep may have left.
func (v *verifier) skipGap(at heap.Address, space heap.Space) heap.Address {
	for v.hasGaps && space != v.eden && at < space.Top && v.memory.ClassOf(at.Ref()) == 0 {
		end := at + heap.Address(gapSize(v.memory, at.Ref()))
		if last := cardOf(end - 1); cardStart(last) >= at && end <= v.old.Top && v.starts[last] != at.Ref() {
			v.failf("the gap at %#x is missing from the table of starts", at.Ref())
		}
		at = end
	}
	return at
}

// index checks the headers of a space and notes where its objects start.
func (v *verifier) index(space heap.Space) {
	for at := v.skipGap(space.Start, space); at < space.Top; at = v.skipGap(at, space) {
		r := at.Ref()
		header := v.memory.Header(r)
		badClass := header.Class == 0 || header.Class >= heap.MaxMetadata || v.memory.Shape(header.Class).IsFreed()
		if badClass || header.Mark.State() == heap.Forwarded {
			v.failf("object %#x has the bad header %#x", r, *header)
			return
		}
		size := v.memory.SizeOf(r)
		if size < heap.HeaderSize || size > uint64(space.Top-at) {
			v.failf("object %#x of class %#x has the bad size %d", r, header.Class, size)
			return
		}
		v.objects.set(r)
		at += heap.Address(size)
		for card := cardsBelow(r.Address()); cardStart(card) < at && at <= v.old.Top; card++ {
			if v.starts[card] != r {
				v.failf("object %#x is missing from the table of starts", r)
			}
		}
	}
}

func (v *verifier) isValid(r heap.Ref) bool {
	return r == heap.Null || r.Address() < v.end && v.objects.has(r)
}

func (v *verifier) isYoung(r heap.Ref) bool { return r.Address() >= v.old.End }

func (v *verifier) checkRoots(roots Roots) {
	v.visitStrongRoots(roots, func(root *heap.Ref) {
		if !v.isValid(*root) {
			v.failf("a root holds %#x, which is no object", *root)
		}
	})
	v.visitCellBlocks(func(block *heap.CellBlock) {
		for _, r := range &block.Cells {
			if block.Dirty == 0 && v.isYoung(r) {
				v.failf("a cell of a clean block holds the young object %#x", r)
			}
		}
	})
}

func (v *verifier) checkFields(r heap.Ref) {
	v.eachField(r, func(slot heap.Address) { v.checkField(r, slot) })
}

func (v *verifier) checkField(holder heap.Ref, slot heap.Address) {
	var fault string
	switch r := *v.memory.Slot(slot); {
	case !v.isValid(r):
		fault = "is no object"
	case v.isYoung(r) && !v.isYoung(holder) && v.memory.Cards()[cardOf(slot)] != heap.CardDirty:
		fault = "is young, on a clean card"
	case v.isYoung(r) && !v.isYoung(holder) && v.memory.Decks()[slot/deckSize] != heap.CardDirty:
		fault = "is young, in a clean deck"
	default:
		return
	}
	v.failf("object %#x of class %#x holds at offset %d the reference %#x, which %s",
		holder, v.memory.ClassOf(holder), slot-holder.Address(), *v.memory.Slot(slot), fault)
}
