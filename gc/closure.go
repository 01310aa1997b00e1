package gc

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
)

// A closure is the part of marking that needs a stopped world: roots, arenas and reference objects. It is a tracer.
type closure struct {
	*marker
	arenas arenaMarker
	// named counts the marker's naming objects whose arenas have been reached, and homesReached its homes.
	named, homesReached int
}

// beginClosure gives a marker the roots. In a cycle, each attempt to finish begins anew, since no barrier watches roots or arenas.
func (c *Collector) beginClosure(k *marker, roots Roots) *closure {
	z := &closure{marker: k}
	z.arenas.begin(c.heap.Arenas(), c.classes)
	push := func(root *heap.Ref) { k.push(*root) }
	roots.VisitStrong(push)
	c.references.visitPending(push)
	z.followArenas()
	return z
}

// followArenas pushes the cells of the arenas that have been found since the last call, and reports whether there were any.
func (z *closure) followArenas() (foundMore bool) {
	if z.homesReached < len(z.homes) {
		z.homesReached = len(z.homes)
		for home := range z.homes {
			z.arenas.reach(home)
		}
	}
	for ; z.named < len(z.naming) && z.arenas.undecided > 0; z.named++ {
		z.arenas.classes.VisitNamed(z.naming[z.named], z.arenas.visit)
	}
	for z.scanArena() {
		foundMore = true
	}
	return foundMore
}

// followStrong marks all that is strongly reachable, unless drain reports false.
func (z *closure) followStrong(drain func() bool) bool {
	for drain() {
		if !z.followArenas() {
			return true
		}
	}
	return false
}

func (z *closure) drainAll() bool {
	z.drain(math.MaxInt64)
	return true
}

// finish decides on reference objects and arenas, once all that is strongly reachable is marked.
func (c *Collector) finish(z *closure) {
	z.markDependents(c.heap.Arenas())
	c.references.process(z)
	c.references.keptSoft = c.references.keptSoft || z.keptSoft
	c.unload()
}

func (z *closure) survivor(r heap.Ref) heap.Ref {
	if z.isUnmarked(r) {
		return heap.Null
	}
	return r
}

func (z *closure) keepAlive(r heap.Ref) heap.Ref {
	z.push(r)
	for z.followStrong(z.drainAll); z.reviveReferents(); {
		z.followStrong(z.drainAll)
	}
	slices.Sort(z.weak)
	for _, reference := range slices.Compact(z.weak) {
		z.references.discover(reference, z.memory.ShapeOf(reference).Kind)
	}
	z.weak = z.weak[:0]
	return r
}

// reviveReferents forgets the reference objects whose referents have turned out to live, and pushes those that have
// become strong in the course of a cycle, as a soft one does when it is read. It reports whether there were such.
func (k *marker) reviveReferents() bool {
	undecided, pushed := k.weak[:0], len(k.objects)
	for _, reference := range k.weak {
		switch referent := *k.memory.Slot(k.references.referent(reference)); {
		case !k.isUnmarked(referent):
		case k.references.isStrong(reference, k.memory.ShapeOf(reference).Kind):
			k.push(referent)
		default:
			undecided = append(undecided, reference)
		}
	}
	k.weak = undecided
	return len(k.objects) > pushed
}

// mark is the first phase of a full collection.
func (c *Collector) mark(roots Roots, clearSoft bool) {
	c.references.begin(clearSoft)
	z := c.beginClosure(c.newMarker(noBoundary), roots)
	workers := c.fullWorkers()
	z.followStrong(func() bool {
		c.drainInTeam(z.marker, workers)
		return true
	})
	c.finish(z)
}
