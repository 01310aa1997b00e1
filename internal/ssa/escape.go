package ssa

import (
	"cmp"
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
	// maxEscapeShare is how often an object may escape, for each time that it is allocated.
	maxEscapeShare = 0.7
)

// replaceScalars removes the allocations that nothing outside the graph can see, with their locks, and keeps
// their fields in values. This file finds them, and scalars.go rewrites the graph.
//
// An object may escape on a path that has never run: a frame state describes it, and deoptimization makes it.
// It may escape on a rarer path of the graph too, and is then made at the Checkpoint there. And a phi of
// removed objects of one class is a removed object itself, if those have no other use afterwards.
func (o *Optimizer) replaceScalars() {
	for round := 0; round < maxEscapeRounds && !o.NoEscapeAnalysis; round++ {
		s := scalarReplacer{Optimizer: o}
		if !s.findObjects() {
			break
		}
		s.rewrite()
		o.changed = true
		o.removeTrivialPhis()
		o.removeDeadCode()
		o.numberValues()
	}
	for _, b := range o.Blocks {
		b.filter(func(v *Value) bool { return v.Op != Checkpoint })
	}
}

// A virtualObject is an allocation, a Box or a phi of those that is being removed.
type virtualObject struct {
	value *Value
	// model is the allocation or the Box that says what kind of object it is.
	model *Value
	// fields are those of an instance. An array has none.
	fields []*loader.Field
	// size is the number of fields or elements, and first the place of its slots among a path's.
	first, size int
	// family has the objects that phis connect with it, which can only go together.
	family *family
	// escapes are the values that need the object itself, in the order of the graph.
	escapes  []*Value
	isLocked bool
	// users are all the values that name it, in their arguments or their state. A phi's use is the jump to it.
	users []*Value
}

type family struct {
	members []*virtualObject
	isKept  bool
}

// findObjects reports whether there are any to remove.
func (s *scalarReplacer) findObjects() bool {
	isCandidate := func(v *Value) bool { return v.IsAllocation() || v.Op == Box }
	if !slices.ContainsFunc(s.Blocks, func(b *Block) bool { return slices.ContainsFunc(b.Values, isCandidate) }) {
		return false
	}
	s.removeDeadCode() // a phi that nothing needs would count as a use
	s.byValue, s.sunk = map[*Value]*virtualObject{}, map[*Value][]*virtualObject{}
	for _, b := range s.Blocks {
		for _, phi := range b.Phis {
			s.considerPhi(phi)
		}
		for _, v := range b.Values {
			if isCandidate(v) {
				s.consider(v, v)
			}
		}
	}
	for _, b := range s.Blocks {
		for _, phi := range b.Phis {
			s.joinFamilies(phi)
		}
		for _, v := range b.Values {
			s.noteEscapes(v)
		}
	}
	s.keep(func(f *family) bool { return !f.escapesSeldom() })
	if slices.ContainsFunc(s.objects, (*virtualObject).needsLiveness) {
		s.findUsers()
		s.keep(func(f *family) bool { return !s.planFamily(f) })
	}
	slots := 0
	s.keep(func(f *family) bool {
		end := slots
		for _, object := range f.members {
			object.first, end = end, end+object.size+extraSlots
		}
		if end <= maxVirtualSlots {
			slots = end
		}
		return end > maxVirtualSlots
	})
	s.slots = make([]*Value, slots)
	return slots > 0
}

// keep gives up on the families that must stay.
func (s *scalarReplacer) keep(mustStay func(*family) bool) {
	for _, object := range s.objects {
		if f := object.family; f.members[0] == object && !f.isKept {
			f.isKept = mustStay(f)
		}
	}
	s.objects = slices.DeleteFunc(s.objects, func(object *virtualObject) bool {
		if object.family.isKept {
			delete(s.byValue, object.value)
		}
		return object.family.isKept
	})
}

func (s *scalarReplacer) consider(v, model *Value) {
	object := &virtualObject{value: v, model: model}
	if model.Op == NewArray {
		length := model.Args[0]
		if length.Op != Const || length.Aux < 0 || length.Aux > maxVirtualElements {
			return
		}
		object.size = int(length.Aux)
	} else {
		object.fields = model.Class.InstanceFields()
		object.size = len(object.fields)
		if object.size > maxVirtualFields || model.Class.IsReference() {
			return
		}
	}
	object.family = &family{members: []*virtualObject{object}}
	s.objects = append(s.objects, object)
	s.byValue[v] = object
}

func (s *scalarReplacer) considerPhi(phi *Value) {
	if first := s.objectOf(phi.Args[0]); first != nil && phi.Facts.Exact && phi.Facts.NonNull {
		s.consider(phi, first.model)
	}
}

func (s *scalarReplacer) objectOf(v *Value) *virtualObject {
	if v = v.Origin(); !v.MayBeRemoved() && v.Op != Virtual {
		return nil
	}
	return s.byValue[v]
}

func (s *scalarReplacer) joinFamilies(phi *Value) {
	joined := s.objectOf(phi)
	for _, arg := range phi.Args {
		object := s.objectOf(arg)
		fits := joined != nil && object != nil && object.model.Op == joined.model.Op && object.size == joined.size
		if fits {
			joined.family.adopt(object.family)
			continue
		}
		if joined != nil {
			joined.family.isKept = true
		}
		if object != nil {
			object.family.isKept = true
		}
	}
}

func (f *family) adopt(other *family) {
	if f == other {
		return
	}
	for _, object := range other.members {
		object.family = f
	}
	f.members, f.isKept = append(f.members, other.members...), f.isKept || other.isKept
}

