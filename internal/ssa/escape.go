package ssa

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The limits on scalar replacement.
const (
	maxVirtualElements = 16
	maxVirtualFields   = 32
	// maxVirtualSlots bounds the fields of all the objects that one round removes.
	maxVirtualSlots = 256
	// An object that is stored in another can go only in the round after that one.
	maxEscapeRounds = 6
)

// replaceScalars removes the allocations that nothing outside the graph can see, with their locks, and keeps
// their fields in values. Paths that have never run are not in the graph, so an object may escape on those:
// a frame state describes it, and deoptimization makes it.
func (o *Optimizer) replaceScalars() {
	if o.NoEscapeAnalysis {
		return
	}
	for range maxEscapeRounds {
		s := scalarReplacer{Optimizer: o}
		if !s.findObjects() {
			return
		}
		s.rewrite()
		o.changed = true
		o.removeTrivialPhis()
		o.removeDeadCode()
		o.numberValues()
	}
}

// A virtualObject is an allocation that is being removed.
type virtualObject struct {
	allocation *Value
	// fields are those of an instance. An array has none.
	fields []*loader.Field
	// first and size are its part of a path's slots. The last of those is how often it is locked, as a constant.
	first, size int
	escapes     bool
}

type scalarReplacer struct {
	*Optimizer
	objects []*virtualObject
	byValue map[*Value]*virtualObject
	// slots has the fields of every object on the current path, or nil for one that is not allocated there.
	slots []*Value
	// snapshots remembers the states that have been given objects since the slots last changed.
	snapshots map[*FrameState]*FrameState
}

// findObjects reports whether there are any to remove.
func (s *scalarReplacer) findObjects() bool {
	for _, b := range s.Blocks {
		for _, v := range b.Values {
			if v.IsAllocation() {
				s.consider(v)
			}
		}
	}
	if len(s.objects) == 0 {
		return false
	}
	s.removeDeadCode() // a phi that nothing needs would count as a use
	for _, b := range s.Blocks {
		for _, phi := range b.Phis {
			s.noteEscapes(phi)
		}
		for _, v := range b.Values {
			s.noteEscapes(v)
		}
	}
	slots := 0
	s.objects = slices.DeleteFunc(s.objects, func(object *virtualObject) bool {
		isDead := !slices.Contains(object.allocation.Block.Values, object.allocation)
		if object.escapes || isDead || slots+object.size > maxVirtualSlots {
			delete(s.byValue, object.allocation)
			return true
		}
		object.first = slots
		slots += object.size
		return false
	})
	s.slots = make([]*Value, slots)
	return slots > 0
}

func (s *scalarReplacer) consider(v *Value) {
	object := &virtualObject{allocation: v}
	if v.Op == New {
		object.fields = v.Class.InstanceFields()
		object.size = len(object.fields) + 1
		if len(object.fields) > maxVirtualFields || v.Class.IsReference() {
			return
		}
	} else {
		length := v.Args[0]
		if length.Op != Const || length.Aux < 0 || length.Aux > maxVirtualElements {
			return
		}
		object.size = int(length.Aux) + 1
	}
	if s.byValue == nil {
		s.byValue = map[*Value]*virtualObject{}
	}
	s.objects = append(s.objects, object)
	s.byValue[v] = object
}

func (s *scalarReplacer) objectOf(v *Value) *virtualObject {
	if v = v.Origin(); v.Op != New && v.Op != NewArray && v.Op != Virtual {
		return nil
	}
	return s.byValue[v]
}

func (s *scalarReplacer) noteEscapes(user *Value) {
	for i, arg := range user.Args {
		if object := s.objectOf(arg); object != nil && !object.allows(user, i) {
			object.escapes = true
		}
	}
}

// allows reports whether a use of the object, as one argument of a value, can do without the object itself.
func (object *virtualObject) allows(user *Value, arg int) bool {
	switch user.Op {
	case Refine, KeepAlive, Lock, Unlock:
		return true
	case LoadField, StoreField, LoadElement, StoreElement:
		return arg == 0 && object.slotFor(user) >= 0
	case Guard, If, Compare, Select:
		return arg < 2
	}
	return false
}

// slotFor returns which of the object's fields or elements an access is to, or -1 if that is not known.
func (object *virtualObject) slotFor(access *Value) int {
	if access.Field != nil {
		return slices.Index(object.fields, access.Field)
	}
	index := access.Args[1]
	if object.fields != nil || index.Op != Const || index.Aux < 0 || int(index.Aux) >= object.size-1 {
		return -1
	}
	if access.Width.Shift() != object.typeOf(0).Shift() {
		return -1
	}
	return int(index.Aux)
}

func (object *virtualObject) typeOf(slot int) classfile.Type {
	switch {
	case slot == object.size-1:
		return classfile.Int
	case object.fields != nil:
		return object.fields[slot].Type
	}
	return object.allocation.Class.Component.Type
}

