package fdlibm

import "math"

// oneSidedLimit is where e^-x stops mattering beside e^x.
const oneSidedLimit = 22

// halfExp returns e^x / 2, even where e^x itself overflows.
func halfExp(x float64) float64 {
	if x < 0x1.62e42p9 {
		return mul(0.5, Exp(x))
	}
	root := Exp(mul(0.5, x))
	return mul(0.5*root, root)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	abs := math.Abs(x)
	switch {
	case abs < 0x1p-28:
		return x
	case abs >= oneSidedLimit:
		return math.Copysign(halfExp(abs), x)
	}
	t := Expm1(abs)
	if abs < 1 {
		return math.Copysign(0.5*(mul(2, t)-t*t/(t+1)), x)
	}
	return math.Copysign(0.5*(t+t/(t+1)), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	abs := math.Abs(x)
	switch {
	case abs < halfLn2:
		t := Expm1(abs)
		return 1 + t*t/(2*(1+t))
	case abs < oneSidedLimit:
		t := Exp(abs)
		return mul(0.5, t) + 0.5/t
	}
	return halfExp(abs)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch abs := math.Abs(x); {
	case math.IsNaN(x) || abs < 0x1p-55:
		return x
	case abs < 1:
		t := Expm1(mul(-2, abs))
		return math.Copysign(t/(t+2), x)
	case abs < oneSidedLimit:
		return math.Copysign(1-2/(Expm1(mul(2, abs))+2), x)
	}
	return math.Copysign(1, x)
}
