package intrinsics

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// maxSorted bounds the time without a safepoint. The bytecode partitions a longer range, and comes back with the parts.
const maxSorted = 1 << 18

// The library has dealt with NaN and -0.0 before it calls these, so there is only one sorted order.
func quicksortIntrinsics() rt.Natives {
	const sort = "sort(Ljava/util/DualPivotQuicksort$Sorter;"
	sorters := &sync.Pool{New: func() any { return new(radixSorter) }}
	return rt.Natives{
		sort + "[IIII)V": sortRange[int32](sorters, false),
		sort + "[JIII)V": sortRange[int64](sorters, false),
		sort + "[FIII)V": sortRange[int32](sorters, true),
		sort + "[DIII)V": sortRange[int64](sorters, true),
	}
}

// sortRange sorts the bits of the elements, as integers of their size.
func sortRange[T int32 | int64](sorters *sync.Pool, areFloats bool) rt.Native {
	// Flipping these bits of a negative float gives an integer in the same order, and back.
	var magnitude T
	if areFloats {
		magnitude = T(uint64(1)<<(8*unsafe.Sizeof(magnitude)-1) - 1)
	}
	return rt.Proc5(func(_ *rt.Thread, _, array rt.Handle, _, from, to int32) error {
		part, ok := between[T](array, from, to)
		if !ok || len(part) > maxSorted {
			return rt.ErrDeclined
		}
		s := sorters.Get().(*radixSorter)
		defer sorters.Put(s)
		// The keys are a copy, so another thread's writes cannot upset the counts.
		keys := s.newKeys(len(part))
		for i, x := range part {
			keys[i] = int64(x ^ T(int64(x)>>63)&magnitude)
		}
		s.sort(keys)
		for i, key := range keys {
			part[i] = T(key) ^ T(key>>63)&magnitude
		}
		return nil
	})
}

// A radixSorter deals keys into buckets by their leading bits, until the buckets are small enough for an insertion sort.
// Unlike a quicksort, it has few branches that depend on the keys.
type radixSorter struct {
	keys, dealt []int64
	// ends is a stack, with the end of each bucket of the dealings that are under way.
	ends []int32
}

const maxInserted, maxRadixBits = 20, 11

func (s *radixSorter) newKeys(count int) []int64 {
	s.keys, s.dealt = slices.Grow(s.keys[:0], count), slices.Grow(s.dealt[:0], count)
	return s.keys[:count]
}

func (s *radixSorter) sort(keys []int64) {
	if len(keys) > maxInserted && !slices.IsSorted(keys) {
		s.deal(keys)
	}
	for i, key := range keys {
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i] = keys[i-1]
		}
		keys[i] = key
	}
}

// deal leaves each key within maxInserted of its place. The buckets divide the range of the keys evenly.
func (s *radixSorter) deal(keys []int64) {
	least, greatest := keys[0], keys[0]
	for _, key := range keys {
		least, greatest = min(least, key), max(greatest, key)
	}
	span := uint64(greatest - least)
	if span == 0 {
		return
	}
	shift := max(bits.Len64(span)-min(bits.Len(uint(len(keys)))+1, maxRadixBits), 0) & 63
	outer, buckets := len(s.ends), int(span>>shift)+1
	s.ends = append(s.ends, make([]int32, buckets)...)
	ends, dealt := s.ends[outer:], s.dealt[:len(keys)]
	for _, key := range keys {
		ends[uint64(key-least)>>shift]++
	}
	var start, largest int32
	for i, count := range ends {
		ends[i], start, largest = start, start+count, max(largest, count)
	}
	for _, key := range keys {
		end := &ends[uint64(key-least)>>shift]
		dealt[*end] = key
		*end++
	}
	copy(keys, dealt)
	if largest > maxInserted && shift > 0 {
		start = 0
		for _, end := range ends {
			if end-start > maxInserted {
				s.deal(keys[start:end])
			}
			start = end
		}
	}
	s.ends = s.ends[:outer]
}
