package intrinsics

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// maxSorted bounds the time without a safepoint. The bytecode partitions a longer range, and comes back with the parts.
const maxSorted = 1 << 18

// The library has dealt with NaN and -0.0 before it calls these, so there is only one sorted order.
func quicksortIntrinsics() rt.Natives {
	const sort = "sort(Ljava/util/DualPivotQuicksort$Sorter;"
	return rt.Natives{
		sort + "[IIII)V": rt.Proc5(sortRange[int32]),
		sort + "[JIII)V": rt.Proc5(sortRange[int64]),
		sort + "[FIII)V": rt.Proc5(sortRange[float32]),
		sort + "[DIII)V": rt.Proc5(sortRange[float64]),
	}
}

func sortRange[T int32 | int64 | float32 | float64](_ *rt.Thread, _, array rt.Handle, _, from, to int32) error {
	part, ok := between[T](array, from, to)
	if !ok || len(part) > maxSorted {
		return rt.ErrDeclined
	}
	slices.Sort(part)
	return nil
}
