package ssa

import (
	"math"
	"math/bits"
)

// divideBy returns the quotient of an integer and a constant without a division, or nil.
// It multiplies by a reciprocal that is rounded up (Granlund and Montgomery, 1994, section 5).
func (r *Reducer) divideBy(x *Value, d int64) *Value {
	width := x.Type.Bits()
	low, _ := x.Bounds()
	switch {
	case d == 1:
		return x
	case d == 0 || d == math.MinInt64 || d == math.MinInt32 && x.Type == Int:
		return nil
	case d < 0:
		return r.Emit(Neg, x.Type, r.divideBy(x, -d))
	case isPowerOfTwo(d):
		if low < 0 { // add d-1 to a negative dividend, to round towards zero
			x = r.Emit(Add, x.Type, x, r.With(Ushr, r.With(Shr, x, width-1), width-log2(d)))
		}
		return r.With(Shr, x, log2(d))
	}
	shift := int64(bits.Len64(uint64(d))) - 1
	var quotient *Value
	if x.Type == Int {
		product := r.With(Mul, r.Emit(Convert, Long, x), 1<<(32+shift)/d+1)
		quotient = r.Emit(Convert, Int, r.With(Shr, product, 32+shift))
	} else {
		// The reciprocal has 64 bits, so a signed product lacks one x.
		reciprocal, _ := bits.Div64(1<<shift, 0, uint64(d))
		high := r.Emit(Add, Long, r.With(MultiplyHigh, x, int64(reciprocal+1)), x)
		quotient = r.With(Shr, high, shift)
	}
	if low >= 0 {
		return quotient
	}
	return r.Emit(Sub, x.Type, quotient, r.With(Shr, x, width-1))
}
