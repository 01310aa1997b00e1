package gc

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

// An OldSpace is the objects of a heap just after a full collection, which another heap with the same classes can start with.
type OldSpace struct {
	Objects []byte
	// Starts is the collector's index of them.
	Starts []byte
}

// OldSpace returns the heap's own memory, not a copy. The world must have been stopped since the last full collection.
func (c *Collector) OldSpace() OldSpace {
	return OldSpace{c.memory.Bytes(c.old.Start, c.old.Top), c.startsBelow(c.old.Top)}
}

func (c *Collector) startsBelow(top heap.Address) []byte {
	starts := c.starts[cardOf(c.old.Start):cardsBelow(top)]
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(starts))), len(starts)*heap.RefSize)
}

// CanAdopt reports whether a new heap has room for an old space.
func (c *Collector) CanAdopt(old OldSpace) bool { return c.oldHasRoom(uint64(len(old.Objects))) }

// Adopt copies an old space into a new heap that has room for it.
func (c *Collector) Adopt(old OldSpace) {
	top := c.old.Start + heap.Address(len(old.Objects))
	c.memory.Populate(c.old.Start, top)
	copy(c.memory.Bytes(c.old.Start, top), old.Objects)
	copy(c.startsBelow(top), old.Starts)
	c.setOldTop(top)
	c.adopted = c.old.Used()
}
