package gc

import "github.com/fastjvm/fastjvm/heap"

// ManualUnit divides every size that a Manual is given, since no two spaces may share a card.
const ManualUnit = 1 << heap.CardShift

// A Manual is a collector without its policy, for teaching: the caller chooses
// the sizes of the spaces, where an object goes and when to collect.
type Manual struct{ c *Collector }

// NewManual returns a heap of exactly size bytes, all of them old space. An object
// is promoted once it has survived the given number of young collections.
func NewManual(size uint64, tenuring uint32) (Manual, error) {
	c, err := New(Config{MaxSize: max(size, minHeap)})
	if err != nil {
		return Manual{}, err
	}
	c.end, c.policy.tenuring = heap.FirstAddress+heap.Address(size), tenuring
	c.placeNursery(nursery{})
	return Manual{c}, nil
}

// Close unmaps the heap.
func (m Manual) Close() error { return m.c.Close() }

// Heap returns the heap.
func (m Manual) Heap() *heap.Heap { return m.c.heap }

// Spaces returns the old space and eden. Two survivor spaces share the rest.
func (m Manual) Spaces() (old, eden heap.Space) { return m.c.old, m.c.eden }

// PlaceNursery resizes the nursery, which must be empty, within what the old space does not use.
func (m Manual) PlaceNursery(eden, survivor uint64) { m.c.placeNursery(nursery{eden, survivor}) }

// Allocate returns size zeroed bytes of Eden or Old, or Null if there is no room.
func (m Manual) Allocate(pool Pool, size uint64) heap.Ref {
	switch c := m.c; {
	case pool == Old && size <= c.old.Free():
		return c.zero(c.takeOld(size))
	case pool == Eden && size <= c.eden.Free():
		at := c.eden.Take(size)
		return c.zero(block{at: at, from: at, to: c.eden.Top})
	}
	return heap.Null
}

// CollectYoung reports false if promotion failed. CollectFully must then follow at once.
func (m Manual) CollectYoung(roots Roots) bool {
	result := m.c.scavenge(roots)
	if !result.failed() {
		m.c.turnNursery(m.c.nursery, false)
	}
	return !result.failed()
}

// CollectFully compacts the whole heap, and leaves no nursery.
func (m Manual) CollectFully(roots Roots) {
	occupied := m.c.occupied()
	m.c.mark(roots, false)
	m.c.setOldTop(m.c.compact(roots, occupied))
	m.c.placeNursery(nursery{})
}