func (s *scalarReplacer) rewrite() {
	atEnd := make([][]*Value, len(s.Blocks))
	loopPhis := map[*Block][]*Value{}
	s.snapshots = map[*FrameState]*FrameState{}
	for _, b := range s.Blocks {
		if len(b.Preds) > 0 {
			s.slots = slices.Clone(atEnd[b.Preds[0].Index])
		}
		if len(b.Preds) > 1 {
			s.join(b, atEnd)
		}
		if b.IsHeader() {
			loopPhis[b] = slices.Clone(s.slots)
		}
		clear(s.snapshots)
		b.filter(s.rewriteValue)
		atEnd[b.Index] = s.slots
	}
	for header, phis := range loopPhis {
		for slot, phi := range phis {
			if phi != nil && phi.Op == Phi && phi.Block == header && phi.Args[1] == nil {
				phi.Args[1] = atEnd[header.Preds[1].Index][slot]
			}
		}
	}
	s.Resolve()
}

// join makes phis for the fields of the objects that exist on every way to a block.
// Locking is structured, so the ways agree on that.
func (s *scalarReplacer) join(b *Block, atEnd [][]*Value) {
	for _, object := range s.objects {
		if allocated := object.allocation.Block; allocated == b || !allocated.Dominates(b) {
			clear(s.slots[object.first:][:object.size])
			continue
		}
		for i := range object.size - 1 {
			slot := object.first + i
			differs := func(pred *Block) bool { return atEnd[pred.Index][slot] != s.slots[slot] }
			if !b.IsHeader() && !slices.ContainsFunc(b.Preds, differs) {
				continue
			}
			phi := s.NewPhi(b, TypeOf(object.typeOf(i)))
			phi.Args = s.List(len(b.Preds))
			for j, pred := range b.Preds {
				if pred.Index < b.Index {
					phi.Args[j] = atEnd[pred.Index][slot]
				}
			}
			s.slots[slot] = phi
		}
	}
}

// rewriteValue reports whether the value stays in its block.
func (s *scalarReplacer) rewriteValue(v *Value) bool {
	resolveAll(v.Args)
	if object := s.objectOf(v); object != nil && v.Op != Refine {
		for i := range object.size {
			s.slots[object.first+i] = s.Constant(TypeOf(object.typeOf(i)), 0)
		}
		v.Op, v.Args, v.State = Virtual, nil, nil
		return true
	}
	var object *virtualObject
	if len(v.Args) > 0 {
		object = s.objectOf(v.Args[0])
	}
	if v.Op.HasCondition() && (object != nil || s.objectOf(v.Args[1]) != nil) {
		v.Args[0], v.Args[1] = s.Int(0), s.Bool(v.Args[0].Origin() != v.Args[1].Origin())
		object = nil
	}
	if object == nil {
		v.State = s.withSnapshots(v.State)
		return true
	}
	slots := s.slots[object.first:][:object.size]
	locks := &slots[object.size-1]
	switch v.Op {
	case Refine:
		v.Replace(object.allocation)
	case LoadField, LoadElement:
		stored := slots[object.slotFor(v)]
		if isCutDown(v.Width) {
			v.Op, v.Args, v.Aux, v.Order, v.Field = Narrow, []*Value{stored}, 0, Plain, nil
			return true
		}
		v.Replace(stored)
	case StoreField, StoreElement:
		slots[object.slotFor(v)] = v.Args[len(v.Args)-1]
	case Lock:
		*locks = s.Int((*locks).Aux + 1)
	case Unlock:
		*locks = s.Int((*locks).Aux - 1)
	}
	clear(s.snapshots)
	return false
}

// withSnapshots returns a state that also describes the objects that it can reach, as they are now.
func (s *scalarReplacer) withSnapshots(state *FrameState) *FrameState {
	if state == nil {
		return nil
	}
	if known := s.snapshots[state]; known != nil {
		return known
	}
	var added []*Value
	state.Each(func(v *Value) {
		object := s.objectOf(v.resolved())
		if object == nil || slices.ContainsFunc(added, func(snapshot *Value) bool { return snapshot.Args[0] == object.allocation }) {
			return
		}
		slots := s.slots[object.first:][:object.size]
		snapshot := s.NewValue(Snapshot, Void)
		snapshot.Args = append(append(s.List(object.size)[:0], object.allocation), slots[:object.size-1]...)
		snapshot.Aux = slots[object.size-1].Aux
		added = append(added, snapshot)
	})
	described := state
	if added != nil {
		described = s.NewState(state.Position, state.Caller, 0)
		described.Values, described.Objects = state.Values, append(added, state.Objects...)
	}
	s.snapshots[state] = described
	return described
}
