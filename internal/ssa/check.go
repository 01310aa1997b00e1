package ssa

import (
	"errors"
	"fmt"
	"slices"
)

// Check tests the invariants of an ordered graph. It is for tests, and may take quadratic time.
func (g *Graph) Check() error {
	c := checker{placed: map[*Value]int{}}
	for i, b := range g.Blocks {
		for _, phi := range b.Phis {
			c.placed[phi] = -1
		}
		for at, v := range b.Values {
			c.placed[v] = at
		}
		c.require(int(b.Index) == i, "b%d is out of order", b.ID)
	}
	for _, b := range g.Blocks {
		c.checkEdges(b)
		for _, phi := range b.Phis {
			c.require(len(phi.Args) == len(b.Preds) && phi.Block == b, "%v does not fit its block", phi)
			for i, arg := range phi.Args[:min(len(phi.Args), len(b.Preds))] {
				c.require(arg.Type == phi.Type, "%v has an argument of another type", phi)
				c.checkUse(arg, b.Preds[i].Terminator())
			}
		}
		for at, v := range b.Values {
			c.require(v.Block == b && v.Op.has(terminates) == (at == len(b.Values)-1), "%v is misplaced in b%d", v, b.ID)
			c.checkValue(v)
		}
	}
	return errors.Join(c.faults...)
}

type checker struct {
	// placed gives each value's index in its block.
	placed map[*Value]int
	faults []error
}

func (c *checker) require(holds bool, format string, args ...any) {
	if !holds {
		c.faults = append(c.faults, fmt.Errorf(format, args...))
	}
}

func (c *checker) checkEdges(b *Block) {
	for _, next := range b.Succs {
		c.require(slices.Contains(next.Preds, b), "b%d is no predecessor of b%d", b.ID, next.ID)
		c.require(len(b.Succs) == 1 || len(next.Preds) == 1, "the edge from b%d to b%d is critical", b.ID, next.ID)
		isBackEdge := next.IsHeader() && next.Preds[1] == b
		c.require(next.Index > b.Index != isBackEdge, "the edge from b%d to b%d goes the wrong way", b.ID, next.ID)
	}
}

func (c *checker) checkValue(v *Value) {
	for _, arg := range v.Args {
		c.checkUse(arg, v)
		c.require(arg.Op != Virtual, "%v uses an object that has been removed", v)
	}
	if v.Op.HasCondition() && v.Test == OfValues || v.Op.Commutes() || v.Op == Sub {
		c.require(v.Args[0].Type == v.Args[1].Type, "%v has operands of two types", v)
	}
	if v.State == nil {
		c.require(!v.Op.Collects() && v.Op != Guard && v.Op != Exit, "%v has no state", v)
		return
	}
	v.State.Each(func(needed *Value) {
		c.checkUse(needed, v)
		isDescribed := slices.ContainsFunc(v.State.Objects, func(snapshot *Value) bool { return snapshot.Args[0] == needed })
		c.require(needed.Op != Virtual || isDescribed, "the state of %v does not describe %v", v, needed)
	})
}

func (c *checker) checkUse(v, user *Value) {
	c.require(v.replacement == nil, "%v uses %v, which has been replaced", user, v)
	if v.IsConstant() {
		return
	}
	at, isPlaced := c.placed[v]
	if v.Op == Anchor {
		at, isPlaced = -1, true
	}
	comesFirst := isPlaced && v.Block.Dominates(user.Block) && (v.Block != user.Block || at < c.placed[user])
	c.require(comesFirst, "%v uses %v, which does not dominate it", user, v)
}
