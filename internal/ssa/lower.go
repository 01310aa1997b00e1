package ssa

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// lower drops what only kept values from moving, and gives tests and element accesses the forms that processors have.
func (o *Optimizer) lower() {
	for _, b := range o.Blocks {
		b.filter(func(v *Value) bool {
			switch v.Op {
			case Refine:
				v.Replace(v.Args[0])
				return false
			case LoopEntry:
				return false
			case LoadElement, StoreElement:
				v.Args = slices.Delete(v.Args, 2, 3)
			case LoadRaw, StoreRaw, CompareAndSet, GetAndAdd, GetAndSet, IdentityHash:
				v.BaseIsNonNull = v.Args[0].Facts.NonNull
			}
			return true
		})
	}
	o.Resolve()
	for _, b := range o.Blocks {
		o.shareDivisions(b)
	}
	o.removeDeadCode()
	decoded, indexes := map[decoding]*Value{}, indexUses{}
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op == IsInstance || v.Op == CanCast:
				o.makeComparison(v)
			case v.Op.HasCondition():
				o.fuseTest(v)
			case v.Op == And && isUnsignedByte(v):
				v.Args[0].Width, v.Args[0].Facts = classfile.Boolean, v.Facts
				v.Replace(v.Args[0])
			case v.Op == And && v.Args[1].Is(math.MaxUint32) && v.Args[0].Op == Convert && v.Args[0].Args[0].Type == Int:
				v.Op, v.Args = ZeroExtend, v.Args[0].Args
			case v.Op == LoadElement || v.Op == StoreElement:
				indexes.fold(v)
				o.decodeBeforeLoop(v, decoded)
			}
			if v.Op == StoreField || v.Op == StoreElement {
				storeUncut(v)
			}
		}
		b.filter(func(v *Value) bool { return v.replacement == nil })
	}
	o.Resolve()
}

// storeUncut has a store take an int before it is cut down, if the store drops those bits anyway.
func storeUncut(store *Value) {
	stored := &store.Args[len(store.Args)-1]
	if v := *stored; v.Op == Narrow && v.Uses == 1 && isCutDown(store.Width) && v.Width.Shift() >= store.Width.Shift() {
		*stored = v.Args[0]
	}
}

// isUnsignedByte reports whether an And undoes the sign extension of a load, which can then be made as a boolean's is.
func isUnsignedByte(and *Value) bool {
	load := and.Args[0]
	return and.Args[1].Is(0xFF) && load.Op == LoadElement && load.Width == classfile.Byte && load.Uses == 1
}

func (o *Optimizer) makeComparison(v *Value) {
	v.Test = OfInstance
	if v.Op == CanCast {
		v.Test = OfCast
	}
	v.Op, v.Cond, v.Args = Compare, NotEqual, append(v.Args, o.Int(0))
}

// fuseTest makes a test compute its own operand, where that saves a register or an instruction.
func (o *Optimizer) fuseTest(v *Value) {
	isFusible := func(operand *Value) bool { return operand.Uses == 1 && operand.Block == v.Block }
	if v.Args[0].Op == Length && v.Args[1].Op != Length {
		v.setCondition(v.Condition().swapped())
	}
	x, y := v.Args[0], v.Args[1]
	isEquality := v.Cond == Equal || v.Cond == NotEqual
	switch {
	case x.Op == Compare && x.Test >= OfInstance && y.Is(0) && isEquality && x.Block.Loop == v.Block.Loop:
		v.Test, v.Class, v.IsLeafClass, v.Args[0] = x.Test, x.Class, x.IsLeafClass, x.Args[0]
	case x.Op == And && x.replacement == nil && y.Is(0) && isEquality && isFusible(x):
		v.Test, v.Args[0], v.Args[1] = OfBits, x.Args[0], x.Args[1]
	case x.Op == ClassOf && isFusible(x):
		v.Test, v.Args[0] = OfClass, x.Args[0]
	case y.Op == Length && isFusible(y):
		v.Test, v.Args[1] = OfLength, y.Args[0]
	}
}

// indexUses has a block in which an int has been an index, and so from which on it is not negative.
type indexUses map[*Value]*Block

// fold moves a constant term of an index into the offset. What is left must not be negative, since it is not sign-extended.
func (uses indexUses) fold(access *Value) {
	const maxTerm = 1 << 20
	index := access.Args[1]
	base, term := splitSum(index)
	if base == nil || max(term, -term) >= maxTerm {
		return
	}
	if used := uses[base]; base.Facts.Low >= 0 || used != nil && used.Dominates(access.Block) {
		access.Args[1] = base
		access.Aux += term << access.Width.Shift()
	} else {
		uses[index] = access.Block
	}
}

type decoding struct {
	array *Value
	loop  *Loop
}

// decodeBeforeLoop has an access use the array's Address, if the innermost loop need not compute that each time.
func (o *Optimizer) decodeBeforeLoop(access *Value, decoded map[decoding]*Value) {
	const minShare = 0.25
	b, array := access.Block, access.Args[0]
	loop := b.Loop
	if loop == nil || loop.Defines(array) || access.Args[1].Op == Const || b.Frequency < minShare*loop.Header.Frequency {
		return
	}
	key := decoding{array, loop}
	address, isKnown := decoded[key]
	if !isKnown {
		if _, isBounded := loop.boundedWork(); isBounded && loop.Iterations() >= minPredicatedIterations {
			address = o.NewValue(Decode, Address, array)
			address.Position = access.Position
			loop.Preheader().InsertBeforeEnd(address)
		}
		decoded[key] = address
	}
	if address != nil {
		access.Args[0] = address
	}
}
