package slab

import (
	"slices"
	"testing"
)

func TestValuesAreDistinctAndZeroAfterReset(t *testing.T) {
	var s Values[int]
	for range 2 {
		for i := range 3 * valuesPerChunk / 2 {
			value := s.New()
			if *value != 0 || s.Count() != i+1 {
				t.Fatalf("value %d is %d, and the count %d", i, *value, s.Count())
			}
			*value = i + 1
		}
		seen := 0
		for value := range s.All {
			seen++
			if *value != seen {
				t.Fatalf("All yields %d as value %d", *value, seen)
			}
		}
		if seen != s.Count() {
			t.Errorf("All yields %d of %d values", seen, s.Count())
		}
		s.Reset()
	}
}

func TestListsDoNotOverlap(t *testing.T) {
	var s Lists[int]
	for range 2 {
		var got, want [3][]int
		for i := range 9000 {
			if fresh := s.Make(2); fresh[0] != 0 || fresh[1] != 0 {
				t.Fatalf("a new list holds %v", fresh)
			}
			n := i % len(got)
			got[n], want[n] = s.Append(got[n], i), append(want[n], i)
			if i%1000 == 0 {
				got[n] = s.Clone(got[n])
			}
		}
		if !slices.EqualFunc(got[:], want[:], slices.Equal) {
			t.Error("the lists differ from those of append")
		}
		s.Reset()
	}
}

func TestMemoryIsReused(t *testing.T) {
	var s Lists[int]
	fill := func() {
		for range 10_000 {
			s.Make(3)
		}
		s.Reset()
	}
	if allocations := testing.AllocsPerRun(2, fill); allocations != 0 {
		t.Errorf("filling a slab again allocates %v times", allocations)
	}
}
