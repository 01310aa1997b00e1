package ssa

import "slices"

// A held is a lock that a path has taken in this graph, and the rest of those. Locking is structured, so they are a stack.
type held struct {
	lock  *Value
	outer *held
	// isNested says that one of the outer locks is of the same object.
	isNested bool
}

func (h *held) holds(object *Value) bool {
	return h != nil && (h.lock.Args[0].Origin() == object || h.outer.holds(object))
}

// removeLocks drops the locking of an object that is locked already, and an unlocking that is followed by locking again at once.
func (o *Optimizer) removeLocks() {
	if o.NoEscapeAnalysis {
		return
	}
	if o.countLocks() > 1 {
		o.removeNestedLocks()
	}
	for _, b := range o.Blocks {
		joinLockedRuns(b)
	}
}

func (o *Optimizer) countLocks() (count int) {
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if v.Op == Lock {
				count++
			}
		}
	}
	return count
}

func (o *Optimizer) removeNestedLocks() {
	if before, hasNested := o.heldLocks(); hasNested {
		for _, b := range o.Blocks {
			b.filter(func(v *Value) bool { return o.keepsLocking(v, before[v]) })
		}
	}
}

// heldLocks returns what is held at each value, which for a Lock includes its own. It fails if paths that join disagree.
func (o *Optimizer) heldLocks() (at map[*Value]*held, hasNested bool) {
	atEnd := make([]*held, len(o.Blocks))
	at = map[*Value]*held{}
	for _, b := range o.Blocks {
		var h *held
		if len(b.Preds) > 0 {
			h = atEnd[b.Preds[0].Index]
		}
		for _, v := range b.Values {
			if v.Op == Lock {
				h = &held{v, h, h.holds(v.Args[0].Origin())}
				hasNested = hasNested || h.isNested
			}
			if h == nil { // an Unlock is then of what closures have locked before the entry of a loop
				continue
			}
			at[v] = h
			if v.Op == Unlock {
				h = h.outer
			}
		}
		atEnd[b.Index] = h
	}
	for _, b := range o.Blocks {
		if slices.ContainsFunc(b.Preds, func(pred *Block) bool { return atEnd[pred.Index] != atEnd[b.Preds[0].Index] }) {
			return nil, false
		}
	}
	return at, hasNested
}

// keepsLocking reports whether a value stays. If so, it has deoptimization take the locks that have been dropped.
func (o *Optimizer) keepsLocking(v *Value, h *held) bool {
	if h != nil && h.isNested && (v.Op == Lock || v.Op == Unlock) {
		return false
	}
	for ; h != nil && v.State != nil; h = h.outer {
		if !h.isNested {
			continue
		}
		again := o.NewValue(Snapshot, Void, o.Null(), h.lock.Args[0].Origin())
		again.Aux = 1
		state := o.NewState(v.State.Position, v.State.Caller, 0)
		state.Values, state.Objects = v.State.Values, append(slices.Clip(v.State.Objects), again)
		v.State = state
	}
	return true
}

func joinLockedRuns(b *Block) {
	unlock := -1
	for i := 0; i < len(b.Values); i++ {
		switch v := b.Values[i]; {
		case v.Op == Unlock:
			unlock = i
		case v.Op == Lock && unlock >= 0 && b.Values[unlock].Args[0].Origin() == v.Args[0].Origin():
			b.Values = slices.Delete(slices.Delete(b.Values, i, i+1), unlock, unlock+1)
			i, unlock = i-2, -1
		case v.State != nil || v.Op == ArrayCopy:
			unlock = -1
		}
	}
}
