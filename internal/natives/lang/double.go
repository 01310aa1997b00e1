package lang

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func doubleNatives() rt.Natives {
	return rt.Natives{
		"doubleToRawLongBits(D)J": rt.Func1(func(_ *rt.Thread, x float64) (int64, error) { return int64(math.Float64bits(x)), nil }),
		"longBitsToDouble(J)D": rt.Func1(func(_ *rt.Thread, bits int64) (float64, error) {
			return math.Float64frombits(uint64(bits)), nil
		}),
	}
}
