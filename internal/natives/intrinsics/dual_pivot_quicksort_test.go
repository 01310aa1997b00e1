package intrinsics

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRadixSortAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spreads := map[string]func(i int) int64{
		"even":       func(int) int64 { return int64(random.Uint64()) },
		"skewed":     func(int) int64 { return int64(random.Uint64()) >> random.IntN(64) },
		"few values": func(int) int64 { return random.Int64N(3) << 62 },
		"clusters":   func(int) int64 { return random.Int64N(3)<<40 + random.Int64N(3)<<20 + random.Int64N(50) },
		"falling":    func(i int) int64 { return -int64(i) },
	}
	var s radixSorter
	for name, spread := range spreads {
		for length := 0; length < 20_000; length += 1 + length/20*length/40 {
			keys := s.newKeys(length)
			for i := range keys {
				keys[i] = spread(i)
			}
			want := slices.Sorted(slices.Values(keys))
			s.sort(keys)
			if !slices.Equal(keys, want) {
				t.Errorf("%d keys are not sorted: %s", length, name)
			}
		}
	}
}
