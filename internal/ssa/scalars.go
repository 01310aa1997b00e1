package ssa

import "slices"

// A scalarReplacer does one round of replaceScalars.
type scalarReplacer struct {
	*Optimizer
	objects []*virtualObject
	byValue map[*Value]*virtualObject
	// sunk has the objects to make at each Checkpoint.
	sunk map[*Value][]*virtualObject
	// slots has the fields of every object on the current path, or nil for one that is not allocated there.
	slots []*Value
	// snapshots remembers the states that have been given objects since the slots last changed.
	snapshots map[*FrameState]*FrameState
}

// After an object's fields come two more slots: how often it is locked, as a constant, and the real object once that has been made.
const extraSlots = 2

func (object *virtualObject) fieldsIn(slots []*Value) []*Value {
	return slots[object.first:][:object.size]
}

func (object *virtualObject) locksIn(slots []*Value) **Value { return &slots[object.first+object.size] }

func (object *virtualObject) realIn(slots []*Value) **Value {
	return &slots[object.first+object.size+1]
}

// A fieldPhi joins one field of the objects that come from each predecessor.
type fieldPhi struct {
	phi     *Value
	objects []*virtualObject
	field   int
}

func (s *scalarReplacer) rewrite() {
	atEnd := make([][]*Value, len(s.Blocks))
	var phis []fieldPhi
	s.snapshots = map[*FrameState]*FrameState{}
	for _, object := range s.objects {
		model := *object.model // which is about to become a Virtual
		object.model = &model
	}
	for _, b := range s.Blocks {
		if len(b.Preds) > 0 {
			s.slots = s.lists.Clone(atEnd[b.Preds[0].Index])
		}
		clear(s.snapshots)
		s.scratch = append(s.scratch[:0], b.Values...)
		b.Values = b.Values[:0]
		if len(b.Preds) > 1 {
			phis = s.join(b, atEnd, phis)
		}
		for _, v := range s.scratch {
			if s.rewriteValue(v) {
				b.Append(v)
			}
		}
		atEnd[b.Index] = s.slots
	}
	for _, p := range phis {
		for i, pred := range p.phi.Block.Preds {
			p.phi.Args[i] = p.objects[i].fieldsIn(atEnd[pred.Index])[p.field]
		}
	}
	s.Resolve()
}

// join adds phis for the fields of the objects that exist on every way to a block, and of those that are phis there.
// Locking is structured, so the ways agree on that.
func (s *scalarReplacer) join(b *Block, atEnd [][]*Value, phis []fieldPhi) []fieldPhi {
	for _, object := range s.objects {
		v, incoming := object.value, []*virtualObject(nil)
		switch {
		case v.Block == b && v.Op == Phi:
			for _, arg := range v.Args {
				incoming = append(incoming, s.objectOf(arg.resolved()))
			}
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *Value) bool { return phi == v })
			s.virtualize(object)
			b.Append(v)
		case v.Block != b && v.Block.Dominates(b):
			incoming = slices.Repeat([]*virtualObject{object}, len(b.Preds))
		default:
			continue
		}
		fields := object.fieldsIn(s.slots)
		for i, first := range fields {
			differs := func(pred *Block) bool { return object.fieldsIn(atEnd[pred.Index])[i] != first }
			if v.Block == b || b.IsHeader() || slices.ContainsFunc(b.Preds, differs) {
				fields[i] = s.NewPhi(b, TypeOf(object.typeOf(i)), s.List(len(b.Preds))...)
				phis = append(phis, fieldPhi{fields[i], incoming, i})
			}
		}
	}
	return phis
}

// virtualize starts an object's life on the current path.
func (s *scalarReplacer) virtualize(object *virtualObject) {
	v, fields := object.value, object.fieldsIn(s.slots)
	for i := range fields {
		fields[i] = s.Constant(TypeOf(object.typeOf(i)), 0)
	}
	if v.Op == Box {
		fields[0] = v.Args[0]
	}
	*object.locksIn(s.slots), *object.realIn(s.slots) = s.Int(0), nil
	v.Op, v.Args, v.State, v.Class = Virtual, nil, nil, object.model.Class
	clear(s.snapshots)
}

// real returns the object that has been made for a removed one on the current path, or else the value itself.
func (s *scalarReplacer) real(v *Value) *Value {
	v = v.resolved()
	if object := s.objectOf(v); object != nil && *object.realIn(s.slots) != nil {
		return *object.realIn(s.slots)
	}
	return v
}

