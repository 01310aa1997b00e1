package gc

import "github.com/fastjvm/fastjvm/heap"

const (
	// bufferSize is zeroed at a refill, and stays in the first-level cache until it is used.
	bufferSize = 16 << 10
	// firstBufferSize keeps thousands of nearly idle threads from using up eden.
	firstBufferSize = 1 << 10
	// maxBufferWaste is the most that is abandoned at the end of a buffer.
	maxBufferWaste = 256
	// maxYoungObject is the largest object worth copying, however large eden is.
	maxYoungObject = 8 << 20

	// A huge page saves 511 faults but takes 2 MiB at once, so a program first
	// has to fill hugePagesAfter bytes of a heap of at least minHugeHeap.
	hugePagesAfter = 1 << 20
	minHugeHeap    = 32 << 20
)

// A block is memory that has been taken but not yet zeroed. The zero block means no room.
type block struct {
	at    heap.Address
	stale heap.Address // the end of the part that may not be zero
}

// Allocate returns size zeroed bytes when buffer has no room for them, usually by refilling it.
// It returns Null if a collection is needed. Running threads may call it at the same time.
func (c *Collector) Allocate(buffer *heap.Buffer, size uint64) heap.Ref {
	c.mu.Lock()
	var b block
	switch {
	case c.stress == nil:
		b = c.takeWithBuffer(buffer, size)
	case !c.stress.due():
		b = c.take(size)
	}
	c.considerHugePages()
	c.considerPrefault()
	c.mu.Unlock()
	return c.zero(b)
}

func (c *Collector) zero(b block) heap.Ref {
	clear(c.heap.Bytes(b.at, b.stale))
	return b.at.Ref()
}

// takeWithBuffer takes size bytes, and a new buffer behind them if the present one is spent.
func (c *Collector) takeWithBuffer(buffer *heap.Buffer, size uint64) block {
	if c.isLarge(size) {
		return c.take(size)
	}
	spare := min(bufferSize, c.nursery.eden/16&^(heap.Alignment-1))
	switch {
	case buffer.End == 0:
		spare = min(spare, firstBufferSize)
	case buffer.End == c.eden.Top:
		// No other thread has allocated since, so the tail can go back.
		c.eden.Top, buffer.End = buffer.Top, buffer.Top
	case buffer.End-buffer.Top > maxBufferWaste:
		return c.take(size)
	}
	if size > c.eden.Free() {
		return block{}
	}
	at := c.eden.Take(min(size+spare, c.eden.Free()))
	*buffer = heap.Buffer{Top: at + heap.Address(size), End: c.eden.Top}
	return block{at, c.eden.Top}
}

// take takes exactly size bytes, from the old space if they are large and it has room.
func (c *Collector) take(size uint64) block {
	if c.isLarge(size) && c.oldHasRoom(size) {
		return c.takeOld(size)
	}
	if size > c.eden.Free() {
		return block{}
	}
	at := c.eden.Take(size)
	return block{at, c.eden.Top}
}

func (c *Collector) isLarge(size uint64) bool { return size > min(c.nursery.eden/4, maxYoungObject) }

func (c *Collector) oldHasRoom(size uint64) bool {
	return c.old.Used()+size <= c.policy.oldCapacity()
}

// takeOld leaves pages that were never used untouched, so a huge array costs only what is written.
func (c *Collector) takeOld(size uint64) block {
	at, end := c.old.Top, c.old.Top+heap.Address(size)
	b := block{at, end}
	if end <= c.untouchedEnd {
		b.stale = min(end, c.untouchedStart)
	}
	c.setOldTop(end)
	c.starts.record(at, end)
	return b
}

func (c *Collector) considerHugePages() {
	if !c.hugePages && c.policy.max >= minHugeHeap && c.used() > hugePagesAfter {
		c.hugePages = true
		c.heap.UseHugePages(true)
	}
}
