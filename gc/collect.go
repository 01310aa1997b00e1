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
	c.suspend()
	defer c.resume()
	isBeyondCapacity := c.isLarge(size) && c.oldUsed()+size > c.policy.oldCapacity()
	young := youngRequest{cause: AllocationFailure, startsCycle: isBeyondCapacity && c.policy.prefersCycles()}
	if c.youngSuffices(size) && c.collectYoung(roots, young) {
		c.sweepFor(func() bool { return size <= c.eden.Free() || c.hasRunOf(size) })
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
	c.suspend()
	defer c.resume()
	c.collectFull(roots, fullRequest{cause: cause})
}

// NoteStop says when the world began to be stopped for the collection that follows, since that is part of its pause.
func (c *Collector) NoteStop(began time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stoppedAt = began
}

// IsYoung reports whether an object is in the nursery. One that is not never will be. The nursery moves only in a pause.
func (c *Collector) IsYoung(r heap.Ref) bool { return r >= c.old.End.Ref() }

// youngSuffices reports whether a young collection is the one to try for size bytes.
func (c *Collector) youngSuffices(size uint64) bool {
	if c.stress != nil && c.stress.wantsFull(c.used()) {
		return false
	}
	c.sweepFor(func() bool { return c.old.Free()+c.free.bytes() >= 2*c.youngUsed() })
	mayFit := size <= c.edenSize || c.oldHasRoom(size) || c.policy.prefersCycles() && (c.hasRunOf(size) || c.cycle.phase != idle)
	return mayFit && c.policy.allowsYoung(c.oldSpace(), c.youngUsed())
}

// A youngRequest says why a young collection runs.
type youngRequest struct {
	cause       Cause
	startsCycle bool // even if the policy would not, unless one is under way
}

// collectYoung reports false if promotion failed. A full collection must then follow at once.
func (c *Collector) collectYoung(roots Roots, request youngRequest) bool {
	y := &c.cycle
	wasAwaited := y.awaitsPause.Load()
	p := c.beginPause(roots, YoungPause, request.cause)
	reachingSafepoint := time.Since(c.start) - p.start
	result := c.scavenge(roots.Young())
	result.rootTime += reachingSafepoint
	c.hasGaps = c.hasGaps || result.helpers > 0
	c.teamwork.learn(&result)
	c.policy.afterYoung(result, c.oldSpace())
	c.logAges(&result.ages)
	c.stranded = result.failed()
	if c.stranded {
		c.endPause(roots, p)
		return false
	}
	c.policy.nursery = c.turnNursery(c.policy.nursery, c.stress != nil)
	c.fitNursery()
	isStressed := c.stress != nil && y.phase == idle && c.stress.wantsCycle()
	startsCycle := y.phase == idle && (request.startsCycle || isStressed || c.policy.startsCycle(c.oldSpace()))
	if startsCycle {
		c.beginCycle(roots)
	}
	c.endPause(roots, p)
	if startsCycle {
		y.id = c.collections.Add(1) - 1
		c.logCycleStart()
	} else {
		c.advanceCycle(roots, wasAwaited, p.start)
	}
	return true
}

// fitNursery follows the placing of the nursery.
func (c *Collector) fitNursery() {
	if c.stress == nil {
		c.narrowNursery(c.policy.pacedNursery())
	}
	if c.cycle.phase == idle {
		c.trim(c.policy.oldCapacity())
	}
}

// A fullRequest says why a full collection runs.
type fullRequest struct {
	cause     Cause
	size      uint64 // of the allocation that waits, if any
	clearSoft bool
}

// collectFull reports whether the old space now has room for the request.
func (c *Collector) collectFull(roots Roots, request fullRequest) bool {
	c.abandonCycle()
	p := c.beginPause(roots, FullPause, request.cause)
	occupied := c.occupied()
	c.log.enter(markingPhase)
	c.mark(roots, request.clearSoft)
	c.setOldTop(c.compact(roots, occupied))
	c.log.enter(noPhase)
	c.hasGaps, c.hasDeadObjects, c.unused = false, false, 0
	c.free.reset()
	c.checks.forget()
	if c.stress != nil {
		c.stress.afterCompaction(c.heap.Memory, occupied, c.old.Top)
	}
	fits := c.policy.afterFull(fullResult{
		live: c.old.Used(), reclaimed: p.before.Total.Used - min(p.before.Total.Used, c.old.Used()), edenUsed: p.before.Eden.Used,
		request: request.size, explicit: request.cause != AllocationFailure,
	})
	c.placeNursery(c.policy.nursery)
	c.fitNursery()
	c.endPause(roots, p)
	return fits
}

// A pause is the record of one collection.
type pause struct {
	id            int64
	kind          PauseKind
	cause         Cause
	start, end    time.Duration // since Config.Start
	before, after Stats
}

func (c *Collector) beginPause(roots Roots, kind PauseKind, cause Cause) pause {
	p := pause{id: c.Collections(), kind: kind, cause: cause, start: time.Since(c.start), before: c.stats()}
	if !c.stoppedAt.IsZero() {
		p.start, c.stoppedAt = c.stoppedAt.Sub(c.start), time.Time{}
	}
	if kind == RemarkPause {
		p.id = c.cycle.id
	}
	c.logPauseStart(&p)
	roots.VisitBuffers(func(b *heap.Buffer) { *b = heap.Buffer{} })
	c.verifyIfAsked(roots, "before")
	c.considerHugePages()
	return p
}

func (c *Collector) endPause(roots Roots, p pause) {
	c.verifyIfAsked(roots, "after")
	p.end = time.Since(c.start)
	sums := map[PauseKind]*totals{YoungPause: &c.young, RemarkPause: &c.remarks, FullPause: &c.full}[p.kind]
	sums.count++
	sums.time += p.end - p.start
	p.after = c.stats()
	c.references.setClock(p.end.Milliseconds(), c.policy.max-c.used())
	if p.kind != RemarkPause {
		c.collections.Add(1)
	}
	c.logPauseEnd(&p)
	c.history.record(&Pause{Kind: p.kind, Cause: p.cause, Start: p.start, End: p.end, Before: p.before, After: p.after})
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
