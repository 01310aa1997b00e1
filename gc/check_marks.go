package gc

import (
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/heap"
)

// checkMarksIfAsked marks again, with the world stopped and sharing no logic with the marker, and panics if
// the cycle has missed a live object or left a reference to one that it has moved. References have been
// processed and classes unloaded, so every referent, cell and weak root that is left must be alive too.
func (c *Collector) checkMarksIfAsked(roots Roots) {
	if !c.checks.marks {
		return
	}
	seen, err := heap.NewTable[uint64](uint64(len(c.marks)))
	if err == nil {
		err = errors.Join(c.checkMarks(roots, seen), heap.FreeTable(seen))
	}
	if err != nil {
		panic(fmt.Errorf("broken marking in GC(%d): %w", c.cycle.id, err))
	}
}

func (c *Collector) checkMarks(roots Roots, seen bitmap) (err error) {
	var stack []heap.Ref
	holder := heap.Null
	reach := func(slot *heap.Ref) {
		switch r := *slot; {
		case r == heap.Null || err != nil || seen.has(r):
		case !c.IsYoung(r) && !c.marks.has(r):
			err = fmt.Errorf("the unmarked object %#x with the header %#x is held by %#x (0 is a root)", r, *c.memory.Header(r), holder)
		case c.memory.ShapeOf(r).IsFreed():
			err = fmt.Errorf("the class of the live object %#x has been unloaded", r)
		default:
			seen.set(r)
			stack = append(stack, r)
		}
	}
	c.visitStrongRoots(roots, reach)
	roots.VisitWeak(reach)
	for len(stack) > 0 && err == nil {
		holder, stack = stack[len(stack)-1], stack[:len(stack)-1]
		c.eachField(holder, func(slot heap.Address) { reach(c.memory.Slot(slot)) })
	}
	return err
}
