package machine

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/threaded"
)

// take deoptimizes the frame that ends at end, and tells the profile and the code's owner why.
func (e *Exit) take(t *rt.Thread, end rt.Frame) threaded.Next {
	code := codeOf(e.frame.Scope)
	f := end.Callee(-code.FrameSlots)
	if e.counter != 0 {
		*t.Word(e.counter)++
	}
	code.OnExit(t, e.failure, e.frame.Position)
	if !e.throws {
		d := code.deoptimize(t, f, e.state)
		return d.restart()
	}
	err := t.Throw(code.read(t.Memory, f, code.places[e.start-1]).Ref())
	code.deoptimize(t, f, e.state)
	return threaded.Throw(t, err)
}

// deoptimizeAfterCall follows a return to invalid code. StubInvalidated has saved the result, from both its registers.
func (s *Site) deoptimizeAfterCall(t *rt.Thread, f, saved rt.Frame) threaded.Next {
	defer t.Release(t.Held())
	result := *saved.Slot(int32(s.result) & (SavedRegisters - 1))
	var object rt.Handle
	if s.resultType == ssa.Ref {
		object = t.Hold(result.Ref())
	}
	d := s.code.deoptimize(t, f, s.state)
	if s.resultType == ssa.Ref {
		result = object.Value()
	}
	return d.returnWith(result)
}

// deoptimizeToThrow leaves the pending exception to closures, whose innermost frame is then the thread's top.
func (s *Site) deoptimizeToThrow(t *rt.Thread, f rt.Frame) {
	code := s.code
	if s.op.IsCall() && s.Landing == 0 {
		code.OnExit(t, feedback.Thrown, s.frame.Position)
	}
	d := code.deoptimize(t, f, s.state)
	if d.err == nil && d.place.BCI == ssa.MethodEntry { // the method has not begun
		*t.Top() = *d.frame.Header(d.method.Locals)
	}
}

// A deoptimization turns one frame of machine code into frames of closures.
type deoptimization struct {
	*Code
	thread *rt.Thread
	// method, frame and place are the innermost frame's.
	method *loader.Method
	frame  rt.Frame
	place  threaded.Place
	// err is set if there was no memory for the frames. They have ended then, and it is pending in their caller.
	err error

	objects []object
	// holes are the slots that wait for a removed object.
	holes []hole
}

// An object is one whose allocation had been removed or, if it has no class, only some of its locking.
type object struct {
	class  *loader.Class
	locks  int
	places []place
	values []rt.Value
	// refs keep the values that are references while the objects are made.
	refs []rt.Handle
	made rt.Handle
}

type hole struct {
	slot   *rt.Value
	object int
}

// deoptimize replaces the thread's top frame. Its registers, if the state has any, must have been saved.
func (c *Code) deoptimize(t *rt.Thread, f rt.Frame, s state) deoptimization {
	defer t.Release(t.Held())
	d := deoptimization{Code: c, thread: t}
	caller, root := c.Caller(f)
	// Everything is read before anything is written, since the new frames lie over the old.
	d.readObjects(f, s)
	places, count := c.frameValues(s), 0
	for frame := s.frame; frame != nil; frame = frame.caller {
		count += int(frame.values)
	}
	const usualValues = 64
	values := make([]rt.Value, 0, usualValues)
	for _, p := range places[:count] {
		values = append(values, c.read(t.Memory, f, p))
	}
	pending := t.Hold(t.TakeException())
	if d.err = d.write(s.frame, root, caller, places, values); d.err == nil {
		d.err = d.makeObjects()
	}
	if d.err != nil {
		d.abandon(s.frame, root, caller)
	} else if !pending.IsNull() {
		t.Raise(t.Throw(pending.Ref()))
	}
	return d
}

func (d *deoptimization) readObjects(f rt.Frame, s state) {
	t, rest := d.thread, d.places[s.start+1:]
	for range d.places[s.start] {
		o := object{class: d.classes[rest[0]], locks: int(rest[1]), places: rest[3:][:rest[2]]}
		for _, p := range o.places {
			value := d.read(t.Memory, f, p)
			o.values, o.refs = append(o.values, value), append(o.refs, rt.Handle{})
			if p.isRef() {
				o.refs[len(o.refs)-1] = t.Hold(value.Ref())
			}
		}
		d.objects, rest = append(d.objects, o), rest[3+len(o.places):]
	}
}

