package ssa

import "slices"

// The limits on carrying a field round a loop. The shares are of the loop's iterations.
const (
	maxCarriedFields = 4
	minCarriedShare  = 0.5
	maxReloadShare   = 0.2
)

// carryFields keeps in a phi a field that a loop both reads and writes, such as a buffer's position. The stores stay, so
// memory is right wherever the loop is left. But no load waits for one, and the field may turn out to count the loop.
func (o *Optimizer) carryFields() {
	if o.NoHoisting {
		return
	}
	for _, loop := range o.Loops {
		if loop.HasInner || loop.Iterations() < minPredicatedIterations {
			continue
		}
		var tried []Alias
		for _, b := range loop.Blocks {
			for i := 0; i < len(b.Values) && len(tried) < maxCarriedFields; i++ {
				if load := b.Values[i]; mayBeCarried(load, loop) && !slices.Contains(tried, load.Alias) {
					c := carrier{Optimizer: o, loop: loop, load: load, place: placeOf(load)}
					if c.isWorthCarrying() {
						tried = append(tried, load.Alias)
						c.carry()
						i-- // the load has gone
					}
				}
			}
		}
	}
	o.Resolve()
}

func mayBeCarried(v *Value, loop *Loop) bool {
	return v.Op == LoadField && isTracked(v) && v.Width == v.Width.Computational() && !loop.Defines(v.Args[0].resolved())
}

type carrier struct {
	*Optimizer
	loop *Loop
	// load is one of the loop's loads of the place.
	load  *Value
	place content
}

func (c *carrier) accesses(v *Value) bool {
	return v.Alias == c.place.alias && isTracked(v) && v.Args[0].resolved().Origin() == c.load.Args[0].resolved().Origin()
}

// mayChange reports whether the place is unknown after a value that is no access to it.
func (c *carrier) mayChange(v *Value) bool {
	if v.Op == StoreField && v.Alias == c.place.alias {
		return !areDistinct(v.Args[0].Origin(), c.place.object)
	}
	return v.synchronizes() || v.Op.has(writes) && v.Alias.covers(c.place.alias)
}

func (c *carrier) isWorthCarrying() bool {
	var loads, stores, reloads float32
	for _, b := range c.loop.Blocks {
		for _, v := range b.Values {
			switch {
			case c.accesses(v) && v.Op == LoadField:
				loads += b.Frequency
			case c.accesses(v):
				stores += b.Frequency
			case c.mayChange(v):
				reloads += b.Frequency
			}
		}
	}
	iterations := c.loop.Header.Frequency
	return min(loads, stores) >= minCarriedShare*iterations && reloads <= maxReloadShare*iterations
}

func (c *carrier) carry() {
	header := c.loop.Header
	// atEnd has the field's value after each of the loop's blocks, or nil if that is unknown.
	atEnd := make([]*Value, len(c.loop.Blocks))
	after := func(b *Block) *Value {
		if known := atEnd[b.Index-header.Index]; known != nil {
			return known
		}
		return c.reload(b)
	}
	carried := c.newPhi(header)
	for i, b := range c.loop.Blocks {
		current := carried
		switch {
		case len(b.Preds) == 1:
			current = atEnd[b.Preds[0].Index-header.Index]
		case b != header:
			current = c.newPhi(b)
			for j, pred := range b.Preds {
				current.Args[j] = after(pred)
			}
		}
		b.filter(func(v *Value) bool {
			switch isAccess := c.accesses(v); {
			case isAccess && v.Op == StoreField:
				current = v.Args[1]
			case isAccess && current != nil:
				v.Replace(current)
				return false
			case isAccess:
				current = v
			case c.mayChange(v):
				current = nil
			}
			return true
		})
		atEnd[i] = current
	}
	carried.Args[0], carried.Args[1] = c.reload(c.loop.Preheader()), after(c.loop.Latch())
	for _, b := range c.loop.Blocks {
		c.simplifyPhis(b)
	}
	c.changed = true
}

func (c *carrier) newPhi(b *Block) *Value {
	phi := c.NewPhi(b, c.load.Type, c.List(len(b.Preds))...)
	phi.Position, phi.Facts = c.load.Position, c.load.Facts
	return phi
}

// reload loads the field at the end of a block.
func (c *carrier) reload(b *Block) *Value {
	load := c.FieldAccess(LoadField, c.load.Field, c.load.Args[0])
	load.Position, load.Facts = c.load.Position, c.load.Facts
	b.InsertBeforeEnd(load)
	return load
}
