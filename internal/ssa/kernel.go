package ssa

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// VectorSize is the bytes of a kernel's vectors. A processor with narrower ones takes several steps.
const VectorSize = 32

// A Kernel is the body of a VectorLoop, which does several iterations of a loop at once.
type Kernel struct {
	// Lanes is how many.
	Lanes int
	// NarrowSize, unless zero, is the bytes of each lane of an Int: the loop needs only the low bits.
	NarrowSize int
	// Steps are in the order in which they run. The first is the accumulator, if the loop has a result.
	Steps []Step
	// Registers is how many vectors the steps use.
	Registers int
	// Addresses is how many arguments of the VectorLoop, after its count, are those of first elements.
	Addresses int
}

// A Step is an operation on every lane. A Param repeats an argument in each, and a Phi counts up from one.
type Step struct {
	Op    Op
	Type  Type
	Width classfile.Type
	// X and Y are earlier steps, and Arg an argument of the VectorLoop.
	X, Y, Arg int
	// Count is that of a shift, or the bytes that an access is beyond its address.
	Count int64
	// Accumulates says that the result replaces the first step's.
	Accumulates bool
	// Register is the vector with the result, from 0. It may be that of an operand.
	Register int
}

// LaneSize returns the bytes of each lane of a type.
func (k *Kernel) LaneSize(t Type) int {
	if k.NarrowSize != 0 {
		return k.NarrowSize
	}
	return int(t.Bits() / 8)
}

// The limits on a kernel.
const maxSteps, maxVectors, maxAddresses, maxAccesses = 64, 15, 6, 16

// assignRegisters gives each input a vector of its own, and any other step one until its last use.
func (k *Kernel) assignRegisters() {
	lastUse := make([]int, len(k.Steps))
	// freeFrom has, for each vector, the first step that may write it.
	var freeFrom []int
	for i, s := range k.Steps {
		switch s.Op {
		case Param, Phi:
			k.Steps[i].Register, freeFrom = len(freeFrom), append(freeFrom, len(k.Steps))
		case LoadElement:
		default:
			lastUse[s.X], lastUse[s.Y] = i, i
		}
	}
	for i, s := range k.Steps {
		if s.Op == Param || s.Op == Phi || s.Op == StoreElement || s.Accumulates {
			continue
		}
		register := slices.IndexFunc(freeFrom, func(step int) bool { return step <= i })
		if register < 0 {
			register, freeFrom = len(freeFrom), append(freeFrom, 0)
		}
		k.Steps[i].Register, freeFrom[register] = register, lastUse[i]
	}
	k.Registers = len(freeFrom)
}

// A kernelPlan is the values of a loop that a kernel has to compute.
type kernelPlan struct {
	loop *Loop
	counter
	// sum is the phi of the loop's one result, and total its next value. Both may be nil.
	sum, total *Value
	// needed has the values for the steps, and accesses those of them that reach memory, both in order.
	needed, accesses []*Value
	isNeeded         map[*Value]bool
}

// planKernel succeeds for a loop without branches or checks, which only counts up by one, stores elements and sums up.
func planKernel(loop *Loop) (p *kernelPlan, ok bool) {
	c, isCounted := loop.counter()
	if !isCounted || c.stride != 1 || c.isInclusive || c.testsNext {
		return nil, false
	}
	p = &kernelPlan{loop: loop, counter: c, isNeeded: map[*Value]bool{}}
	for _, phi := range loop.Header.Phis {
		if phi != c.phi && !p.addSum(phi) {
			return nil, false
		}
	}
	var body []*Value
	for _, b := range loop.Blocks {
		body = append(body, b.Values...)
	}
	hasPassed := false
	for _, v := range body {
		hasPassed = hasPassed || v == c.test
		isHarmless := v == c.test || v.Op == Jump || v.Op == Poll || v.Op.has(pure) || v.Op == LoadElement
		if !isHarmless && (v.Op != StoreElement || !hasPassed || !p.need(v)) {
			return nil, false
		}
	}
	for _, v := range body {
		if p.isNeeded[v] || v == p.total {
			p.needed = append(p.needed, v)
		}
		if p.isNeeded[v] && (v.Op == LoadElement || v.Op == StoreElement) {
			p.accesses = append(p.accesses, v)
		}
	}
	return p, len(p.accesses) > 0 && len(p.accesses) <= maxAccesses
}

