package ssa

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// float returns the value of a constant Float or Double.
func (v *Value) float() float64 {
	if v.Type == Float {
		return float64(rt.Value(v.Aux).Float())
	}
	return rt.Value(v.Aux).Double()
}

// floatBits rounds x to a type.
func floatBits(t Type, x float64) int64 {
	if t == Float {
		return int64(rt.FloatValue(float32(x)))
	}
	return int64(rt.DoubleValue(x))
}

// fold returns the bits of an operation on constants.
func fold(v *Value) (result int64, isConstant bool) {
	if len(v.Args) == 0 || len(v.Args) > 2 || v.Args[0].Op != Const || v.Args[len(v.Args)-1].Op != Const || !v.Op.has(pure) {
		return 0, false
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch {
	case v.Op == Bitcast:
		return x.Aux, true
	case x.Type.IsFloat():
		return foldFloat(v, x.float(), y.float())
	case v.Op == Convert && v.Type == Float:
		return int64(rt.FloatValue(float32(x.Aux))), true
	case v.Op == Convert && v.Type == Double:
		return floatBits(Double, float64(x.Aux)), true
	}
	return foldInteger(v, x.Aux, y.Aux)
}

// foldFloat computes in doubles, which rounds the four operations and the root of floats correctly too.
func foldFloat(v *Value, x, y float64) (result int64, isConstant bool) {
	var z float64
	switch v.Op {
	case Add:
		z = x + y
	case Sub:
		z = x - y
	case Mul:
		z = x * y
	case Div:
		z = x / y
	case Neg:
		z = -x
	case Sqrt:
		z = math.Sqrt(x)
	case Convert:
		if v.Type == Int {
			return int64(rt.DoubleToInt(x)), true
		}
		if v.Type == Long {
			return rt.DoubleToLong(x), true
		}
		z = x
	default:
		return 0, false
	}
	return floatBits(v.Type, z), !math.IsNaN(z) // the processor chooses the bits of a NaN
}

// foldInteger leaves it to Graph.Constant to cut the result down to an int.
func foldInteger(v *Value, x, y int64) (result int64, isConstant bool) {
	width := v.Args[0].Type.Bits()
	unsigned, shift := uint64(x)&(math.MaxUint64>>(64-width)), y&(width-1)
	switch v.Op {
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case Div:
		return x / cmp.Or(y, 1), y != 0
	case Rem:
		return x % cmp.Or(y, 1), y != 0
	case Neg:
		return -x, true
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case Shl:
		return x << shift, true
	case Shr:
		return x >> shift, true
	case Ushr:
		return int64(unsigned >> shift), true
	case RotateLeft:
		return int64(unsigned<<shift | unsigned>>(width-shift)), true
	case Min:
		return min(x, y), true
	case Max:
		return max(x, y), true
	case Abs:
		return max(x, -x), true
	case BitCount:
		return int64(bits.OnesCount64(unsigned)), true
	case LeadingZeros:
		return width - int64(bits.Len64(unsigned)), true
	case TrailingZeros:
		return min(width, log2(x)), true
	case Convert:
		return x, true
	case Narrow:
		return int64(rt.Narrow(rt.Value(x), v.Width)), true
	case Compare3:
		return int64(cmp.Compare(x, y)), true
	}
	return 0, false
}
