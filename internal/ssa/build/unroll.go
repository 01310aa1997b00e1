package build

import (
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The limits on unrolling a loop altogether.
const (
	maxUnrolledIterations = 8
	maxUnrolledBytes      = 400
	maxUnrolledValues     = 800
	minUnrolledFrequency  = 0.5
)

// An unrolling is what has been translated of a loop so far, without a header.
type unrolling struct {
	iterations int
	// start is the size of the graph before the first.
	start int
}

// unrolls reports whether the next iteration of the loop that starts here should be translated by itself.
// Its counter is then a constant, so indexes and bounds fold, and a small array need not exist.
func (b *Builder) unrolls(u unrolling) bool {
	left, isKnown := b.iterationsLeft()
	switch {
	case !isKnown || b.NoFolding || u.iterations+left > maxUnrolledIterations:
		return false
	case u.iterations > 0:
		return (b.ValueCount()-u.start)/u.iterations*(u.iterations+left) <= maxUnrolledValues
	}
	bytes := 0
	for node := b.node; node <= b.nest.Nodes[b.node].Last; node++ {
		block := &b.flow.Blocks[b.nest.Nodes[node].Block]
		bytes += block.Last + 1 - block.Start
	}
	return bytes*left <= maxUnrolledBytes && b.Block.Frequency >= minUnrolledFrequency && b.ValueCount() < valueBudget
}

// iterationsLeft returns the distance between the constants that the header compares, if it does nothing else.
func (b *Builder) iterationsLeft() (left int, isKnown bool) {
	var stack []*ssa.Value
	for bci, in := range b.flow.Instructions(b.nest.Nodes[b.node].Block) {
		var v *ssa.Value
		switch op := in.Op; {
		case op.IsLoad():
			v = b.values[in.A]
		case op == classfile.Sipush:
			v = b.Int(int64(in.A))
		case op == classfile.Getstatic:
			if operand, isLinked := linking.Resolved(b.VM, b.method, bci); isLinked {
				v = b.constantField(b.staticsOf(operand.Field.Class), operand.Field)
			}
		case op == classfile.Arraylength && len(stack) > 0:
			v, stack = b.length(stack[len(stack)-1]), stack[:len(stack)-1]
		case op.IsConditional() && len(stack) > 0:
			x, y := stack[0], append(stack, b.Int(0))[1]
			areNumbers := x.Op == ssa.Const && y.Op == ssa.Const && x.Type == ssa.Int
			return int(max(x.Aux-y.Aux, y.Aux-x.Aux)), areNumbers
		}
		if v == nil {
			break
		}
		stack = append(stack, v)
	}
	return 0, false
}
