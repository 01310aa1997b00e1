package gc

import "github.com/fastjvm/fastjvm/heap"

const (
	// poisonWord is no class, and as a reference it lies beyond any but the largest heaps.
	poisonWord heap.Ref = 0xDEADBEEF

	// Work that grows with the heap has a budget, so that a large heap is
	// checked and compacted less often and a run stays linear in its allocations.
	verifyBudget  = 128 << 10 // bytes of old objects for each check
	compactBudget = 32 << 10  // bytes of objects for each collection
	minYoungRun   = 15        // young collections between full ones
)

// stress is the state of Config.Stress.
type stress struct {
	interval, allocations int
	youngRun              uint64 // collections since the last full one
	verifyCredit          uint64
	turn                  int // counts the collections of the old space
	cycleIsDue            bool
}

// due counts an allocation, and reports whether it must wait for a collection.
func (s *stress) due() bool {
	s.allocations++
	return s.allocations%s.interval == 0
}

// wantsFull counts a collection, and reports whether it should be a full one.
func (s *stress) wantsFull(used uint64) bool {
	s.youngRun++
	if s.youngRun <= max(minYoungRun, used/compactBudget) {
		return false
	}
	// Two cycles in a row, since only the second evacuates.
	const turns = 3
	s.turn++
	if s.turn%turns == 0 {
		return true
	}
	s.youngRun, s.cycleIsDue = 0, true
	return false
}

// wantsCycle reports once that a cycle is due.
func (s *stress) wantsCycle() (isDue bool) {
	isDue, s.cycleIsDue = s.cycleIsDue, false
	return isDue
}

func (s *stress) afterCompaction(m heap.Memory, occupied []heap.Space, top heap.Address) {
	for _, space := range occupied {
		poison(m, max(space.Start, top), max(space.Top, top))
	}
	s.youngRun = 0
}

func poison(m heap.Memory, from, to heap.Address) {
	if from == to {
		return
	}
	*m.Slot(from) = poisonWord
	for memory, done := m.Bytes(from, to), heap.RefSize; done < len(memory); done *= 2 {
		copy(memory[done:], memory[:done])
	}
}

// affordsCheck counts a check, and reports whether it may cover the whole old space.
func (s *stress) affordsCheck(oldUsed uint64) bool {
	s.verifyCredit += verifyBudget
	if s.verifyCredit < oldUsed {
		return false
	}
	s.verifyCredit = 0
	return true
}
