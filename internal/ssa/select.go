package ssa

import "slices"

// The limits on replacing a branch by conditional moves, which do the work of both sides.
const (
	// minSelectShare is how often the rarer side must run. A more lopsided branch is predicted well.
	minSelectShare = 0.15
	maxSelectWork  = 3
	maxSelects     = 2
)

var cheapOps = []Op{Add, Sub, Neg, And, Or, Xor, Shl, Shr, Ushr}

// convertBranches turns a branch between two small sides without effects into Select values.
func (o *Optimizer) convertBranches() {
	if o.NoConditionalMove {
		return
	}
	converted := false
	for _, b := range slices.Backward(o.Blocks) {
		if b.Terminator().Op == If && isSmallDiamond(b) {
			o.convertDiamond(b)
			converted = true
		}
	}
	if converted {
		o.Order()
		o.removeTrivialPhis()
		o.changed = true
	}
}

func isSmallDiamond(b *Block) bool {
	left, right := b.Succs[0], b.Succs[1]
	if len(left.Succs) != 1 || len(right.Succs) != 1 || left.Succs[0] != right.Succs[0] || left.anchor != nil || right.anchor != nil {
		return false
	}
	work := 0
	for _, side := range b.Succs {
		for _, v := range side.Values[:len(side.Values)-1] {
			if !slices.Contains(cheapOps, v.Op) || v.Type.IsFloat() {
				return false
			}
			work++
		}
	}
	join, selects, onlyConstants := left.Succs[0], 0, true
	fromLeft, fromRight := slices.Index(join.Preds, left), slices.Index(join.Preds, right)
	for _, phi := range join.Phis {
		x, y := phi.Args[fromLeft], phi.Args[fromRight]
		if x == y {
			continue
		}
		if phi.Type.IsFloat() || x.Origin().IsAllocation() || y.Origin().IsAllocation() {
			return false
		}
		selects++
		onlyConstants = onlyConstants && x.Op == Const && y.Op == Const
	}
	isBalanced := min(left.Frequency, right.Frequency) >= minSelectShare*b.Frequency
	return work <= maxSelectWork && selects <= maxSelects && (isBalanced || onlyConstants)
}

// convertDiamond keeps the left side, emptied, as the one way to the join.
func (o *Optimizer) convertDiamond(b *Block) {
	branch, left, right := b.Terminator(), b.Succs[0], b.Succs[1]
	for _, side := range b.Succs {
		last := len(side.Values) - 1
		for _, v := range side.Values[:last] {
			b.InsertBeforeEnd(v)
		}
		side.Values = side.Values[last:]
	}
	join := left.Succs[0]
	fromLeft, fromRight := slices.Index(join.Preds, left), slices.Index(join.Preds, right)
	for _, phi := range join.Phis {
		if phi.Args[fromLeft] != phi.Args[fromRight] {
			choice := o.NewValue(Select, phi.Type, branch.Args[0], branch.Args[1], phi.Args[fromLeft], phi.Args[fromRight])
			choice.Cond, choice.Position, choice.Facts = branch.Cond, branch.Position, phi.Facts
			b.InsertBeforeEnd(choice)
			phi.Args[fromLeft] = choice
		}
	}
	right.removeEdge(0)
	b.removeEdge(1)
	branch.Op, branch.Args = Jump, nil
	left.Frequency = b.Frequency
}
