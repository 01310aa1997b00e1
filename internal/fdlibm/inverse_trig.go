package fdlibm

import "math"

// asinExcess returns asin(x)/x - 1, given x², for |x| up to 1/2.
func asinExcess(square float64) float64 {
	numerator := polynomial(square, 0x1.5555555555555p-3, -0x1.4d61203eb6f7dp-2, 0x1.9c1550e884455p-3,
		-0x1.48228b5688f3bp-5, 0x1.9efe07501b288p-11, 0x1.23de10dfdf709p-15)
	denominator := polynomial(square, 1, -0x1.33a271c8a2d4bp1, 0x1.02ae59c598ac8p1,
		-0x1.6066c1b8d0159p-1, 0x1.3b8c5b12e9282p-4)
	return square * numerator / denominator
}

// halfAngle serves 1/2 <= x <= 1, where acos(x) = 2 asin(√((1-x)/2)). That arcsine is
// root + excess.
func halfAngle(x float64) (square, root, excess float64) {
	square = mul(1-x, 0.5)
	root = math.Sqrt(square)
	return square, root, mul(root, asinExcess(square))
}

// refineRoot returns √square more precisely than the rounded root.
func refineRoot(square, root float64) wide {
	head := shorten(root)
	return wide{head, (square - mul(head, head)) / (root + head)}
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	abs := math.Abs(x)
	switch {
	case abs < 0x1p-27:
		return x
	case abs < 0.5:
		return x + mul(x, asinExcess(x*x))
	case abs > 1 || math.IsNaN(x):
		return invalid(x)
	}
	square, root, excess := halfAngle(abs)
	if abs >= 0x1.f3333p-1 {
		return math.Copysign(halfPi-(mul(2, root+excess)-halfPiTail), x)
	}
	precise := refineRoot(square, root)
	small := mul(2, excess) - (halfPiTail - mul(2, precise.tail))
	return math.Copysign(halfPi/2-(small-(halfPi/2-mul(2, precise.head))), x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	abs := math.Abs(x)
	switch {
	case x == 1:
		return 0
	case abs < 0.5:
		return halfPi - (x - (halfPiTail - mul(x, asinExcess(x*x))))
	case abs > 1 || math.IsNaN(x):
		return invalid(x)
	}
	square, root, excess := halfAngle(abs)
	if x < 0 {
		return math.Pi - mul(2, root+(excess-halfPiTail))
	}
	precise := refineRoot(square, root)
	return mul(2, precise.head+(excess+precise.tail))
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 {
	// atan(x) = atan(c) + atan((x-c) / (1+cx)), with c one of 0, 1/2, 1, 3/2 and ∞.
	var base wide
	var offset float64
	switch abs := math.Abs(x); {
	case abs < 0x1p-29:
		return x
	case abs < 7.0/16:
		return x - atanDeficit(x)
	case abs < 11.0/16:
		base, offset = wide{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56}, (mul(2, abs)-1)/(2+abs)
	case abs < 19.0/16:
		base, offset = wide{halfPi / 2, halfPiTail / 2}, (abs-1)/(abs+1)
	case abs < 39.0/16:
		base, offset = wide{0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56}, (abs-1.5)/(1+mul(1.5, abs))
	default:
		base, offset = wide{halfPi, halfPiTail}, -1/abs
	}
	return math.Copysign(base.head-((atanDeficit(offset)-base.tail)-offset), x)
}

// atanDeficit returns x - atan(x), for |x| up to 7/16.
func atanDeficit(x float64) float64 {
	square := mul(x, x)
	fourth := mul(square, square)
	positive := polynomial(fourth, 0x1.555555555550dp-2, 0x1.24924920083ffp-3, 0x1.745cdc54c206ep-4,
		0x1.10d66a0d03d51p-4, 0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6)
	negative := polynomial(fourth, 0x1.999999998ebc4p-3, 0x1.c71c6fe231671p-4, 0x1.3b0f2af749a6dp-4,
		0x1.dde2d52defd9ap-5, 0x1.2b4442c6a6c2fp-5)
	return mul(x, mul(square, positive)-mul(fourth, negative))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	var angle float64 // from the nearer half of the x axis
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case y == 0:
		angle = 0
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		angle = halfPi / 2
	case x == 0 || math.IsInf(y, 0):
		return math.Copysign(halfPi, y)
	default:
		angle = Atan(math.Abs(y / x))
	}
	if math.Signbit(x) {
		angle = math.Pi - (angle - 2*halfPiTail)
	}
	return math.Copysign(angle, y)
}
