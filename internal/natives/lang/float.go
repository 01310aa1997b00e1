package lang

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func floatNatives() rt.Natives {
	return rt.Natives{
		"floatToRawIntBits(F)I": rt.Func1(func(_ *rt.Thread, x float32) (int32, error) { return int32(math.Float32bits(x)), nil }),
		"intBitsToFloat(I)F": rt.Func1(func(_ *rt.Thread, bits int32) (float32, error) {
			return math.Float32frombits(uint32(bits)), nil
		}),
	}
}