// rewriteValue reports whether the value stays in its block.
func (s *scalarReplacer) rewriteValue(v *Value) bool {
	for i, arg := range v.Args {
		v.Args[i] = s.real(arg)
	}
	if object := s.objectOf(v); object != nil && v.Op != Refine {
		s.virtualize(object)
		return true
	}
	for _, object := range s.sunk[v] {
		if !object.family.isKept {
			s.materialize(object, v)
		}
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
	fields, locks := object.fieldsIn(s.slots), object.locksIn(s.slots)
	switch v.Op {
	case Refine:
		v.Replace(object.value)
	case LoadField, LoadElement:
		stored := fields[object.slotFor(v)]
		if isCutDown(v.Width) {
			v.Op, v.Args, v.Aux, v.Order, v.Field = Narrow, []*Value{stored}, 0, Plain, nil
			return true
		}
		v.Replace(stored)
	case StoreField, StoreElement:
		fields[object.slotFor(v)] = v.Args[len(v.Args)-1]
	case Lock:
		*locks = s.Int((*locks).Aux + 1)
	case Unlock:
		*locks = s.Int((*locks).Aux - 1)
	}
	clear(s.snapshots)
	return false
}

// materialize makes an object, as it is now, just before a checkpoint.
func (s *scalarReplacer) materialize(object *virtualObject, checkpoint *Value) {
	b, model, fields := checkpoint.Block, object.model, object.fieldsIn(s.slots)
	made := s.NewValue(model.Op, Ref, model.Args...)
	made.Class, made.Field, made.Aux, made.Facts = model.Class, model.Field, model.Aux, model.Facts
	made.State, made.Position = s.withSnapshots(checkpoint.State), checkpoint.Position
	b.Append(made)
	*object.realIn(s.slots) = made
	clear(s.snapshots)
	if model.Op == Box {
		made.Args[0] = fields[0]
		return
	}
	for i, field := range fields {
		var store *Value
		switch {
		case field.Is(0):
			continue
		case object.isArray():
			store = s.ElementAccess(StoreElement, Void, object.typeOf(i), made, s.Int(int64(i)), s.Anchor(s.Blocks[0]), field)
		default:
			store = s.FieldAccess(StoreField, object.fields[i], made, field)
		}
		store.Position, store.IsImmutable = made.Position, false // a constructor may yet be called
		b.Append(store)
	}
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
	namesRealObject := false
	state.Each(func(v *Value) {
		object := s.objectOf(v.resolved())
		switch {
		case object == nil || slices.ContainsFunc(added, func(snapshot *Value) bool { return snapshot.Args[0] == object.value }):
		case *object.realIn(s.slots) != nil:
			namesRealObject = true
		default:
			added = append(added, s.snapshot(object))
		}
	})
	described := state
	if namesRealObject {
		described = s.withRealObjects(state)
	}
	if added != nil {
		plain := described
		described = s.NewState(plain.Position, plain.Caller, 0)
		described.Values, described.Objects = plain.Values, append(added, plain.Objects...)
	}
	s.snapshots[state] = described
	return described
}

func (s *scalarReplacer) snapshot(object *virtualObject) *Value {
	snapshot := s.NewValue(Snapshot, Void)
	snapshot.Args = append(append(s.List(object.size + 2)[:0], object.value), object.fieldsIn(s.slots)...)
	if object.model.Op == Box {
		snapshot.Args = append(snapshot.Args, object.model.Args[1])
	}
	snapshot.Aux = (*object.locksIn(s.slots)).Aux
	return snapshot
}

// withRealObjects returns a copy of a state that names the objects that have been made. Other paths may share the state itself.
func (s *scalarReplacer) withRealObjects(state *FrameState) *FrameState {
	if state == nil {
		return nil
	}
	substituted := func(values []*Value) []*Value {
		list := s.List(len(values))
		for i, v := range values {
			if v != nil {
				list[i] = s.real(v)
			}
		}
		return list
	}
	copied := s.NewState(state.Position, s.withRealObjects(state.Caller), 0)
	copied.Values = substituted(state.Values)
	for _, snapshot := range state.Objects {
		object := s.NewValue(Snapshot, Void)
		object.Args, object.Aux = substituted(snapshot.Args), snapshot.Aux
		copied.Objects = append(copied.Objects, object)
	}
	return copied
}
