package fdlibm

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

type function func(x, y float64) float64

func functions() map[string]function {
	all := map[string]function{"Atan2": Atan2, "IEEERemainder": IEEERemainder, "Pow": Pow}
	for name, unary := range map[string]func(float64) float64{
		"Sin": Sin, "Cos": Cos, "Tan": Tan, "Asin": Asin, "Acos": Acos, "Atan": Atan,
		"Log": Log, "Log10": Log10, "Log1p": Log1p, "Exp": Exp, "Expm1": Expm1,
		"Sinh": Sinh, "Cosh": Cosh, "Tanh": Tanh,
	} {
		all[name] = func(x, _ float64) float64 { return unary(x) }
	}
	return all
}

// arguments generates the same numbers as testdata/Hashes.java.
type arguments struct {
	state     uint64
	landmarks []float64
}

func newArguments() *arguments {
	// Special values, the points where an algorithm changes course, and the float64
	// that is closest to a multiple of π/2.
	return &arguments{landmarks: []float64{
		0, math.Inf(1), javaNaN(), 0x1p-1074, 0x1p-1022, math.MaxFloat64,
		0.5, 1, 2, 3, 10, 22, 1024, 1074, 1075, 0.4375, 0.6875, 1.1875, 2.4375,
		0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0x1p31, 0x1p53, 0x1p66,
		0x1.921fbp-1, 0x1.921fbp20, 0x1.33333p-2, 0x1.9p-1, 0x1.59428p-1, 0x1.f3333p-1,
		0x1.62e43p-2, 0x1.0a2b2p0, 0x1.3687ap5, 0x1.62e42fefa39efp9, 0x1.74910d52d3051p9, 0x1.633ce8fb9f87dp9,
		0x1.6147ap0, 0x1.6b851p0, 0x1.6a09dp0, 0x1.6a09dp1, 0x1.2bec4p-2, 0x1.a827ap-2, 0x1.3988fp0, 0x1.bb67ap0,
		0x1.6ac5b262ca1ffp849,
	}}
}

func javaNaN() float64 { return math.Float64frombits(0x7FF8 << 48) }

func (a *arguments) bits() uint64 {
	a.state = a.state*6364136223846793005 + 1442695040888963407
	return a.state ^ a.state>>32
}

func (a *arguments) below(limit int) int { return int(a.bits()>>33) % limit }

// nudge moves x by up to 2^maxBits units in the last place, mostly by far fewer.
func (a *arguments) nudge(x float64, maxBits int) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(int64(a.bits())>>(63-a.below(maxBits))))
}

func (a *arguments) next() (x float64) {
	switch a.below(8) {
	case 0:
		x = math.Float64frombits(a.bits())
	case 1:
		x = math.Ldexp(float64(a.bits()>>11), a.below(140)-123)
	case 2, 3:
		x = math.Ldexp(float64(a.bits()>>11), a.below(13)-55)
	case 4:
		x = a.landmarks[a.below(len(a.landmarks))]
	case 5:
		x = a.nudge(a.landmarks[a.below(len(a.landmarks))], 36)
	case 6:
		x = a.nudge(float64(1+a.below(1<<a.below(30)))*(math.Pi/2), 40)
	default:
		x = a.nudge(1, 52)
	}
	if a.below(2) != 0 {
		return -x
	}
	return x
}

func hashResults(f function, count int) (hash uint64) {
	args := newArguments()
	for range count {
		result := f(args.next(), args.next())
		if math.IsNaN(result) {
			result = javaNaN()
		}
		hash = (hash ^ math.Float64bits(result)) * 0x9E3779B97F4A7C15
		hash ^= hash >> 32
	}
	return hash
}

func TestResultsMatchStrictMath(t *testing.T) {
	golden, err := os.ReadFile("testdata/hashes.txt")
	if err != nil {
		t.Fatal(err)
	}
	untested := functions()
	for line := range strings.Lines(string(golden)) {
		var name string
		var count int
		var want uint64
		if _, err := fmt.Sscanf(line, "%s %d %x", &name, &count, &want); err != nil {
			t.Fatal(err)
		}
		if got := hashResults(untested[name], count); got != want {
			t.Errorf("%s: the results hash to %016x, and StrictMath's to %016x", name, got, want)
		}
		delete(untested, name)
	}
	for name := range untested {
		t.Errorf("%s has no expected hash", name)
	}
}

func TestNothingAllocates(t *testing.T) {
	for name, f := range functions() {
		if allocations := testing.AllocsPerRun(1, func() { f(0.7, 0.3); f(1e300, 0.3) }); allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}