// addSum accepts an integer that each iteration combines with a term, by an operation whose order does not matter.
func (p *kernelPlan) addSum(phi *Value) bool {
	total := phi.Args[1].Origin()
	isAssociative := slices.Contains([]Op{Add, And, Or, Xor, Min, Max}, total.Op) && hasVectorForm(total)
	if p.sum != nil || !isAssociative || phi.Type.IsFloat() || !p.loop.Defines(total) {
		return false
	}
	p.sum, p.total = phi, total
	at := slices.IndexFunc(total.Args, func(arg *Value) bool { return arg.Origin() == phi })
	return at >= 0 && p.need(total.Args[1-at])
}

// need adds a value and its operands, and reports whether vectors can compute them.
func (p *kernelPlan) need(v *Value) bool {
	v = v.Origin()
	if p.isNeeded[v] {
		return true
	}
	p.isNeeded[v] = true
	switch {
	case v.Type == Ref || len(p.isNeeded) > maxSteps:
		return false
	case !p.loop.Defines(v) || v == p.phi:
		return true
	case v.Op == LoadElement || v.Op == StoreElement:
		isSequential := !p.loop.Defines(v.Args[0].Origin()) && p.followsCounter(v.Args[1])
		return isSequential && (v.Op == LoadElement || p.need(v.Args[3]))
	case !hasVectorForm(v):
		return false
	case isShift(v):
		return p.need(v.Args[0])
	}
	return !slices.ContainsFunc(v.Args, func(arg *Value) bool { return !p.need(arg) })
}

func isShift(v *Value) bool { return v.Op == Shl || v.Op == Shr || v.Op == Ushr }

// hasVectorForm reports whether both AVX2 and NEON have an instruction for an operation, with the same result in every case.
func hasVectorForm(v *Value) bool {
	switch v.Op {
	case Add, Sub, And, Or, Xor, Sqrt, Narrow:
		return true
	case Mul:
		return v.Type != Long
	case Div:
		return v.Type.IsFloat()
	case Min, Max, Abs:
		return v.Type == Int
	case Shl, Shr, Ushr:
		return v.Args[1].Op == Const && (v.Op != Shr || v.Type == Int)
	case Convert:
		return v.Args[0].Type == Int || v.Args[0].Type == Float && v.Type == Double
	}
	return false
}

// followsCounter reports whether an index is the counter plus something that is loop-invariant.
func (p *kernelPlan) followsCounter(index *Value) bool {
	index = index.Origin()
	if index.Op != Add && index.Op != Sub || !p.loop.Defines(index) {
		return index == p.phi
	}
	x, y := index.Args[0], index.Args[1]
	if index.Op == Add && p.loop.Defines(y.Origin()) {
		x, y = y, x
	}
	return !p.loop.Defines(y.Origin()) && p.followsCounter(x)
}

// chooseLanes fails for a loop that cuts ints down, unless it needs nothing but the low bits of any.
func (p *kernelPlan) chooseLanes() (k *Kernel, ok bool) {
	k = &Kernel{Lanes: VectorSize / 4}
	for v := range p.isNeeded {
		if v.Type.IsWide() {
			k.Lanes = VectorSize / 8
		}
		if v.Op == StoreElement && v.Width.Shift() < 2 {
			k.NarrowSize = 1 << v.Width.Shift()
		}
	}
	if k.NarrowSize == 0 {
		return k, !slices.ContainsFunc(p.needed, func(v *Value) bool { return v.Op == Narrow })
	}
	k.Lanes = VectorSize / k.NarrowSize
	needsMore := func(v *Value) bool {
		switch v.Op {
		case LoadElement, StoreElement, Narrow:
			return 1<<v.Width.Shift() != k.NarrowSize
		case Add, Sub, And, Or, Xor:
			return v.Type != Int
		}
		return true
	}
	return k, p.sum == nil && !p.isNeeded[p.phi] && !slices.ContainsFunc(p.needed, needsMore)
}
