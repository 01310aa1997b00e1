package elementary

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/fdlibm"
)

func precise(x float64) *big.Float { return big.NewFloat(x).SetPrec(300) }

// preciseTurn returns exp(x + iy), by a series for a small fraction of it and repeated squaring.
func preciseTurn(x, y *big.Float) (re, im *big.Float) {
	const halvings = 48
	times := func(a, b, c, d *big.Float) (*big.Float, *big.Float) {
		return precise(0).Sub(precise(0).Mul(a, c), precise(0).Mul(b, d)), precise(0).Add(precise(0).Mul(a, d), precise(0).Mul(b, c))
	}
	re, im = precise(1), precise(0)
	for n := 12.0; n > 0; n-- {
		divisor := precise(n * (1 << halvings))
		re, im = times(re, im, precise(0).Quo(x, divisor), precise(0).Quo(y, divisor))
		re.Add(re, precise(1))
	}
	for range halvings {
		re, im = times(re, im, re, im)
	}
	return re, im
}

func preciseExp(x *big.Float) *big.Float {
	re, _ := preciseTurn(x, precise(0))
	return re
}

// preciseLog takes two of Newton's steps.
func preciseLog(x float64) *big.Float {
	y := precise(math.Log(x))
	for range 2 {
		y.Add(y, precise(0).Sub(precise(0).Quo(precise(x), preciseExp(y)), precise(1)))
	}
	return y
}

func TestResultsAreNearlyCorrectlyRounded(t *testing.T) {
	random, ln10 := rand.New(rand.NewPCG(1, 2)), preciseLog(10)
	check := func(name string, x, got float64, want *big.Float) {
		ulp := math.Nextafter(math.Abs(got), math.Inf(1)) - math.Abs(got)
		difference, _ := precise(0).Quo(precise(0).Sub(precise(got), want), precise(ulp)).Float64()
		if math.Abs(difference) > 0.51 {
			t.Errorf("%s(%v) = %v, which is off by %.3f ulps", name, x, got, difference)
		}
	}
	for iteration := range 600 {
		x := math.Ldexp(random.Float64()*2-1, random.IntN(40)-30)
		check("exp", x, Exp(x), preciseExp(precise(x)))
		twice := preciseExp(precise(x / 8))
		check("tanh", x/16, Tanh(x/16), precise(0).Quo(precise(0).Sub(twice, precise(1)), precise(0).Add(twice, precise(1))))

		angle := math.Ldexp(random.Float64()*2-1, random.IntN(50)-20)
		if iteration%3 == 0 {
			angle = float64(1+random.IntN(1e6)) * (math.Pi / 2)
		}
		cos, sin := preciseTurn(precise(0), precise(angle))
		check("sin", angle, Sin(angle), sin)
		check("cos", angle, Cos(angle), cos)
		check("tan", angle, Tan(angle), precise(0).Quo(sin, cos))

		positive := []float64{math.Exp(x), math.Ldexp(1+random.Float64(), random.IntN(2000)-1000)}[iteration%2]
		log := preciseLog(positive)
		check("log", positive, Log(positive), log)
		check("log10", positive, Log10(positive), precise(0).Quo(log, ln10))
		check("cbrt", positive, Cbrt(positive), preciseExp(precise(0).Quo(log, precise(3))))
		y := (random.Float64()*1400 - 700) / math.Log(positive)
		check("pow", positive, Pow(positive, y), preciseExp(precise(0).Mul(log, precise(y))))
	}
}

func TestSpecialCasesAreThoseOfStrictMath(t *testing.T) {
	same := func(a, b float64) bool {
		return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
	}
	var values []float64
	for _, x := range []float64{0, 1, 4, 0x1p-1074, 0x1p60, math.MaxFloat64, math.Inf(1), math.NaN()} {
		values = append(values, x, -x)
	}
	for _, x := range values {
		got := []float64{Exp(x), Log(x), Log10(x), Sin(x), Cos(x), Tan(x), Tanh(x)}
		strict := []float64{fdlibm.Exp(x), fdlibm.Log(x), fdlibm.Log10(x), fdlibm.Sin(x), fdlibm.Cos(x), fdlibm.Tan(x), fdlibm.Tanh(x)}
		for i, want := range strict {
			if isSpecial := want == math.Trunc(want) || math.IsNaN(want); isSpecial && !same(got[i], want) {
				t.Errorf("function %d of %v is %v, want %v", i, x, got[i], want)
			}
		}
		if cube := x * x * x; (cube == x || x == 4 || x == -0x1p60) && !same(Cbrt(cube), x) || math.IsNaN(x) != math.IsNaN(Cbrt(x)) {
			t.Errorf("Cbrt(%v) = %v", cube, Cbrt(cube))
		}
		for _, y := range append(values, 2, 3, -3, 0.5) {
			if got, want := Pow(x, y), fdlibm.Pow(x, y); !same(got, want) {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}

// Math's specification asks for these.
func TestExactResults(t *testing.T) {
	for n := range 23 {
		if got := Log10(math.Pow10(n)); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
	}
	for base := -300.0; base <= 300; base++ {
		for _, scale := range []float64{0x1p-358, 1, 0x1p330} {
			if root := base * scale; Cbrt(root*root*root) != root {
				t.Errorf("Cbrt(%v) = %v", root*root*root, Cbrt(root*root*root))
			}
		}
		for n, want := 1.0, base; math.Abs(want) < 1<<53 && n < 60; n, want = n+1, want*base {
			if got := Pow(base, n); got != want {
				t.Errorf("Pow(%v, %v) = %v, want %v", base, n, got, want)
			}
		}
	}
}

// So does it for this. The risk is where one entry of a table takes over from another.
func TestFunctionsAreSemiMonotonic(t *testing.T) {
	rises := func(name string, f func(float64) float64, around float64) {
		x := around - 100*(math.Nextafter(around, math.Inf(1))-around)
		for range 200 {
			next := math.Nextafter(x, math.Inf(1))
			if f(next) < f(x) {
				t.Errorf("%s falls after %v", name, x)
			}
			x = next
		}
	}
	for i := range formula.LogSteps {
		rises("log", Log, formula.LogPoint(float64(i)+0.5))
		rises("log", Log, formula.LogPoint(float64(i)+0.5)*0x1p900)
		rises("log10", Log10, formula.LogPoint(float64(i)+0.5))
	}
	for i := range 2 * formula.ExpSteps {
		between := (float64(i-formula.ExpSteps) + 0.5) / formula.ExpSteps
		rises("exp", Exp, between*math.Ln2)
		rises("tanh", Tanh, between*math.Ln2/2)
		// A small exponent makes the steps between results far finer than their last place.
		rises("pow", func(x float64) float64 { return Pow(x, 1.0/1000) }, math.Exp2(1000*between))
		rises("pow", func(y float64) float64 { return Pow(3, y) }, between/math.Log2(3))
	}
	for i := range formula.SineSteps / 4 {
		between := float64(i) + 0.5
		rises("sin", Sin, between*2*math.Pi/formula.SineSteps)
		rises("cos", Cos, -between*2*math.Pi/formula.SineSteps)
		rises("tan", Tan, between*2*math.Pi/formula.SineSteps)
	}
}
