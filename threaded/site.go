package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A site is an rt.Site with what the slow path needs to know of its step. Those of closures lie behind them in the
// metadata, unseen by Go: the Method or the Translation keeps their scopes alive, and the registry their classes.
type site struct {
	rt.Site
	op ir.Op
	// count is the dimensions of a NewMultiArray or, for CountLoop, the depth of the operand stack.
	count uint16
	// subject is a class, a loop's counter, the place of frameOperands, the index of an exit or a segment's Top, as op has it.
	subject uint32
}

const siteSize = unsafe.Sizeof(site{})

// frameOperands are the subject of a step that leaves its operands in the frame, from a slot on.
type frameOperands struct {
	callee uintptr
	class  heap.ClassID
	slot   int32
}

// describe fills in the site of a step.
func (a *assembler) describe(s *site, from *step) (err error) {
	s.op = from.op
	if e := from.exit; e != nil {
		s.Scope, s.BCI, s.subject = e.Scope, e.BCI, a.addExit(e)
		return nil
	}
	n := from.node
	s.Site = n.Scope.SiteAt(n.BCI, n.Refs)
	noteAddress(a.engine, &s.Resume)
	noteAddress(a.engine, &s.Scope)
	switch {
	case n.Op == ir.CallInterface:
		s.subject, err = a.place(frameOperands{callee: n.Method.Address(), slot: int32(n.A)})
	case n.Op == ir.NewMultiArray:
		s.count = uint16(n.C)
		s.subject, err = a.place(frameOperands{class: n.Class.ID, slot: int32(n.B)})
	case n.Op == ir.Poll && a.optimized:
		s.subject = a.addExit(n.Target.Exit)
	case n.Op == ir.CountLoop:
		s.subject, s.count = uint32(n.A), uint16(n.C)
	case n.Class != nil:
		s.subject = uint32(n.Class.ID)
	}
	return err
}

func (a *assembler) addExit(e *ir.Exit) (index uint32) {
	a.translation.exits = append(a.translation.exits, &exit{Exit: e})
	return uint32(len(a.translation.exits) - 1)
}

func (a *assembler) place(operands frameOperands) (uint32, error) {
	at, err := a.arena.NewWords(int(unsafe.Sizeof(operands) / 4))
	if err != nil {
		return 0, loader.MetadataFull()
	}
	placed := (*frameOperands)(unsafe.Pointer(a.arena.Memory().Word(at)))
	*placed = operands
	noteAddress(a.engine, &placed.callee)
	return uint32(at), nil
}

func (s *site) class(t *rt.Thread) *loader.Class {
	return loader.ClassOf(t.Shape(heap.ClassID(s.subject)))
}

func (s *site) operands(t *rt.Thread) *frameOperands {
	return (*frameOperands)(unsafe.Pointer(t.Word(heap.Word(s.subject))))
}

func (s *site) loopCounter() heap.Word { return heap.Word(s.subject) }
