package gc

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rlimit"
)

// A Collector hands out the memory of a heap and reclaims it.
type Collector struct {
	givenMemory uint64 // Config.Memory

	heap        *heap.Heap
	start       time.Time
	log         logger
	collections atomic.Int64
	references  references
	classes     Classes
	// keptMetadata is the collectable metadata that the last full collection left.
	keptMetadata atomic.Uint64

	// mu guards the rest. A collection holds it throughout.
	mu sync.Mutex
	generations
	policy               policy
	young, remarks, full totals
	cycle                cycle
	// cycles counts those that have finished marking, and evacuated the bytes that they have moved.
	cycles    int64
	evacuated uint64
	// stoppedAt, unless zero, is when the program began to be stopped for the next pause.
	stoppedAt time.Time
	history   history
	stress    *stress // nil unless Config.Stress is set
	checks    checks
	teamwork  teamwork

	marks        bitmap
	destinations []heap.Ref
	slots        []heap.Address // the scavenger's stack, kept for its capacity
}

// totals sums the collections of one kind.
type totals struct {
	count int64
	time  time.Duration
}

// New reserves a heap and returns its collector.
func New(config Config) (*Collector, error) {
	limits, err := resolveLimits(config, availableMemory, rlimit.Current())
	if err != nil {
		return nil, err
	}
	h, err := heap.New(limits.max)
	if err != nil {
		return nil, err
	}
	c := &Collector{heap: h, start: config.Start, log: logger{Log: config.Log}, policy: newPolicy(limits)}
	if c.start.IsZero() {
		c.start = time.Now()
	}
	c.checks.marks, c.history.last = config.VerifyMarks || config.Stress > 0, map[PauseKind]*Pause{}
	c.checks.always, c.teamwork = config.Verify, newTeamwork(limits.workers)
	if config.Stress > 0 {
		c.stress = &stress{interval: config.Stress}
	}
	if err := c.reserveTables(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot reserve the collector's tables: %w", err), c.Close())
	}
	h.UseHugePages(false)
	c.references.memory, c.givenMemory = h.Memory, config.Memory
	c.references.setClock(0, limits.max)
	c.initSpaces(h, c.policy.nursery)
	c.history.initial = c.stats()
	c.logInit()
	return c, nil
}

// reserveTables maps the side tables, most of which have an entry for every card.
func (c *Collector) reserveTables() (err error) {
	cards := cardsBelow(heap.FirstAddress + heap.Address(c.heap.Size()))
	if c.marks, err = heap.NewTable[uint64](cards); err != nil {
		return err
	}
	if c.destinations, err = heap.NewTable[heap.Ref](cards); err != nil {
		return err
	}
	if c.starts, err = heap.NewTable[heap.Ref](cards); err != nil {
		return err
	}
	if c.cycle.changed, err = heap.NewTable[uint64](cards/64 + 2); err != nil {
		return err
	}
	if c.cycle.evacuation.indexes, err = heap.NewTable[int32](regionOf(cardStart(cards)) + 1); err != nil {
		return err
	}
	if c.stress != nil || c.checks.always {
		c.checks.objects, err = heap.NewTable[uint64](cards)
	}
	return err
}

// Close unmaps the heap and the collector's tables. Nothing may use either afterwards.
func (c *Collector) Close() error {
	c.suspend()
	c.cycle.phase = idle
	c.resume()
	c.prefault.halt()
	return errors.Join(c.heap.Close(), heap.FreeTable(c.marks), heap.FreeTable(c.destinations), heap.FreeTable(c.starts),
		heap.FreeTable(c.checks.objects), heap.FreeTable(c.cycle.changed), heap.FreeTable(c.cycle.evacuation.indexes))
}

// Heap returns the heap that the collector manages.
func (c *Collector) Heap() *heap.Heap { return c.heap }

// Sizing returns the sizes and counts of the Config as they are in effect, with defaults and bounds applied.
func (c *Collector) Sizing() Config {
	l := &c.policy.limits
	return Config{InitialSize: l.initial, MaxSize: l.max, MinNursery: l.leastNursery, MaxNursery: l.mostNursery,
		SurvivorRatio: l.survivorRatio, PromoteBy: int(l.maxTenuring) + 1, Workers: l.workers, PauseGoal: l.goal,
		StopsTheWorld: !l.isConcurrent}
}

// Collections returns the number of collections so far, cycles included. It is cheap, and safe at any time.
func (c *Collector) Collections() int64 { return c.collections.Load() }

// Stats returns the current sizes and counters. It is safe at any time: during
// a collection it waits for the end, so Roots and Config.Log must not call it.
func (c *Collector) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stats()
}

func (c *Collector) stats() Stats {
	p := &c.policy
	largest := p.largestNursery()
	s := Stats{
		Eden:       Usage{c.eden.Used(), c.nursery.eden, max(largest.eden, c.nursery.eden)},
		Survivor:   Usage{c.survivors.Used(), 2 * c.nursery.survivor, 2 * max(largest.survivor, c.nursery.survivor)},
		Old:        Usage{c.oldUsed(), max(p.oldCapacity(), c.old.Used()), p.max},
		Metadata:   c.heap.MetadataUsed(),
		YoungCount: c.young.count, YoungTime: c.young.time,
		FullCount: c.full.count, FullTime: c.full.time,
		Cycles: c.cycles, RemarkCount: c.remarks.count, RemarkTime: c.remarks.time,
	}
	s.Total = Usage{c.used(), s.Eden.Committed + s.Survivor.Committed + s.Old.Committed, p.max}
	return s
}
