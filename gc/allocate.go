package gc

import "github.com/fastjvm/fastjvm/heap"

const (
	// A thread's first claim is small, so that thousands of nearly idle threads do not use up eden. Later ones
	// grow with what it has used, so that the memory just ahead of a busy thread is seldom another's.
	firstClaim, maxClaim, claimGrowth = 1 << 10, 256 << 10, 4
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
	at heap.Address
	// from and to bound the part that may not be zero.
	from, to heap.Address
}

// Allocate returns size zeroed bytes when buffer has no room for them, usually by refilling it.
// It returns Null if a collection is needed. Running threads may call it at the same time.
func (c *Collector) Allocate(buffer *heap.Buffer, size uint64) heap.Ref {
	if buffer.Top+heap.Address(size) <= buffer.Claimed {
		return c.zero(c.extend(buffer, size))
	}
	c.mu.Lock()
	var b block
	switch {
	case c.stress != nil:
		if !c.stress.due() {
			b = c.take(size)
		}
	case !c.cycle.awaitsPause.Load():
		b = c.takeWithBuffer(buffer, size)
	}
	if y := &c.cycle; y.phase == marking && !y.awaitsPause.Load() {
		y.due.Store(c.policy.workDue(y.done.Load(), c.eden.Used()))
	}
	c.considerHugePages()
	c.considerPrefault()
	c.mu.Unlock()
	return c.zero(b)
}

// AllocateOld is Allocate for a thread that cannot wait for a collection. It takes any room that the old space has.
func (c *Collector) AllocateOld(size uint64) heap.Ref {
	c.mu.Lock()
	var b block
	if c.hasRunOf(size) {
		b = c.takeOld(size)
	}
	c.mu.Unlock()
	return c.zero(b)
}

func (c *Collector) zero(b block) heap.Ref {
	// Go clears 2 KiB or more with a string instruction, which is the slower way for memory that is in the cache.
	const piece = 2<<10 - 64
	stale := c.heap.Bytes(b.from, b.to)
	for ; len(stale) > piece && len(stale) < 2*heap.ZeroedAhead; stale = stale[piece:] {
		clear(stale[:piece])
	}
	clear(stale)
	return b.at.Ref()
}

// extend takes size bytes from a buffer's claim, and moves its end beyond them.
func (c *Collector) extend(buffer *heap.Buffer, size uint64) block {
	at, from := buffer.Top, buffer.End
	buffer.Top += heap.Address(size)
	buffer.End = min(buffer.Top+heap.ZeroedAhead, buffer.Claimed)
	markGap(c.memory, buffer.End, buffer.Claimed)
	return block{at, from, buffer.End}
}

// takeWithBuffer takes size bytes, and a new buffer behind them if the present one is spent.
func (c *Collector) takeWithBuffer(buffer *heap.Buffer, size uint64) block {
	if c.isLarge(size) {
		return c.take(size)
	}
	spare := min(max(buffer.Total/claimGrowth, heap.ZeroedAhead), maxClaim, c.edenSize/16) &^ (heap.Alignment - 1)
	switch {
	case buffer.Claimed == 0:
		spare = min(spare, firstClaim)
	case buffer.Claimed == c.eden.Top:
		// No other thread has allocated since, so the tail can go back.
		c.eden.Top, buffer.End, buffer.Claimed = buffer.Top, buffer.Top, buffer.Top
	case buffer.Claimed-buffer.Top > maxBufferWaste:
		return c.take(size)
	}
	if size > c.eden.Free() {
		return block{}
	}
	at := c.eden.Take(min(size+spare, c.eden.Free()))
	*buffer = heap.Buffer{Top: at, End: at, Claimed: c.eden.Top, Total: buffer.Total + uint64(c.eden.Top-at)}
	return c.extend(buffer, size)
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
	return block{at, at, c.eden.Top}
}

func (c *Collector) isLarge(size uint64) bool { return size > min(c.edenSize/4, maxYoungObject) }

// oldHasRoom is false beyond the old space's capacity, unless a cycle is already under way.
func (c *Collector) oldHasRoom(size uint64) bool {
	return (c.oldUsed()+size <= c.policy.oldCapacity() || c.cycle.phase != idle) && c.hasRunOf(size)
}

// hasRunOf reports whether the old space has that many free bytes in a row.
func (c *Collector) hasRunOf(size uint64) bool { return size <= c.old.Free() || c.free.hasSpan(size) }

func (c *Collector) takeOld(size uint64) block {
	c.free.mu.Lock()
	reused := c.takeFromSpan(size, size)
	c.free.mu.Unlock()
	b := block{reused.Start, reused.Start, reused.End}
	if b.at == 0 {
		b = c.takeTop(size)
	} else {
		c.unused -= size
	}
	taken := heap.Space{Start: b.at, Top: b.at + heap.Address(size)}
	c.starts.record(taken.Start, taken.Top)
	c.checks.noteFilled(taken)
	c.policy.consumed += size
	if y := &c.cycle; y.phase == marking {
		y.allocated = append(y.allocated, taken)
	}
	return b
}

// takeTop leaves pages that were never used untouched, so a huge array costs only what is written.
func (c *Collector) takeTop(size uint64) block {
	at, end := c.old.Top, c.old.Top+heap.Address(size)
	b := block{at, at, end}
	if end <= c.untouchedEnd {
		b.to = min(end, c.untouchedStart)
	}
	c.setOldTop(end)
	return b
}

func (c *Collector) considerHugePages() {
	if !c.hugePages && c.policy.max >= minHugeHeap && c.used() > c.adopted+hugePagesAfter {
		c.hugePages = true
		c.heap.UseHugePages(true)
	}
}
