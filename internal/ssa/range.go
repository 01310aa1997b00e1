package ssa

import (
	"math"
	"math/bits"
)

// rangeOf returns the facts of an int or a long from those of its arguments.
func rangeOf(v *Value) Facts {
	switch v.Op {
	case Compare, IsInstance, CanCast, IsSubclass, CompareAndSet, SameBytes, ArrayCopy:
		return Between(0, 1)
	case Compare3:
		return Between(-1, 1)
	case Length, IdentityHash, ClassOf:
		return Between(0, math.MaxInt32)
	case BitCount, LeadingZeros, TrailingZeros:
		return Between(0, v.Args[0].Type.Bits())
	case Narrow, LoadField, LoadElement, LoadRaw:
		return RangeOfType(v.Width)
	case Select:
		return Join(v.Args[2:])
	case Convert:
		if from := v.Args[0].Type; from == Int || from == Long {
			return Between(v.Args[0].Bounds())
		}
	case Add, Sub, Mul, And, Or, Xor, Shl, Shr, Ushr, Div, Rem, Min, Max:
		// What an earlier look found still holds, and may have come from more than the arguments.
		found := Between(rangeOfBinary(v))
		return Facts{Low: max(found.Low, v.Facts.Low), High: min(found.High, v.Facts.High)}
	}
	return v.Facts
}

// rangeOfBinary may return a range beyond the ints, which says nothing.
func rangeOfBinary(v *Value) (low, high int64) {
	xLow, xHigh := v.Args[0].Bounds()
	yLow, yHigh := v.Args[1].Bounds()
	// Sums and products of ints cannot overflow here.
	areSmall := min(xLow, yLow) >= math.MinInt32 && max(xHigh, yHigh) <= math.MaxInt32
	isConstant := v.Args[1].Op == Const
	switch {
	case v.Op == Add && areSmall:
		return xLow + yLow, xHigh + yHigh
	case v.Op == Sub && areSmall:
		return xLow - yHigh, xHigh - yLow
	case v.Op == Mul && areSmall:
		a, b, c, d := xLow*yLow, xLow*yHigh, xHigh*yLow, xHigh*yHigh
		return min(a, b, c, d), max(a, b, c, d)
	case v.Op == And && xLow >= 0 && yLow >= 0:
		return 0, min(xHigh, yHigh)
	case v.Op == And && xLow >= 0:
		return 0, xHigh
	case v.Op == And && yLow >= 0:
		return 0, yHigh
	case (v.Op == Or || v.Op == Xor) && areSmall && xLow >= 0 && yLow >= 0:
		return 0, 1<<bits.Len64(uint64(xHigh|yHigh)) - 1
	case v.Op == Shl && areSmall && isConstant && yLow >= 0 && yLow < 32:
		return xLow << yLow, xHigh << yLow
	case (v.Op == Shr || v.Op == Ushr && xLow >= 0) && isConstant:
		return xLow >> yLow, xHigh >> yLow
	case (v.Op == Shr || v.Op == Ushr) && xLow >= 0:
		return 0, xHigh
	case v.Op == Ushr && isConstant:
		return 0, int64(uint64(math.MaxUint64) >> (64 - v.Type.Bits() + yLow))
	case v.Op == Div && xLow >= 0 && yLow >= 0:
		return 0, xHigh
	case v.Op == Rem && yLow >= 0 && yHigh > 0:
		return max(min(xLow, 0), 1-yHigh), min(max(xHigh, 0), yHigh-1)
	case v.Op == Min:
		return min(xLow, yLow), min(xHigh, yHigh)
	case v.Op == Max:
		return max(xLow, yLow), max(xHigh, yHigh)
	}
	return math.MinInt64, math.MaxInt64
}