// write makes a frame after those of its callers, and leaves it the thread's top.
func (d *deoptimization) write(shape *frameShape, root rt.Frame, caller rt.Header, places []place, values []rt.Value) error {
	var err error
	if shape.caller != nil {
		err = d.write(shape.caller, root, caller, places[shape.values:], values[shape.values:])
		if err == nil {
			var call *rt.Site
			call, err = threaded.ReturnSite(d.method, d.place)
			caller.Set(d.frame, call)
		}
	}
	m := shape.Scope.Method
	d.method, d.frame = m, root.Callee(shape.Scope.Base)
	var refs []byte
	for i := range shape.values {
		slot := i
		if i >= m.Locals {
			slot += rt.HeaderSlots
		}
		*d.frame.Slot(slot) = values[i]
		if i >= m.Locals && places[i].isRef() {
			refs = rt.AddSlot(refs, slot)
		}
		if places[i].kind() == removedObject {
			d.holes = append(d.holes, hole{d.frame.Slot(slot), places[i].index()})
		}
	}
	*d.frame.Header(m.Locals) = caller
	d.place = threaded.Place{BCI: shape.BCI, Top: shape.values + rt.HeaderSlots, Refs: rt.RefMap(refs)}
	d.thread.SetTop(d.frame, threaded.SiteAt(m, d.place))
	return err
}

func (d *deoptimization) makeObjects() (err error) {
	t := d.thread
	for i := range d.objects {
		o := &d.objects[i]
		if o.class == nil {
			o.made, o.places = o.refs[0], nil
			continue
		}
		made := o.takeFromCache(t)
		switch {
		case made != heap.Null:
		case o.class.IsArray():
			made, err = t.NewArrayOf(o.class, int32(len(o.places)))
		default:
			made, err = t.NewInstance(o.class)
		}
		if err != nil {
			return err
		}
		o.made = t.Hold(made)
	}
	for _, o := range d.objects {
		d.fill(o)
		for range o.locks {
			t.Locks.Lock(o.made.Ref())
		}
	}
	for _, h := range d.holes {
		*h.slot = d.objects[h.object].made.Value()
	}
	return nil
}

// takeFromCache returns the wrapper for an ssa.Box if its cache has one, and leaves only the places that are still to be filled in.
func (o *object) takeFromCache(t *rt.Thread) heap.Ref {
	const valueAndCache = 2
	wrapped := o.class.Wraps()
	if wrapped == classfile.Reference || len(o.places) != valueAndCache {
		return heap.Null
	}
	value, cache := o.values[0].Long(), o.refs[1].Ref()
	if wrapped != classfile.Long {
		value = int64(o.values[0].Int())
	}
	index := uint64(value - int64(ssa.LeastCached(wrapped)))
	if index >= uint64(t.Length(cache)) {
		o.places = o.places[:1]
		return heap.Null
	}
	o.places = nil
	return t.GetElement(cache, int32(index))
}

func (d *deoptimization) fill(o object) {
	var fields []*loader.Field
	if len(o.places) > 0 && !o.class.IsArray() {
		fields = o.class.InstanceFields()
	}
	for i, p := range o.places {
		value := o.values[i]
		if p.kind() == removedObject {
			value = d.objects[p.index()].made.Value()
		} else if p.isRef() {
			value = o.refs[i].Value()
		}
		if fields != nil {
			d.thread.Store(o.made.Ref(), fields[i].Offset, fields[i].Type, value)
			continue
		}
		element := o.class.Component.Type
		d.thread.Store(o.made.Ref(), heap.ArrayBase+uint32(i)<<element.Shift(), element, value)
	}
}

// abandon ends the frames without running their handlers, which could find objects missing. HotSpot does the same.
func (d *deoptimization) abandon(shape *frameShape, root rt.Frame, caller rt.Header) {
	t := d.thread
	for ; shape != nil; shape = shape.caller {
		if shape.BCI == ssa.MethodEntry {
			continue
		}
		for _, local := range inspect.LockedLocals(shape.Scope.Method, int(shape.BCI)) {
			if object := *root.RefSlot(shape.Scope.Base + local); object != heap.Null {
				t.Discard(t.Locks.Unlock(object))
			}
		}
	}
	*t.Top() = caller
	t.Raise(d.err)
}

// restart has closures run the instruction of the innermost frame.
func (d *deoptimization) restart() threaded.Next {
	if d.err != nil {
		return threaded.Throw(d.thread, rt.ErrThrown)
	}
	return threaded.Resume(d.thread, d.method, d.frame, d.place)
}

// returnWith has closures go on after the call that the innermost frame was in.
func (d *deoptimization) returnWith(result rt.Value) threaded.Next {
	if d.err != nil {
		return threaded.Throw(d.thread, rt.ErrThrown)
	}
	call, err := threaded.ReturnSite(d.method, d.place)
	if err != nil {
		return threaded.Throw(d.thread, err)
	}
	*d.frame.Slot(d.place.Top) = result
	return threaded.Return(d.frame, call)
}
