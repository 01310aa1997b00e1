package ssa

import "slices"

// MaxFreshSize is the most bytes of an object whose cards an allocation's slow path marks, since it may be old.
const MaxFreshSize = 512

// removeBarriers finds the stores of references that need no card marked: those of null, and those into an object
// that has been allocated since the last safepoint. They need no release either, unless that object may have been shared.
func (o *Optimizer) removeBarriers() {
	fresh, private := o.List(len(o.Blocks)), o.List(len(o.Blocks))
	for _, b := range o.Blocks {
		var latest, unshared *Value
		if len(b.Preds) == 1 {
			latest, unshared = fresh[b.Preds[0].Index], private[b.Preds[0].Index]
		}
		for _, v := range b.Values {
			if unshared != nil && mayShare(v, unshared) {
				unshared = nil
			}
			switch {
			case v.IsAllocation() && isSmall(v):
				latest, unshared = v, v
			case v.Op.Collects():
				latest, unshared = nil, nil
			case v.Op == StoreField || v.Op == StoreElement:
				isNull := v.Args[len(v.Args)-1].IsNull()
				v.NoBarrier, v.PublishesNothing = v.Args[0] == latest || isNull, v.Args[0] == unshared || isNull
			}
		}
		fresh[b.Index], private[b.Index] = latest, unshared
	}
}

// mayShare reports whether a value does more with an object than access it.
func mayShare(v, object *Value) bool {
	args := v.Args
	if v.Op >= LoadField && v.Op <= StoreElement {
		args = args[1:]
	}
	return v.Op != CheckStore && slices.Contains(args, object)
}

func isSmall(allocation *Value) bool {
	if allocation.Op == New {
		return allocation.Class.Shape.Size <= MaxFreshSize
	}
	const largestElement = 8
	return allocation.Args[0].Facts.High < MaxFreshSize/largestElement/2
}
