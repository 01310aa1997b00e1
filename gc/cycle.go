package gc

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"golang.org/x/sys/unix"
)

// A cycle collects the old space beside the program. It marks by incremental update, with no barrier but the card mark:
//
//   - It starts at the end of a young collection, from the roots and the survivors.
//   - Each later young collection passes on the cards that it cleans, and what it promotes. The marker scans the marked objects on
//     those cards again, and takes what was promoted to be alive. So it sees every store into the old space.
//   - When the marker has nothing left, the next allocation brings on a young collection and then a remark. That takes the roots and
//     the survivors again, and finishes unless the pause goal runs out first. Marking then goes on, and a later remark tries again.
//   - A remark that finishes decides on references and classes, and evacuates some regions. A sweep follows.
//
// The work is done in short steps: by a goroutine, and by threads that allocate while it is behind (pacing.go). No step overlaps a pause.
type cycle struct {
	// working is held for a step, and for a pause. It guards all but the atomic fields and allocated.
	working sync.Mutex
	// yield keeps steps from starting, so that a pause gets the lock.
	yield atomic.Bool
	// awaitsPause is set when there is no step to take before the next young collection.
	awaitsPause atomic.Bool
	// done is the work so far, and due what the program's allocation calls for.
	done, due atomic.Uint64
	hasWorker bool

	// phase changes only in a pause.
	phase cyclePhase
	id    int64
	// started and ended are since Config.Start.
	started, ended time.Duration

	marker *marker
	// changed has a bit for each card whose objects are to be scanned again. The next is looked for from cursor on.
	changed bitmap
	cursor  heap.Address
	// fresh has objects that have come to the old space since the start, and are yet to be marked.
	fresh []heap.Space
	// allocated is the same for objects that may have no header before the next pause. Collector.mu guards it.
	allocated []heap.Space
	attempts  int

	evacuation evacuation
	sweep      sweep
}

type cyclePhase uint8

const (
	idle cyclePhase = iota
	marking
	sweeping
)

// stepWork takes about a tenth of a millisecond.
const stepWork = 128 << 10

// suspend waits for the step under way. resume must follow.
func (c *Collector) suspend() {
	y := &c.cycle
	y.yield.Store(true)
	y.working.Lock()
	if y.phase == marking {
		y.fresh, y.allocated = append(y.fresh, y.allocated...), nil
	}
}

func (c *Collector) resume() {
	y := &c.cycle
	// Under stress the steps of a sweep are taken in pauses, so that young collections meet one that is under way.
	hasSteps := y.phase == marking || y.phase == sweeping && c.stress == nil
	if y.phase == marking {
		y.marker.boundary = c.old.End.Ref()
	}
	y.awaitsPause.Store(false)
	y.yield.Store(false)
	if hasSteps && !y.hasWorker {
		y.hasWorker = true
		go c.teamwork.guarded(c.workInBackground)
	}
	y.working.Unlock()
}

func (c *Collector) workInBackground() {
	y := &c.cycle
	for goesOn := true; goesOn; {
		y.working.Lock()
		goesOn = !y.yield.Load() && c.step()
		y.hasWorker = goesOn
		y.working.Unlock()
		runtime.Gosched() // or a thread that wakes could wait for Go's preemption
	}
}

// Cycling reports whether a cycle is under way, and so a goroutine is busy. The world must be stopped.
func (c *Collector) Cycling() bool { return c.cycle.phase != idle }

// IsBehind reports whether a thread that allocates should call Assist first. It is cheap, and safe at any time.
func (c *Collector) IsBehind() bool { return c.cycle.done.Load() < c.cycle.due.Load() }

// Assist works on the cycle, in proportion to the bytes that the caller is about to allocate. That slows a program that
// outruns the collector by a fraction of a millisecond at a time. It needs nothing of the caller's thread, which should be safe.
func (c *Collector) Assist(size uint64) {
	y := &c.cycle
	for steps := 1 + size/heap.ZeroedAhead; steps > 0 && c.IsBehind() && !y.yield.Load(); steps-- {
		if !y.working.TryLock() {
			sitOutStep()
			continue
		}
		if y.yield.Load() || !c.step() {
			steps = 1
		}
		y.working.Unlock()
	}
}

// sitOutStep waits while another goroutine takes one. It keeps Go's processor, which would
// otherwise go to a virtual thread that has yet to start, and then to the next, until all of them waited here.
func sitOutStep() {
	wait := unix.NsecToTimespec(int64(50 * time.Microsecond))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&wait)), 0, 0) // a signal only shortens it
}

// step reports false if it has found nothing to do.
func (c *Collector) step() bool {
	y := &c.cycle
	switch {
	case y.phase == marking && c.markStep():
		y.done.Store(y.marker.work)
		return true
	case y.phase == sweeping && c.sweepStep():
		return true
	case y.phase == sweeping && y.ended == 0:
		y.ended = time.Since(c.start)
	}
	y.due.Store(0)
	y.awaitsPause.Store(y.phase != idle)
	return false
}

// markStep leaves the cards for last, since the program will change many of them again.
func (c *Collector) markStep() bool {
	y, k := &c.cycle, c.cycle.marker
	for end := k.work + stepWork; k.work < end; {
		switch {
		case !k.isDrained():
			k.drain(end - k.work)
		case len(y.fresh) > 0:
			c.markFresh(end)
		case !c.rescanChanged(end):
			return k.reviveReferents()
		}
	}
	return true
}