func (s *scalarReplacer) noteEscapes(user *Value) {
	for i, arg := range user.Args {
		object := s.objectOf(arg)
		if object == nil {
			continue
		}
		object.isLocked = object.isLocked || user.Op == Lock
		if !object.allows(user, i) {
			object.escapes = append(object.escapes, user)
		}
	}
}

// allows reports whether a use of the object, as one argument of a value, can do without the object itself.
func (object *virtualObject) allows(user *Value, arg int) bool {
	hasIdentity := object.model.Op != Box // which may be the cache's
	switch user.Op {
	case Refine, KeepAlive:
		return true
	case Lock, Unlock:
		return hasIdentity
	case LoadField, LoadElement:
		return arg == 0 && object.slotFor(user) >= 0
	case StoreField, StoreElement:
		return hasIdentity && arg == 0 && object.slotFor(user) >= 0
	case Guard, If, Compare, Select:
		return hasIdentity && arg < 2
	}
	return false
}

// slotFor returns which of the object's fields or elements an access is to, or -1 if that is not known.
func (object *virtualObject) slotFor(access *Value) int {
	if access.Field != nil {
		return slices.Index(object.fields, access.Field)
	}
	index := access.Args[1]
	if !object.isArray() || index.Op != Const || index.Aux < 0 || int(index.Aux) >= object.size {
		return -1
	}
	if access.Width.Shift() != object.typeOf(0).Shift() {
		return -1
	}
	return int(index.Aux)
}

func (object *virtualObject) isArray() bool { return object.model.Op == NewArray }

func (object *virtualObject) typeOf(slot int) classfile.Type {
	if object.isArray() {
		return object.model.Class.Component.Type
	}
	return object.fields[slot].Type
}

// escapesSeldom reports whether making the objects where they escape would save enough of them.
func (f *family) escapesSeldom() bool {
	var allocated, escaped float32
	for _, object := range f.members {
		if object.value.Op != Phi {
			allocated += object.value.Block.Frequency
		}
		var latest *Block
		for _, user := range object.escapes {
			if latest == nil || !latest.Dominates(user.Block) {
				latest = user.Block
				escaped += latest.Frequency
			}
		}
	}
	return escaped <= maxEscapeShare*allocated
}

func (object *virtualObject) needsLiveness() bool {
	return len(object.escapes) > 0 || len(object.family.members) > 1
}

func (s *scalarReplacer) findUsers() {
	var user *Value
	use := func(v *Value) {
		if object := s.objectOf(v); object != nil && object.needsLiveness() {
			object.users = append(object.users, user)
		}
	}
	for _, b := range s.Blocks {
		for _, phi := range b.Phis {
			for i, arg := range phi.Args {
				user = b.Preds[i].Terminator()
				use(arg)
			}
		}
		visited := s.NewStamp()
		for _, user = range slices.Backward(b.Values) {
			for _, arg := range user.Args {
				use(arg)
			}
			user.State.EachUnmarked(visited, use)
		}
	}
}

// planFamily reports whether the objects can go, and notes where each is to be made after all.
func (s *scalarReplacer) planFamily(f *family) bool {
	for _, object := range f.members {
		if object.needsLiveness() && (object.isLocked || !s.plan(object)) {
			return false
		}
	}
	return true
}

// plan follows an object from block to block. On all the ways to a later use, it must have been made at one place or at none.
func (s *scalarReplacer) plan(object *virtualObject) bool {
	home, isLive := object.value.Block, s.liveness(object)
	// madeAt has the checkpoint, if any, at which the object has been made by the end of each block.
	madeAt := make([]*Value, len(s.Blocks))
	escapes := object.escapes
	for _, b := range s.Blocks[home.Index:] {
		if isLive[b.Index] {
			madeAt[b.Index] = madeAt[b.Preds[0].Index]
		}
		for ; len(escapes) > 0 && escapes[0].Block == b; escapes = escapes[1:] {
			madeAt[b.Index] = cmp.Or(madeAt[b.Index], object.checkpointBefore(escapes[0]))
			if madeAt[b.Index] == nil {
				return false
			}
		}
	}
	for _, b := range s.Blocks { // a loop's header comes before an object that its phis get
		for i, pred := range b.Preds {
			made, phis := madeAt[pred.Index], 0
			for _, phi := range b.Phis {
				if phi.Args[i].Origin() == object.value {
					phis++
				}
			}
			isHandedOver := phis == 1 && made == nil && !isLive[b.Index]
			if phis > 0 && !isHandedOver || isLive[b.Index] && made != madeAt[b.Preds[0].Index] {
				return false
			}
		}
		if checkpoint := madeAt[b.Index]; checkpoint != nil && checkpoint.Block == b {
			s.sunk[checkpoint] = append(s.sunk[checkpoint], object)
		}
	}
	return true
}

// liveness reports, for each block, whether the object that comes into it has a use ahead.
func (s *scalarReplacer) liveness(object *virtualObject) []bool {
	isLive := make([]bool, len(s.Blocks))
	var work []*Block
	for _, user := range object.users {
		work = append(work, user.Block)
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b != object.value.Block && !isLive[b.Index] {
			isLive[b.Index] = true
			work = append(work, b.Preds...)
		}
	}
	return isLive
}

// checkpointBefore returns the nearest Checkpoint in the block of a value at which the object exists, or nil.
func (object *virtualObject) checkpointBefore(user *Value) *Value {
	values := user.Block.Values
	for _, v := range slices.Backward(values[:slices.Index(values, user)]) {
		switch {
		case v.Op == Checkpoint:
			return v
		case v == object.value:
			return nil
		}
	}
	return nil
}
