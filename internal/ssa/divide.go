package ssa

import (
	"math"
	"math/bits"
	"slices"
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
			x = r.Emit(Add, x.Type, x, r.With(Ushr, r.With(Shr, x, log2(d)-1), width-log2(d)))
		}
		return r.With(Shr, x, log2(d))
	}
	shift := int64(bits.Len64(uint64(d))) - 1
	var quotient *Value
	if x.Type == Int {
		quotient = r.divideInt(x, d, shift)
	} else {
		quotient = r.divideLong(x, d, shift)
	}
	if low >= 0 {
		return quotient
	}
	return r.Emit(Sub, x.Type, quotient, r.With(Shr, x, width-1))
}

// divideInt and divideLong round down. shift is the logarithm of d, rounded down.
func (r *Reducer) divideInt(x *Value, d, shift int64) *Value {
	made := int32(r.ValueCount())
	quotient := r.With(Shr, r.With(Mul, r.Emit(Convert, Long, x), 1<<(32+shift)/d+1), 32+shift)
	// An older value may also serve where less is known of x.
	isNew := quotient.Op == Shr && quotient.Args[0].Op == Mul && quotient.Args[0].Args[0].ID >= made
	if isNew && x.Facts.Low >= 0 {
		quotient.Facts = Between(0, math.MaxInt32/d)
	}
	return r.Emit(Convert, Int, quotient)
}

func (r *Reducer) divideLong(x *Value, d, shift int64) *Value {
	reciprocal, rest := bits.Div64(1<<(shift-1), 0, uint64(d))
	if uint64(d)-rest < 1<<shift { // 63 bits of it are near enough
		return r.With(Shr, r.With(MultiplyHigh, x, int64(reciprocal+1)), shift-1)
	}
	// With 64 bits, a signed product lacks one x.
	reciprocal, _ = bits.Div64(1<<shift, 0, uint64(d))
	return r.With(Shr, r.Emit(Add, Long, r.With(MultiplyHigh, x, int64(reciprocal+1)), x), shift)
}

// shareDivisions takes a remainder from the quotient, where a block computes both.
func (o *Optimizer) shareDivisions(b *Block) {
	for i := 0; i < len(b.Values); i++ {
		remainder := b.Values[i]
		if remainder.Op != Rem && remainder.Op != RemUnsigned || remainder.Type.IsFloat() {
			continue
		}
		division := Div
		if remainder.Op == RemUnsigned {
			division = DivUnsigned
		}
		at := slices.IndexFunc(b.Values, func(v *Value) bool { return v.Op == division && slices.Equal(v.Args, remainder.Args) })
		if at < 0 {
			continue
		}
		quotient := b.Values[at]
		if at > i {
			b.Values = slices.Delete(b.Values, at, at+1)
			b.InsertBefore(remainder, quotient)
		}
		product := o.NewValue(Mul, remainder.Type, quotient, remainder.Args[1])
		product.Position = remainder.Position
		b.InsertBefore(remainder, product)
		remainder.Op, remainder.Args[1] = Sub, product
	}
}

// maskOfRemainder returns d-1 for what divideBy has made of the remainder of a signed value and a power of two d, and else 0.
func maskOfRemainder(v *Value) int64 {
	if v.Op != Sub || v.Args[1].Op != Shl {
		return 0
	}
	x, quotient, shift := v.Args[0], v.Args[1].Args[0], v.Args[1].Args[1]
	if shift.Op != Const || quotient.Op != Shr || quotient.Args[1] != shift || quotient.Args[0].Op != Add {
		return 0
	}
	terms, mask := quotient.Args[0].Args, int64(1)<<shift.Aux-1
	at := slices.Index(terms, x)
	if at < 0 {
		return 0
	}
	if low, high := terms[1-at].Bounds(); low < 0 || high > mask {
		return 0
	}
	return mask
}