func (c *Collector) markFresh(until uint64) {
	y, k := &c.cycle, c.cycle.marker
	last := len(y.fresh) - 1
	objects := &y.fresh[last]
	for objects.Start < objects.Top && k.work < until {
		r := objects.Start.Ref()
		if c.memory.ClassOf(r) != 0 {
			k.scan(r)
		}
		objects.Start += heap.Address(sizeAt(c.memory, r))
		k.work += heap.Alignment
	}
	if objects.Start == objects.Top {
		y.fresh = y.fresh[:last]
	}
}

// In the bitmap of changed cards, the card of address a has the place that the address a/64 would have in another.
const changedScale = cardSize / heap.Alignment

// rescanChanged reports false if no card was left.
func (c *Collector) rescanChanged(until uint64) bool {
	y, k := &c.cycle, c.cycle.marker
	limit := k.boundary.Address() / changedScale
	for found := false; k.work < until; found = true {
		y.cursor = y.changed.nextSet(y.cursor, limit)
		if y.cursor == limit {
			return found
		}
		y.changed.uncover(y.cursor.Ref(), heap.Alignment)
		from := y.cursor * changedScale
		c.marks.eachMarkedRun(c.starts, from, from+cardSize, k.rescan)
		k.work += objectWork
	}
	return true
}

// beginCycle comes at the end of a young collection.
func (c *Collector) beginCycle(roots Roots) {
	y := &c.cycle
	y.phase, y.started, y.ended, y.attempts = marking, time.Since(c.start), 0, 0
	y.marker = c.newMarker(c.old.End.Ref())
	if len(y.evacuation.regions) > 0 {
		y.marker.evacuation = &y.evacuation
	}
	y.done.Store(0)
	c.policy.beginCycle(c.oldSpace())
	c.takeRoots(roots)
}

// takeRoots counts every survivor as alive, and its referent too.
func (c *Collector) takeRoots(roots Roots) *closure {
	k := c.cycle.marker
	k.boundary = c.old.End.Ref()
	z := c.beginClosure(k, roots)
	push := func(slot heap.Address) { k.push(*c.memory.Slot(slot)) }
	for r := range c.objectsIn(c.survivors) {
		if shape := c.memory.ShapeOf(r); shape.KeepsArenas() {
			z.arenas.reachFrom(r, shape)
		}
		c.eachField(r, push)
	}
	z.followArenas()
	return z
}

// advanceCycle follows a young collection in the same pause, which began at that time.
func (c *Collector) advanceCycle(roots Roots, wasAwaited bool, began time.Duration) {
	y := &c.cycle
	switch {
	case y.phase == marking && (wasAwaited || c.stress != nil && !c.markStep()):
		c.remark(roots, began)
	case y.phase == sweeping && wasAwaited, y.phase == sweeping && c.stress != nil && !c.sweepStep():
		c.endCycle()
	}
}

func (c *Collector) remark(roots Roots, began time.Duration) {
	y, goal := &c.cycle, c.policy.goal
	p := c.beginPause(roots, RemarkPause, "")
	c.references.begin(false)
	start := time.Since(c.start)
	z := c.takeRoots(roots)
	// Each attempt gets more time, or a program that changes enough could keep the cycle from ever ending.
	// Where there are very many roots, giving up costs as much again as they have just taken.
	now := time.Since(c.start)
	least := max(goal/8*time.Duration(1+y.attempts/4), (now-start)*time.Duration(1+y.attempts))
	deadline := max(began+goal*2/3, now+least)
	y.attempts++
	isComplete := z.followStrong(func() bool {
		for c.markStep() {
			if time.Since(c.start) > deadline {
				return false
			}
		}
		return true
	})
	if isComplete {
		c.finish(z)
		roots.VisitWeak(func(root *heap.Ref) { *root = z.survivor(*root) })
		c.evacuate(roots, max(deadline-time.Since(c.start), goal/8))
		c.checkMarksIfAsked(roots)
		c.beginSweep()
	}
	c.endPause(roots, p)
}

func (c *Collector) beginSweep() {
	y, p := &c.cycle, &c.policy
	marked := y.marker.marked
	c.cycles++
	c.free.reset()
	c.unused, c.hasGaps = c.old.Used()-marked, true
	c.checks.forget()
	p.afterMarking(marked, y.marker.work)
	y.phase, y.marker = sweeping, nil
	y.due.Store(0)
	y.sweep = sweep{unswept: heap.NewSpace(c.old.Start, c.old.Used()), wanted: p.oldCapacity() + p.growth - marked}
	y.evacuation.time, y.evacuation.room, y.evacuation.takesAll = p.goal/2, p.spareRoom(), c.stress != nil
}

func (c *Collector) endCycle() {
	y := &c.cycle
	y.phase = idle
	c.lowerTop()
	c.checks.forget()
	c.trim(c.policy.oldCapacity())
	c.logCycleEnd()
}

// finishCycle does what is left of one that is sweeping.
func (c *Collector) finishCycle() {
	if c.cycle.phase == sweeping {
		for c.step() {
		}
		c.endCycle()
	}
}

// abandonCycle leaves the marks clear, for a full collection.
func (c *Collector) abandonCycle() {
	y := &c.cycle
	if y.phase != idle {
		c.marks.clear(0, c.old.Top)
		y.changed.clear(0, c.old.Top/changedScale+heap.Alignment)
		c.logCycleAbort()
	}
	c.hasDeadObjects = y.sweep.remains()
	y.phase, y.marker, y.fresh, y.sweep = idle, nil, nil, sweep{}
	y.due.Store(0)
	y.evacuation.forget()
}

// sweepFor sweeps until there is that much room, or nothing is left to sweep.
func (c *Collector) sweepFor(hasRoom func() bool) {
	for c.cycle.sweep.remains() && !hasRoom() {
		c.sweepStep()
	}
}
