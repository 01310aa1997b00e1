package gc

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
)

// The causes of collections that class metadata brings about.
const (
	MetadataThreshold Cause = "Metadata GC Threshold"
	MetadataClearSoft Cause = "Metadata GC Clear Soft References"
)

// Classes is what the collector must be told of the program to unload classes. The world is stopped during every call.
type Classes interface {
	// VisitRunning passes the arena of all code that has a frame.
	VisitRunning(visit func(*heap.Arena))
	// VisitNamed passes the arenas that an object names, other than by its header. Its shape has NamesArenas set.
	VisitNamed(r heap.Ref, visit func(*heap.Arena))
	// Unloaded says that some arenas have just been unloaded. It must not touch any object.
	Unloaded()
}

// SetClasses must be called before the first shape with NamesArenas has an instance, or any collectable code runs.
func (c *Collector) SetClasses(classes Classes) { c.classes = classes }

// CollectMetadata unloads classes. In a large heap, MetadataThreshold only starts a cycle, unless
// the last one has not got round to that yet. The world must be stopped.
func (c *Collector) CollectMetadata(roots Roots, cause Cause) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.suspend()
	defer c.resume()
	if cause == MetadataThreshold && c.policy.prefersCycles() && c.cycle.phase != marking {
		c.finishCycle()
		if c.youngSuffices(0) && c.collectYoung(roots, youngRequest{cause: cause, startsCycle: true}) {
			c.keptMetadata.Store(c.heap.CollectableMetadata())
			return
		}
	}
	c.collectFull(roots, fullRequest{cause: cause, clearSoft: cause == MetadataClearSoft})
}

// MetadataIsDue reports whether collectable arenas have grown enough since they
// were last collected to be worth that again. It is cheap, and safe at any time.
func (c *Collector) MetadataIsDue() bool {
	const leastGrowth = 16 << 20
	kept := c.keptMetadata.Load()
	growth := min(max(kept, leastGrowth), max((heap.MaxMetadata-kept)/2, leastGrowth))
	return c.heap.CollectableMetadata() > kept+growth
}

// An arenaMarker is the part of marking that finds the live arenas. The cells of an arena are roots once it is reached.
type arenaMarker struct {
	classes Classes
	found   []*heap.Arena // reached, but not scanned
	// undecided counts the Collectable arenas that are not reached yet.
	undecided int
	visit     func(*heap.Arena) // reach, as a value that is made once
}

// begin reaches the arenas that are alive whatever the objects say.
func (k *arenaMarker) begin(arenas []*heap.Arena, classes Classes) {
	k.classes, k.visit = classes, k.reach
	for _, a := range arenas {
		a.Reached = false
		if a.Lifetime() == heap.Collectable {
			k.undecided++
		}
		if a.IsPermanent() || a.IsPinned() {
			k.reach(a)
		}
	}
	if classes != nil {
		classes.VisitRunning(k.visit)
	}
}

func (k *arenaMarker) reach(a *heap.Arena) {
	if a.Reached {
		return
	}
	a.Reached = true
	k.found = append(k.found, a)
	if a.Lifetime() == heap.Collectable {
		k.undecided--
	}
}

// reachFrom reaches the arenas that a live object keeps.
func (k *arenaMarker) reachFrom(r heap.Ref, shape *heap.Shape) {
	if a := shape.Arena(); a != nil {
		k.reach(a)
	}
	if shape.NamesArenas && k.undecided > 0 {
		k.classes.VisitNamed(r, k.visit)
	}
}

// scanArena pushes what one of the found arenas holds, and reports false if none was left.
func (k *closure) scanArena() bool {
	last := len(k.arenas.found) - 1
	if last < 0 {
		return false
	}
	a := k.arenas.found[last]
	k.arenas.found = k.arenas.found[:last]
	for needed := range a.Needs() {
		k.arenas.reach(needed)
	}
	for _, block := range a.CellBlocks() {
		for _, r := range &block.Cells {
			k.push(r)
		}
	}
	return true
}

// markDependents reaches each Dependent arena whose needs are all reached, until that leads to no more.
func (k *closure) markDependents(arenas []*heap.Arena) {
	waiting := slices.DeleteFunc(slices.Clone(arenas), func(a *heap.Arena) bool { return a.Lifetime() != heap.Dependent })
	for undecided := -1; undecided != k.arenas.undecided; k.keepAlive(heap.Null) {
		undecided = k.arenas.undecided
		waiting = slices.DeleteFunc(waiting, func(a *heap.Arena) bool {
			for needed := range a.Needs() {
				if !needed.Reached {
					return false
				}
			}
			k.arenas.reach(a)
			return true
		})
	}
}

// unload frees the arenas that marking has not reached.
func (c *Collector) unload() {
	if c.heap.Unload() && c.classes != nil {
		c.classes.Unloaded()
	}
	c.keptMetadata.Store(c.heap.CollectableMetadata())
}
