package lang

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/fdlibm"
	"github.com/fastjvm/fastjvm/internal/rt"
)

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
