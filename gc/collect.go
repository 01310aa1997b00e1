package gc

import (
	"time"

	"github.com/fastjvm/fastjvm/heap"
)

// CollectAndAllocate collects as hard as it must to return size zeroed bytes, clearing
// soft references last. Null means that the heap is exhausted. The world must be stopped.
func (c *Collector) CollectAndAllocate(roots Roots, size uint64) heap.Ref {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.youngSuffices(size) && c.collectYoung(roots) {
		if b := c.take(size); b.at != 0 {
			return c.zero(b)
		}
	}
	request := fullRequest{cause: AllocationFailure, size: size}
	fits := c.collectFull(roots, request)
	if !fits && c.references.keptSoft {
		request.clearSoft = true
		fits = c.collectFull(roots, request)
	}
	if !fits {
		return heap.Null
	}
	return c.zero(c.takeOld(size))
}

// CollectFully collects both generations. The world must be stopped.
func (c *Collector) CollectFully(roots Roots, cause Cause) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.collectFull(roots, fullRequest{cause: cause})
}

// IsYoung reports whether an object is in the nursery. One that is not never will be. The world must be stopped.
func (c *Collector) IsYoung(r heap.Ref) bool { return r >= c.old.End.Ref() }

// youngSuffices reports whether a young collection is the one to try for size bytes.
func (c *Collector) youngSuffices(size uint64) bool {
	if c.stress != nil && c.stress.wantsFull(c.used()) {
		return false
	}
	return (size <= c.nursery.eden || c.oldHasRoom(size)) && c.policy.allowsYoung(c.old.Used(), c.youngUsed())
}

// collectYoung reports false if promotion failed. A full collection must then follow at once.
func (c *Collector) collectYoung(roots Roots) bool {
	p := c.beginPause(roots, "Young", AllocationFailure, &c.young)
	result := c.scavenge(roots.Young())
	c.hasGaps = c.hasGaps || result.helpers > 0
	c.teamwork.learn(&result)
	c.policy.afterYoung(result, c.old.Used())
	c.logAges(&result.ages)
	if c.stranded = result.failed(); !c.stranded {
		c.policy.nursery = c.turnNursery(c.policy.nursery, c.stress != nil)
		c.trim(c.policy.oldCapacity())
	}
	c.endPause(roots, p)
	return !c.stranded
}

// A fullRequest says why a full collection runs.
type fullRequest struct {
	cause     Cause
	size      uint64 // of the allocation that waits, if any
	clearSoft bool
}

// collectFull reports whether the old space now has room for the request.
func (c *Collector) collectFull(roots Roots, request fullRequest) bool {
	p := c.beginPause(roots, "Full", request.cause, &c.full)
	occupied := c.occupied()
	c.log.enter(markingPhase)
	c.mark(roots, request.clearSoft)
	c.setOldTop(c.compact(roots, occupied))
	c.log.enter(noPhase)
	c.hasGaps = false
	c.checks.forget()
	if c.stress != nil {
		c.stress.afterCompaction(c.heap.Memory, occupied, c.old.Top)
	}
	fits := c.policy.afterFull(fullResult{
		live: c.old.Used(), reclaimed: p.before.Total.Used - c.old.Used(), edenUsed: p.before.Eden.Used,
		request: request.size, explicit: request.cause != AllocationFailure,
	})
	c.placeNursery(c.policy.nursery)
	c.trim(c.policy.oldCapacity())
	c.endPause(roots, p)
	return fits
}

// A pause is the record of one collection.
type pause struct {
	id            int64
	kind          string
	cause         Cause
	totals        *totals
	start, end    time.Duration // since Config.Start
	before, after Stats
}

func (c *Collector) beginPause(roots Roots, kind string, cause Cause, t *totals) pause {
	p := pause{id: c.Collections(), kind: kind, cause: cause, totals: t, start: time.Since(c.start), before: c.stats()}
	c.logPauseStart(&p)
	roots.VisitBuffers(func(b *heap.Buffer) { *b = heap.Buffer{} })
	c.verifyIfAsked(roots, "before")
	c.considerHugePages()
	return p
}

func (c *Collector) endPause(roots Roots, p pause) {
	c.verifyIfAsked(roots, "after")
	p.end = time.Since(c.start)
	p.totals.count++
	p.totals.time += p.end - p.start
	p.after = c.stats()
	c.references.setClock(p.end.Milliseconds(), c.policy.max-c.used())
	c.collections.Add(1)
	c.logPauseEnd(&p)
	c.history.record(&Pause{Full: p.totals == &c.full, Cause: p.cause, Start: p.start, End: p.end, Before: p.before, After: p.after})
}

// visitCellBlocks passes every block of cells.
func (c *Collector) visitCellBlocks(visit func(*heap.CellBlock)) {
	for _, arena := range c.heap.Arenas() {
		for _, block := range arena.CellBlocks() {
			visit(block)
		}
	}
}

// visitStrongRoots passes the program's roots, the pending list and every cell.
func (c *Collector) visitStrongRoots(roots Roots, visit func(*heap.Ref)) {
	roots.VisitStrong(visit)
	c.references.visitPending(visit)
	c.visitCellBlocks(func(block *heap.CellBlock) {
		for i, r := range &block.Cells {
			if r != heap.Null {
				visit(&block.Cells[i])
			}
		}
	})
}
