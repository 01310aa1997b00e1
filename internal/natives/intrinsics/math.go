package intrinsics

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/elementary"
	"github.com/fastjvm/fastjvm/internal/fdlibm"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func unary(f func(float64) float64) rt.Native {
	return rt.Func1(func(_ *rt.Thread, x float64) (float64, error) { return f(x), nil })
}

func mathIntrinsics() rt.Natives {
	return rt.Natives{
		"sin(D)D":   unary(elementary.Sin),
		"cos(D)D":   unary(elementary.Cos),
		"tan(D)D":   unary(elementary.Tan),
		"tanh(D)D":  unary(elementary.Tanh),
		"exp(D)D":   unary(elementary.Exp),
		"log(D)D":   unary(elementary.Log),
		"log10(D)D": unary(elementary.Log10),
		"cbrt(D)D":  unary(elementary.Cbrt),
		"pow(DD)D":  rt.Func2(func(_ *rt.Thread, x, y float64) (float64, error) { return elementary.Pow(x, y), nil }),
		"fma(DDD)D": rt.Func3(func(_ *rt.Thread, x, y, z float64) (float64, error) { return math.FMA(x, y, z), nil }),
		"fma(FFF)F": rt.Func3(fusedMultiplyAdd32),
	}
}

// strictMathIntrinsics are natives in some releases, and Java in others.
func strictMathIntrinsics() rt.Natives {
	natives := rt.Natives{
		"pow(DD)D":   rt.Func2(func(_ *rt.Thread, x, y float64) (float64, error) { return fdlibm.Pow(x, y), nil }),
		"atan2(DD)D": rt.Func2(func(_ *rt.Thread, y, x float64) (float64, error) { return fdlibm.Atan2(y, x), nil }),
	}
	for name, f := range map[string]func(float64) float64{
		"sin": fdlibm.Sin, "cos": fdlibm.Cos, "tan": fdlibm.Tan, "asin": fdlibm.Asin, "acos": fdlibm.Acos, "atan": fdlibm.Atan,
		"sinh": fdlibm.Sinh, "cosh": fdlibm.Cosh, "tanh": fdlibm.Tanh, "exp": fdlibm.Exp, "expm1": fdlibm.Expm1,
		"log": fdlibm.Log, "log10": fdlibm.Log10, "log1p": fdlibm.Log1p,
	} {
		natives[name+"(D)D"] = unary(f)
	}
	return natives
}

// fusedMultiplyAdd32 works in float64, where the product is exact. Rounding twice would be wrong if
// an inexact sum fell half-way between two floats, so such a sum is given an odd last bit.
func fusedMultiplyAdd32(_ *rt.Thread, x, y, z float32) (float32, error) {
	product, addend := float64(x)*float64(y), float64(z)
	sum := product + addend
	fromAddend := sum - product
	if lost := (product - (sum - fromAddend)) + (addend - fromAddend); math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum), nil
}
