package ssa

import (
	"math"
	"math/bits"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// simplify returns a value to use instead of v, or nil. It may reorder the arguments of v, and sets its facts.
func (r *Reducer) simplify(v *Value) *Value {
	if v.Op.Commutes() && comesSecond(v.Args[0], v.Args[1]) {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	if bits, isConstant := fold(v); isConstant {
		return r.Constant(v.Type, bits)
	}
	var simpler *Value
	switch v.Op {
	case Refine:
		return simplifyRefine(v)
	case Add, Sub, Mul, And, Or, Xor, Shl, Shr, Ushr, Div, Rem, Min, Max:
		if v.Type.IsFloat() {
			return r.simplifyFloat(v)
		}
		simpler = r.simplifyInteger(v)
	case Convert, Narrow, Bitcast:
		simpler = r.simplifyConversion(v)
	case Compare, Select:
		simpler = r.simplifyChoice(v)
	case ClassOf, Length, IsInstance, CanCast:
		simpler = r.simplifyQuery(v)
	case LoadField:
		if holder := v.Args[0].Origin(); holder.Op == Box && holder.Field == v.Field {
			return holder.Args[0]
		}
	}
	if simpler == nil && (v.Type == Int || v.Type == Long) {
		v.Facts = rangeOf(v)
		if v.Facts.Low == v.Facts.High && v.Op.has(pure) {
			return r.Constant(v.Type, int64(v.Facts.Low))
		}
	}
	return simpler
}

// comesSecond orders the operands of an operation that commutes, so that equal values look alike. A constant comes last.
func comesSecond(x, y *Value) bool {
	return x.Op == Const || y.Op != Const && !x.Type.IsFloat() && x.Origin().ID > y.Origin().ID
}

func (r *Reducer) simplifyInteger(v *Value) *Value {
	x, y := v.Args[0], v.Args[1]
	if y.Op == Const {
		return r.simplifyWithConstant(v, x, y.Aux)
	}
	isSame := x.Origin() == y.Origin()
	switch v.Op {
	case Add:
		// The indexes of successive iterations then differ by constants.
		if isSteppedCounter(y) {
			x, y = y, x
		}
		if isSteppedCounter(x) && !x.Args[0].Block.Loop.Defines(y) {
			return r.With(Add, r.Emit(Add, Int, x.Args[0], y), x.Args[1].Aux)
		}
	case Sub:
		switch {
		case isSame:
			return r.Constant(v.Type, 0)
		case x.Is(0):
			return r.Emit(Neg, v.Type, y)
		case x.Op == Add && x.Args[0].Origin() == y.Origin():
			return x.Args[1]
		case x.Op == Add && x.Args[1].Origin() == y.Origin():
			return x.Args[0]
		}
	case Xor, Or:
		if v.Op == Or && isSame {
			return x
		}
		return r.rotation(x, y)
	case Shl, Shr, Ushr:
		if mask := v.Type.Bits() - 1; y.Op == And && y.Args[1].Op == Const && y.Args[1].Aux&mask == mask {
			v.Args[1] = y.Args[0]
		}
	case Min, Max:
		possible := r.compareFacts(x, y)
		if possible&Greater == 0 || possible&Less == 0 {
			if (possible&Greater == 0) == (v.Op == Min) {
				return x
			}
			return y
		}
	}
	return nil
}

// isSteppedCounter reports whether an int is a phi of an unrolled loop, plus a constant.
func isSteppedCounter(v *Value) bool {
	if v.Op != Add || v.Type != Int || v.Args[1].Op != Const {
		return false
	}
	return v.Args[0].Op == Phi && v.Args[0].Block.isUnrolled && v.Args[0].Block.IsHeader()
}

// rotation recognises two shifts of one value whose bits do not meet and make up the whole.
func (r *Reducer) rotation(left, right *Value) *Value {
	if left.Op == Ushr {
		left, right = right, left
	}
	if left.Op != Shl || right.Op != Ushr || left.Args[0] != right.Args[0] || left.Args[1].Op != Const || right.Args[1].Op != Const {
		return nil
	}
	if left.Args[1].Aux+right.Args[1].Aux != left.Type.Bits() {
		return nil
	}
	return r.Emit(RotateLeft, left.Type, left.Args[0], left.Args[1])
}

func isPowerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }

func log2(n int64) int64 { return int64(bits.TrailingZeros64(uint64(n))) }

func (r *Reducer) simplifyWithConstant(v, x *Value, c int64) *Value {
	low, high := x.Bounds()
	// inner is set if x is the same operation with a constant.
	var inner *Value
	if x.Op == v.Op && x.Args[1].Op == Const {
		inner = x.Args[1]
	}
	switch v.Op {
	case Sub:
		return r.With(Add, x, -c)
	case Add, Or, Xor:
		if c == 0 {
			return x
		}
		if inner != nil {
			return r.Emit(v.Op, v.Type, x.Args[0], r.With(v.Op, inner, c))
		}
	case And:
		switch {
		case c == 0:
			return v.Args[1]
		case c == -1, low >= 0 && isPowerOfTwo(c+1) && high <= c:
			return x
		case inner != nil:
			return r.With(And, x.Args[0], c&inner.Aux)
		case x.Op == Add && isShiftedBeyond(x.Args[0], c): // as in a test of alignment
			return r.With(And, x.Args[1], c)
		case x.Op == Add && isShiftedBeyond(x.Args[1], c):
			return r.With(And, x.Args[0], c)
		}
	case Mul:
		switch {
		case c == 0:
			return v.Args[1]
		case c == -1:
			return r.Emit(Neg, v.Type, x)
		case isPowerOfTwo(c):
			return r.With(Shl, x, log2(c))
		}
	case Shl, Shr, Ushr:
		c &= v.Type.Bits() - 1
		if c == 0 {
			return x
		}
		v.Args[1] = r.Int(c)
	case Div:
		return r.divideBy(x, c)
	case Rem:
		if isPowerOfTwo(c) && low >= 0 {
			return r.With(And, x, c-1)
		}
		if quotient := r.divideBy(x, c); quotient != nil {
			remainder := r.Emit(Sub, v.Type, x, r.With(Mul, quotient, c))
			if remainder.Op == Sub && remainder.Args[0] == x {
				remainder.Facts = rangeOf(v)
			}
			return remainder
		}
	}
	return nil
}

// isShiftedBeyond reports whether a value has zeros in all the bits up to the highest of a mask.
func isShiftedBeyond(v *Value, mask int64) bool {
	return v.Op == Shl && v.Args[1].Op == Const && uint64(mask)>>v.Args[1].Aux == 0
}

// simplifyFloat has only what is exact for every operand, NaN and the zeros included.
func (r *Reducer) simplifyFloat(v *Value) *Value {
	x, y := v.Args[0], v.Args[1]
	if v.Op != Div || y.Op != Const {
		return nil
	}
	const safeExponent = 100 // the reciprocal is a normal float too
	if fraction, exponent := math.Frexp(y.float()); fraction == 0.5 && exponent > -safeExponent && exponent < safeExponent {
		return r.Emit(Mul, v.Type, x, r.Constant(v.Type, floatBits(v.Type, 1/y.float())))
	}
	return nil
}

func (r *Reducer) simplifyConversion(v *Value) *Value {
	x := v.Args[0]
	switch v.Op {
	case Convert:
		isRoundTrip := v.Type == Int && x.Type == Long || v.Type == Float && x.Type == Double
		if isRoundTrip && x.Op == Convert && x.Args[0].Type == v.Type {
			return x.Args[0]
		}
	case Bitcast:
		if x.Op == Bitcast {
			return x.Args[0]
		}
	case Narrow:
		if fits := RangeOfType(v.Width); x.Facts.Low >= fits.Low && x.Facts.High <= fits.High {
			return x
		}
	}
	return nil
}

func (r *Reducer) simplifyChoice(v *Value) *Value {
	c := r.Normalize(v.Condition())
	v.setCondition(c)
	holds, isKnown, _ := r.Decide(c)
	switch {
	case v.Op == Compare && isKnown:
		return r.Bool(holds)
	case v.Op == Compare:
		return nil
	}
	ifTrue, ifFalse := v.Args[2], v.Args[3]
	switch {
	case isKnown && holds, ifTrue == ifFalse:
		return ifTrue
	case isKnown:
		return ifFalse
	case v.Type == Int && ifTrue.Is(1) && ifFalse.Is(0):
		return r.Ask(c)
	case v.Type == Int && ifTrue.Is(0) && ifFalse.Is(1):
		return r.Ask(c.Negated())
	case v.Type == Ref:
		v.Facts = Join(v.Args[2:])
	}
	return nil
}

// simplifyQuery answers a question about an object from its facts.
func (r *Reducer) simplifyQuery(v *Value) *Value {
	object := v.Args[0]
	facts, origin := object.Facts, object.Origin()
	switch v.Op {
	case ClassOf:
		if object.IsNull() {
			return r.Int(0)
		}
		if facts.Exact && facts.NonNull {
			return r.ClassID(facts.Class)
		}
	case Length:
		if origin.Op == NewArray {
			return origin.Args[0]
		}
	case IsInstance:
		switch {
		case object.IsNull() || facts.isNever(v.Class):
			return r.Int(0)
		case facts.IsA(v.Class):
			return r.Ask(Condition{NotEqual, object, r.Null()})
		}
	case CanCast:
		if object.IsNull() || facts.IsA(v.Class) {
			return r.Int(1)
		}
		if facts.NonNull {
			return r.TestType(IsInstance, object, v.Class, v.IsLeafClass)
		}
	}
	return nil
}

// RangeOfType returns the facts of a value that was loaded as a Java type.
func RangeOfType(t classfile.Type) Facts {
	switch t {
	case classfile.Boolean:
		return Between(0, 1)
	case classfile.Byte:
		return Between(math.MinInt8, math.MaxInt8)
	case classfile.Char:
		return Between(0, math.MaxUint16)
	case classfile.Short:
		return Between(math.MinInt16, math.MaxInt16)
	}
	return anything
}
