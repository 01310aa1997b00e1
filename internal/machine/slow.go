package machine

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// slowPath finishes a value that its machine code could not, and goes on after the mark with the result in its register.
func (c *context) slowPath() {
	t, s := c.thread, siteMarkedAt(c.pc)
	code, f := s.code, s.frameBelow(c.frame)
	if s.op == ssa.Poll && t.Overflows(c.frame) {
		*t.Top() = callerOf(f)
		c.throw(t.StackOverflow())
		return
	}
	t.SetTop(f, &s.Site)
	result, err := s.finish(t, operands{code, t.Memory, f, s})
	if t.Samples.IsDue() {
		t.Samples.Spent("")
	}
	switch {
	case err == errFails:
		c.leave((&Exit{state: s.state, failure: s.failure}).take(t, c.frame))
		return
	case err != nil:
		c.throw(err)
		return
	case s.op.Collects() && code.isInvalid.Load():
		if s.op == ssa.Lock { // closures will lock again
			t.Discard(t.Locks.Unlock(operands{code, t.Memory, f, s}.at(0).Ref()))
		}
		d := code.deoptimize(t, f, s.state)
		c.leave(d.restart())
		return
	}
	if s.resultType != ssa.Void {
		*c.frame.Slot(int32(s.result)) = s.extended(result)
	}
	restore := StubRestore
	if c.reason == StubSlowPathWithFloats {
		restore = StubRestoreWithFloats
	}
	c.resume(restore, c.pc+uintptr(c.runtime.Encoding.MarkSize), 0)
}

// operands reads the arguments of a site's value.
type operands struct {
	code   *Code
	memory heap.Memory
	frame  rt.Frame
	site   *Site
}

func (o operands) at(i int) rt.Value {
	return o.code.read(o.memory, o.frame, o.code.places[int(o.site.operands)+i])
}

// errFails says that a check has failed, which closures are to do again.
var errFails = &loader.Error{}

func (s *Site) finish(t *rt.Thread, args operands) (rt.Value, error) {
	switch s.op {
	case ssa.Poll:
		return 0, t.Poll()
	case ssa.Initialize:
		return 0, t.Initialize(s.class)
	case ssa.Lock:
		return 0, t.MonitorEnter(args.at(0).Ref())
	case ssa.Unlock:
		t.Discard(t.Locks.Unlock(args.at(0).Ref())) // locking is structured, so the thread is the owner
		return 0, nil
	case ssa.IdentityHash:
		return rt.Value(t.IdentityHash(args.at(0).Ref())), nil
	case ssa.IsSubclass:
		return rt.BoolValue(args.at(0).Int() != 0 && classWithID(t, args.at(0)).IsSubtypeOf(classWithID(t, args.at(1)))), nil
	case ssa.CheckStore:
		if !t.ClassOfObject(args.at(1).Ref()).IsSubtypeOf(t.ClassOfObject(args.at(0).Ref()).Component) {
			return 0, errFails
		}
		return 0, nil
	case ssa.Raise:
		t.Raise(s.exception(t, args))
		exception := t.TakeException()
		if t.ClassOfObject(exception) != s.class { // there was no room to make it
			return 0, t.Throw(exception)
		}
		return rt.Value(exception), nil
	}
	object, err := s.allocate(t, args)
	if err == nil && t.SizeOf(object) <= ssa.MaxFreshSize && !t.VM.Collector.IsYoung(object) {
		t.DirtyRange(object.Address(), t.SizeOf(object))
	}
	return rt.Value(object), err
}

func (s *Site) allocate(t *rt.Thread, args operands) (heap.Ref, error) {
	switch s.op {
	case ssa.New, ssa.Box:
		return t.NewInstance(s.class)
	case ssa.NewArray:
		return t.NewArrayOf(s.class, args.at(0).Int())
	}
	lengths := make([]int32, s.operandCount)
	for i := range lengths {
		lengths[i] = args.at(i).Int()
	}
	return t.NewMultiArray(s.class, lengths)
}

func classWithID(t *rt.Thread, id rt.Value) *loader.Class {
	return loader.ClassOf(t.Shape(heap.ClassID(id)))
}

// exception describes the one for a check that has failed.
func (s *Site) exception(t *rt.Thread, args operands) error {
	switch s.failure {
	case feedback.Bounds:
		return rt.OutOfBounds(args.at(0).Int(), args.at(1).Int())
	case feedback.Cast:
		return rt.BadCast(t.ClassOfObject(args.at(0).Ref()), classWithID(t, args.at(1)))
	case feedback.Division:
		return rt.DivisionByZero()
	}
	return rt.NullPointer()
}
