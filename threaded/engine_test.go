package threaded

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fastjvm/fastjvm/internal/ir"
)

func TestLongQuotientMatchesDivision(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		d := max(2, random.Int64()>>random.IntN(63))
		if random.IntN(4) == 0 {
			d = max(2, 1<<random.IntN(63)+random.Int64N(3)-1)
		}
		reciprocal, shift := ir.LongReciprocal(d)
		last := math.MaxInt64 / d * d
		dividends := []int64{0, -1, d - 1, d, -d, last, last - 1, -last, 1 - last, math.MaxInt64, math.MinInt64, int64(random.Uint64())}
		for _, x := range dividends {
			if got := longQuotient(x, uint64(reciprocal), uint32(shift)); got != x/d {
				t.Fatalf("%d / %d = %d, want %d", x, d, got, x/d)
			}
		}
	}
}

func TestQuotientMatchesDivision(t *testing.T) {
	for _, d := range []int32{2, 3, 7, 10, 64, 641, 1_000_000_007, 1 << 30, 1<<31 - 1} {
		for _, x := range []int32{0, 1, -1, d - 1, d, -d, 1 - d, 123456789, -987654321, 1<<31 - 1, -1 << 31} {
			if got := quotient(x, ^uint64(0)/uint64(d)+1); got != x/d {
				t.Errorf("%d / %d = %d, want %d", x, d, got, x/d)
			}
		}
	}
}
