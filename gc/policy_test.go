package gc

import (
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	"pgregory.net/rapid"
)

// A simulation drives a policy with byte counts alone. All that survives eden is promoted.
type simulation struct {
	policy
	t             fataler
	oldUsed, kept uint64 // kept is the part of oldUsed that never dies
	young, full   int
}

// A workload allocates total bytes. The newest window bytes are live, and so is one byte in leak for ever.
type workload struct{ total, window, leak uint64 }

// run reports false if the heap was exhausted.
func (s *simulation) run(w workload) bool {
	for allocated := uint64(0); allocated < w.total; {
		eden := s.nursery.eden
		allocated += eden + heap.Alignment
		var leaked uint64
		if w.leak > 0 {
			leaked = eden / w.leak
		}
		s.kept += leaked
		survivors := leaked + min(w.window, eden-leaked)
		if s.allowsYoung(oldSpace{used: s.oldUsed, extent: s.oldUsed}, eden) {
			result := youngResult{promoted: min(survivors, s.max-s.nursery.size()-s.oldUsed)}
			result.overflowed, result.stranded = result.promoted, survivors-result.promoted
			s.oldUsed += result.promoted
			s.afterYoung(result, oldSpace{used: s.oldUsed, extent: s.oldUsed})
			s.young++
			if !result.failed() {
				s.checkSizes()
				continue
			}
		}
		before := s.oldUsed + eden
		s.oldUsed = min(s.kept+w.window, before, s.max)
		s.full++
		fits := s.afterFull(fullResult{live: s.oldUsed, reclaimed: before - s.oldUsed, edenUsed: eden, request: heap.Alignment})
		s.checkSizes()
		if !fits {
			return false
		}
	}
	return true
}

func (s *simulation) checkSizes() {
	young := s.nursery.size()
	if young%cardSize != 0 || s.oldUsed+young > s.max || s.oldCapacity()+young > s.max || s.live > s.oldCapacity() {
		s.t.Fatalf("impossible sizes: %+v with %d old bytes", s.policy, s.oldUsed)
	}
}

const baseNursery = 5 << 20 // for defaultCache

func simulate(t fataler, config Config) *simulation {
	config.Cache, config.StopsTheWorld = defaultCache, true
	l, err := resolveLimits(config, nil, rlimit.Unlimited())
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &simulation{policy: newPolicy(l), t: t}
}

func TestTheNurseryFollowsSurvival(t *testing.T) {
	s := simulate(t, Config{InitialSize: 64 << 20, MaxSize: 4 << 30})
	s.run(workload{total: 1 << 30, window: 1 << 10})
	expect(t, "nursery for short-lived objects", s.nursery.size(), baseNursery)
	expect(t, "full collections", s.full, 0)
	s.run(workload{total: 4 << 30, window: 1 << 20})
	expect(t, "eden for a window of 1 MiB", s.nursery.eden, 32<<20)
	s.run(workload{total: 16 << 30, window: 64 << 20})
	expect(t, "nursery for a window of 64 MiB", s.nursery.size(), defaultMaxNursery)
	s.run(workload{total: 16 << 30, window: 1 << 10})
	expect(t, "nursery once survival has ceased", s.nursery.size(), baseNursery)
}

func TestAShortProgramKeepsTheFirstNursery(t *testing.T) {
	s := simulate(t, Config{MaxSize: 4 << 30})
	s.run(workload{total: 48 << 20, window: 1 << 20})
	expect(t, "nursery at first", s.nursery.size(), baseNursery)
	s.run(workload{total: 128 << 20, window: 1 << 20})
	expect(t, "eden soon afterwards", s.nursery.eden, 32<<20)
}

func TestAFixedNurseryStaysFixed(t *testing.T) {
	s := simulate(t, Config{InitialSize: 8 << 20, MaxSize: 256 << 20, NurserySize: 10 << 20})
	s.run(workload{total: 1 << 30, window: 4 << 20, leak: 16})
	expect(t, "nursery", s.nursery, nursery{eden: 8 << 20, survivor: 1 << 20})
}

func TestTheNurseryAdaptsWithinItsRange(t *testing.T) {
	s := simulate(t, Config{MaxSize: 1 << 30, MinNursery: 12 << 20, MaxNursery: 60 << 20, SurvivorRatio: 4})
	expect(t, "first nursery", s.nursery, nursery{eden: 8 << 20, survivor: 2 << 20})
	s.run(workload{total: 1 << 30, window: 16 << 20})
	expect(t, "busy nursery", s.nursery, nursery{eden: 40 << 20, survivor: 10 << 20})
	s.run(workload{total: 4 << 30})
	expect(t, "quiet nursery", s.nursery.size(), 12<<20)
}

func TestTheHeapShrinksAfterASpike(t *testing.T) {
	s := simulate(t, Config{MaxSize: 4 << 30})
	s.run(workload{total: 1 << 30, leak: 1})
	peak := s.oldCapacity()
	s.kept = 0
	s.run(workload{total: 20 << 30, window: 1 << 10})
	if size := s.oldCapacity() + s.nursery.size(); peak < 512<<20 || size > defaultInitial {
		t.Errorf("a heap of %d bytes after a peak of %d", size, peak)
	}
}

func TestASteadyOldSpaceIsRarelyCollected(t *testing.T) {
	s := simulate(t, Config{MaxSize: 4 << 30})
	s.run(workload{total: 1 << 30, leak: 1})
	s.full = 0
	s.run(workload{total: 1 << 40})
	if s.full > 8 {
		t.Errorf("%d full collections while nothing survived", s.full)
	}
}

func TestALeakEndsAfterFewFullCollections(t *testing.T) {
	for leak, most := range map[uint64]int{1: 10, 4: 60} {
		s := simulate(t, Config{InitialSize: 64 << 20, MaxSize: 6 << 30})
		if s.run(workload{total: 1 << 40, leak: leak}) || s.kept < s.max*99/100 || s.full > most {
			t.Errorf("leaking 1 in %d ended at %d bytes after %d full collections", leak, s.kept, s.full)
		}
	}
}

func TestATightHeapStillCollectsYoung(t *testing.T) {
	s := simulate(t, Config{InitialSize: 100 << 20, MaxSize: 100 << 20})
	s.run(workload{total: 60 << 20, leak: 1})
	s.young, s.full = 0, 0
	if !s.run(workload{total: 1 << 30, window: 1 << 10}) || s.full > 2 || s.young == 0 {
		t.Errorf("%d young and %d full collections", s.young, s.full)
	}
}

func TestSizesAlwaysFitTheHeap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.Uint64Range(minHeap, 40<<30).Draw(t, "max")
		upTo := func(name string) uint64 { return rapid.Uint64Range(0, size).Draw(t, name) }
		ratio := func(name string) uint64 { return rapid.Uint64().Draw(t, name) }
		s := simulate(t, Config{MaxSize: size, InitialSize: upTo("initial"), NurserySize: upTo("nursery"),
			MinNursery: upTo("least"), MaxNursery: upTo("most"), NewRatio: ratio("new"), SurvivorRatio: ratio("survivor")})
		s.run(workload{min(4*size, 1000*s.nursery.eden), upTo("window"), rapid.Uint64Range(0, 50).Draw(t, "leak")})
	})
}

func TestTenuringKeepsHalfASurvivorSpaceFree(t *testing.T) {
	ages := [heap.MaxAge + 1]uint64{1: 20, 2: 20, 3: 20}
	for survivor, want := range map[uint64]uint32{30: 1, 100: 3, 120: heap.MaxAge} {
		expect(t, "threshold", tenuringThreshold(&ages, survivor), want)
	}
}
