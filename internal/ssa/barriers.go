package ssa

// MaxFreshSize is the most bytes of an object whose cards an allocation's slow path marks, since it may be old.
const MaxFreshSize = 512

// removeBarriers finds the stores of references that need no card marked: those of null, and those into an
// object that has been allocated since the last safepoint.
func (o *Optimizer) removeBarriers() {
	fresh := o.List(len(o.Blocks))
	for _, b := range o.Blocks {
		var latest *Value
		if len(b.Preds) == 1 {
			latest = fresh[b.Preds[0].Index]
		}
		for _, v := range b.Values {
			switch {
			case v.IsAllocation() && isSmall(v):
				latest = v
			case v.Op.Collects():
				latest = nil
			case v.Op == StoreField || v.Op == StoreElement:
				v.NoBarrier = v.Args[0] == latest || v.Args[len(v.Args)-1].IsNull()
			}
		}
		fresh[b.Index] = latest
	}
}

func isSmall(allocation *Value) bool {
	if allocation.Op == New {
		return allocation.Class.Shape.Size <= MaxFreshSize
	}
	const largestElement = 8
	return allocation.Args[0].Facts.High < MaxFreshSize/largestElement/2
}
