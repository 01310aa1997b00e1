package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A site is an rt.Site with what the slow path needs to know of its step.
type site struct {
	rt.Site
	op ir.Op
	// slot and count are where a step's operands are in the frame, if they are there.
	// For CountLoop they are its counter and the depth of the operand stack.
	count uint16
	slot  int32
	// subject is a *loader.Class, a *loader.Method, a *segment or an *exit, as op has it.
	subject unsafe.Pointer
}

const siteSize = unsafe.Sizeof(site{})

func (s *site) describe(from *step) {
	s.op = from.op
	if e := from.exit; e != nil {
		s.Scope, s.BCI, s.subject = e.Scope, e.BCI, unsafe.Pointer(&exit{Exit: e})
		return
	}
	n := from.node
	s.Scope, s.BCI, s.Refs, s.subject = n.Scope, n.BCI, n.Refs, unsafe.Pointer(n.Class)
	switch {
	case n.Op.IsCall():
		s.slot, s.subject = int32(n.A), unsafe.Pointer(n.Method)
	case n.Op == ir.NewMultiArray:
		s.slot, s.count = int32(n.B), uint16(n.C)
	case n.Op == ir.CountLoop:
		s.slot, s.count = int32(n.A), uint16(n.C)
	}
}

func (s *site) class() *loader.Class { return (*loader.Class)(s.subject) }

func (s *site) callee() *loader.Method { return (*loader.Method)(s.subject) }

func (s *site) loopCounter() heap.Word { return heap.Word(s.slot) }
