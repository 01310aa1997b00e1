package ssa

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
)

// The limits on carrying places round a loop. The shares are of its iterations.
const (
	maxCarried      = 4
	maxConsidered   = 16
	minCarriedShare = 0.3
	maxReloadShare  = 0.2
)

// carryPlaces keeps in a phi what one iteration of a loop stores and the next loads: a buffer's position, a sum in an
// array, or the element before the current one. The stores stay, so memory is right wherever the loop is left.
// But no load waits for one, and the phi may turn out to count the loop.
func (o *Optimizer) carryPlaces() {
	if o.NoHoisting {
		return
	}
	for _, loop := range o.Loops {
		if loop.HasInner || loop.Iterations() < minPredicatedIterations {
			continue
		}
		carried := 0
		for _, load := range loadsOfStoredMemory(loop) {
			c := carrier{Optimizer: o, loop: loop, load: load}
			if carried < maxCarried && load.replacement == nil && (c.carryFixedPlace() || c.carryNeighbour()) {
				carried++
				o.changed = true
			}
		}
	}
	if o.changed {
		o.removeTrivialPhis()
		o.predicateRanges()
		o.numberValues()
	}
}

// loadsOfStoredMemory returns a loop's first few loads, from objects that do not vary, of a part of memory that it stores to.
func loadsOfStoredMemory(loop *Loop) (loads []*Value) {
	var stored []Alias
	for _, b := range loop.Blocks {
		for _, v := range b.Values {
			switch {
			case !isTracked(v) || v.Width != v.Width.Computational() || loop.Defines(v.Args[0].Origin()):
			case v.Op.has(writes):
				stored = append(stored, v.Alias)
			default:
				loads = append(loads, v)
			}
		}
	}
	loads = slices.DeleteFunc(loads, func(load *Value) bool { return !slices.Contains(stored, load.Alias) })
	return loads[:min(len(loads), maxConsidered)]
}

type carrier struct {
	*Optimizer
	loop *Loop
	load *Value
}

// carryFixedPlace reports whether it has carried a place that is the same in each iteration.
func (c *carrier) carryFixedPlace() bool {
	place := placeOf(c.load)
	if slices.ContainsFunc(c.load.Args, c.loop.Defines) || !c.isWorthCarrying(&place, &place) {
		return false
	}
	reload := func(b *Block) *Value { return c.loadAtEnd(b, c.load.Args...) }
	carried := c.newPhi(c.loop.Header)
	carried.Args[0], carried.Args[1] = reload(c.loop.Preheader()), c.follow(&place, carried, reload)
	return true
}

// carryNeighbour reports whether it has carried an element that the iteration before has stored.
func (c *carrier) carryNeighbour() bool {
	entry := c.loop.entry()
	if c.load.Op != LoadElement || entry.Failure&feedback.Speculation != 0 {
		return false
	}
	term, constant := splitSum(c.load.Args[1])
	i, rest, follows := c.loop.splitInduction(term)
	if !follows {
		return false
	}
	place, next := placeOf(c.load), placeOf(c.load)
	next.index = c.NewValue(Add, Int, term, c.Int(constant+i.stride))
	if !c.isWorthCarrying(&place, &next) {
		return false
	}
	never := func(*Block) *Value { return nil }
	stored := c.follow(&next, nil, never)
	if stored == nil {
		return false
	}
	emit := func(op Op, t Type, args ...*Value) *Value { return c.loop.emitBefore(c.Graph, op, t, args...) }
	array, first := place.object, emit(Add, Int, emit(Add, Int, i.initial(), cmp.Or(rest, c.Int(0))), c.Int(constant))
	inBounds := emit(Guard, Void, first, emit(Length, Int, array))
	inBounds.Cond = Below
	inBounds.guardLoopEntry(entry, feedback.Speculation)
	carried := c.newPhi(c.loop.Header)
	carried.Args[0], carried.Args[1] = c.loadAtEnd(c.loop.Preheader(), array, first, inBounds), stored
	c.follow(&place, carried, never)
	return true
}

