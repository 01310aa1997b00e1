package lang

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/fdlibm"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func floatNatives() rt.Natives {
	return rt.Natives{
		"floatToRawIntBits(F)I": rt.Func1(func(_ *rt.Thread, x float32) (int32, error) { return int32(math.Float32bits(x)), nil }),
		"intBitsToFloat(I)F":    rt.Func1(func(_ *rt.Thread, bits int32) (float32, error) { return math.Float32frombits(uint32(bits)), nil }),
	}
}

func doubleNatives() rt.Natives {
	return rt.Natives{
		"doubleToRawLongBits(D)J": rt.Func1(func(_ *rt.Thread, x float64) (int64, error) { return int64(math.Float64bits(x)), nil }),
		"longBitsToDouble(J)D":    rt.Func1(func(_ *rt.Thread, bits int64) (float64, error) { return math.Float64frombits(uint64(bits)), nil }),
	}
}

func strictMathNatives() rt.Natives {
	return rt.Natives{
		"sin(D)D":            unary(fdlibm.Sin),
		"cos(D)D":            unary(fdlibm.Cos),
		"tan(D)D":            unary(fdlibm.Tan),
		"asin(D)D":           unary(fdlibm.Asin),
		"acos(D)D":           unary(fdlibm.Acos),
		"atan(D)D":           unary(fdlibm.Atan),
		"sinh(D)D":           unary(fdlibm.Sinh),
		"cosh(D)D":           unary(fdlibm.Cosh),
		"tanh(D)D":           unary(fdlibm.Tanh),
		"log(D)D":            unary(fdlibm.Log),
		"log10(D)D":          unary(fdlibm.Log10),
		"log1p(D)D":          unary(fdlibm.Log1p),
		"expm1(D)D":          unary(fdlibm.Expm1),
		"sqrt(D)D":           unary(math.Sqrt),
		"atan2(DD)D":         binary(fdlibm.Atan2),
		"IEEEremainder(DD)D": binary(fdlibm.IEEERemainder),
	}
}

func unary(f func(float64) float64) rt.Native {
	return rt.Func1(func(_ *rt.Thread, x float64) (float64, error) { return f(x), nil })
}

func binary(f func(x, y float64) float64) rt.Native {
	return rt.Func2(func(_ *rt.Thread, x, y float64) (float64, error) { return f(x, y), nil })
}
