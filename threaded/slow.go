package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// slowPath finishes a step that its closure could not. at is the step's site, and x, y and z are its operands.
func slowPath(t *rt.Thread, f rt.Frame, at, x, y, z rt.Value, _ op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
	s := (*site)(pointerAt(uint64(at)))
	if s.op == ir.Poll || s.op == ir.CountLoop {
		if due := t.Samples.Take(); due != nil {
			return follow(due, t, f, at, slowPath)
		}
	}
	t.SetTop(f, &s.Site)
	var result heap.Ref
	var next op
	var err error
	switch s.op {
	case ir.Poll:
		err = t.Poll()
	case ir.Initialize:
		err = t.Initialize(s.class(t))
	case ir.Track:
		err = t.Track(s.Scope.Method, f, int(s.BCI), x.Ref())
	case ir.New:
		result, err = t.NewInstance(s.class(t))
	case ir.NewArray:
		result, err = t.NewArrayOf(s.class(t), x.Int())
	case ir.NewMultiArray:
		operands, lengths := s.operands(t), make([]int32, s.count)
		for i := range lengths {
			lengths[i] = f.Slot(operands.slot + int32(i)).Int()
		}
		result, err = t.NewMultiArray(loader.ClassOf(t.Shape(operands.class)), lengths)
	case ir.CountEntry:
		next = methodOf(s.Scope.Method).hotCall(t, f)
	case ir.CountLoop:
		if t.Attention(f) {
			err = t.Poll()
		}
		if err == nil {
			next = methodOf(s.Scope.Method).hotLoop(t, s)
		}
	case ir.Leave:
		if optimized := translationOf(s.Scope); optimized == nil {
			next, err = (*segment)(unsafe.Pointer(s)).reach(t, f)
			t.Samples.Spent(prof.Translation)
		} else {
			f, next, err = optimized.exits[s.subject].take(t, f)
		}
	case ir.DivInt, ir.RemInt, ir.DivLong, ir.RemLong:
		err = rt.DivisionByZero()
	case ir.CallInterface:
		return callInterface(t, f, s, x.Ref())
	default:
		result, err = finishWithObject(t, s, x.Ref(), y.Int(), z.Ref())
	}
	if optimized := translationOf(s.Scope); optimized != nil && optimized.isEvicted && err == nil {
		if s.op == ir.Poll {
			f, next, err = optimized.exits[s.subject].take(t, f)
		}
		t.PollSoon()
	}
	if err != nil {
		return throw(t, err)
	}
	if next == nil {
		next = opAt(s.Resume)
	}
	return t, f, rt.Value(result), 0, 0, 0, next
}

// finishWithObject is the slow path of the steps whose first operand is an object.
func finishWithObject(t *rt.Thread, s *site, object heap.Ref, index int32, element heap.Ref) (heap.Ref, error) {
	if object == heap.Null {
		return heap.Null, rt.NullPointer()
	}
	class := t.ClassOfObject(object)
	switch s.op {
	case ir.Throw:
		return heap.Null, t.Throw(object)
	case ir.Construct:
		return t.Constructed(object)
	case ir.Lock:
		return heap.Null, t.MonitorEnter(object)
	case ir.Unlock:
		return heap.Null, t.Locks.Unlock(object)
	case ir.MirrorOf:
		return t.MirrorRef(class)
	case ir.CastClass, ir.CastInterface, ir.CastExactly, ir.CastOther:
		return heap.Null, rt.BadCast(class, s.class(t))
	case ir.CheckInterface:
		return heap.Null, class.NotImplementing(s.class(t))
	}
	if length := t.Length(object); uint32(index) >= uint32(length) {
		return heap.Null, rt.OutOfBounds(index, length)
	}
	if stored := t.ClassOfObject(element); !stored.IsSubtypeOf(class.Component) {
		return heap.Null, rt.BadArrayStore(stored)
	}
	t.SetElement(object, index, element)
	return heap.Null, nil
}

// callInterface selects a method that the receiver's table does not have yet.
func callInterface(
	t *rt.Thread, f rt.Frame, s *site, receiver heap.Ref,
) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
	if receiver == heap.Null {
		return throw(t, rt.NullPointer())
	}
	operands := s.operands(t)
	callee, err := t.ClassOfObject(receiver).SelectAt(s.Scope.Method, s.BCI, loader.MethodIn(&operands.callee))
	if err != nil {
		return throw(t, err)
	}
	next := f.Callee(operands.slot)
	next.Header(callee.Locals).Set(f, &s.Site)
	return enterSlowly(t, next, rt.Value(callee.Address()), 0, 0, 0, nil)
}