// splitInduction returns an int as an induction variable of the loop, plus a value that does not vary, or nil.
func (l *Loop) splitInduction(v *Value) (i induction, rest *Value, ok bool) {
	if v != nil && v.Op == Add {
		v, rest = v.Args[0].Origin(), v.Args[1].Origin()
		if l.Defines(rest) {
			v, rest = rest, v
		}
	}
	if v == nil || v.Op != Phi || v.Block != l.Header || rest != nil && l.Defines(rest) {
		return i, nil, false
	}
	i, ok = inductionOf(v)
	return i, rest, ok
}

func (c *content) isAccessedBy(v *Value) bool {
	if v.Alias != c.alias || !isTracked(v) || v.Width != c.width || v.Args[0].Origin() != c.object {
		return false
	}
	if c.index == nil {
		return true
	}
	term, constant := splitSum(c.index)
	otherTerm, otherConstant := splitSum(v.Args[1])
	return term == otherTerm && constant == otherConstant
}

// mayBeChangedBy reports whether the place is unknown after a value that is no access to it.
func (c *content) mayBeChangedBy(v *Value) bool {
	if v.Op.has(writes) && v.Alias == c.alias && isTracked(v) {
		place := placeOf(v)
		return c.mayOverlap(&place)
	}
	return v.synchronizes() || v.Op.has(writes) && v.Alias.covers(c.alias)
}

func (c *carrier) isWorthCarrying(loaded, stored *content) bool {
	var loads, stores, reloads float32
	for _, b := range c.loop.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op.has(reads) && loaded.isAccessedBy(v):
				loads += b.Frequency
			case v.Op.has(writes) && stored.isAccessedBy(v):
				stores += b.Frequency
			case loaded == stored && loaded.mayBeChangedBy(v):
				reloads += b.Frequency
			}
		}
	}
	iterations := c.loop.Header.Frequency
	return min(loads, stores) >= minCarriedShare*iterations && reloads <= maxReloadShare*iterations
}

// follow replaces the loads of a place whose results are known, and returns what it holds at the back edge.
// Its value at the header is given, and reload finds it at the end of a block. Each is nil for a value that is unknown.
func (c *carrier) follow(place *content, atHeader *Value, reload func(*Block) *Value) *Value {
	header := c.loop.Header
	atEnd := make([]*Value, len(c.loop.Blocks))
	after := func(b *Block) *Value {
		if known := atEnd[b.Index-header.Index]; known != nil {
			return known
		}
		return reload(b)
	}
	for i, b := range c.loop.Blocks {
		current := atHeader
		switch {
		case len(b.Preds) == 1:
			current = atEnd[b.Preds[0].Index-header.Index]
		case b != header:
			current = c.join(b, after)
		}
		b.filter(func(v *Value) bool {
			switch isAccess := place.isAccessedBy(v); {
			case isAccess && v.Op.has(writes):
				current = v.Args[len(v.Args)-1]
			case isAccess && current != nil:
				v.Replace(current)
				c.changed = true
				return false
			case isAccess:
				current = v
			case place.mayBeChangedBy(v):
				current = nil
			}
			return true
		})
		atEnd[i] = current
	}
	return after(c.loop.Latch())
}

func (c *carrier) join(b *Block, after func(*Block) *Value) *Value {
	incoming := c.List(len(b.Preds))
	for i, pred := range b.Preds {
		if incoming[i] = after(pred); incoming[i] == nil {
			return nil
		}
	}
	phi := c.newPhi(b)
	phi.Args = incoming
	return phi
}

func (c *carrier) newPhi(b *Block) *Value {
	phi := c.NewPhi(b, c.load.Type, nil, nil)
	phi.Position, phi.Facts = c.load.Position, c.load.Facts
	return phi
}

// loadAtEnd puts a load like the carried one at the end of a block.
func (c *carrier) loadAtEnd(b *Block, args ...*Value) *Value {
	load := c.NewValue(c.load.Op, c.load.Type, args...)
	load.Field, load.Aux, load.Width, load.Alias = c.load.Field, c.load.Aux, c.load.Width, c.load.Alias
	load.Position, load.Facts = c.load.Position, c.load.Facts
	b.InsertBeforeEnd(load)
	return load
}
