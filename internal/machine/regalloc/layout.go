package regalloc

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/ssa"
)

// Skip returns where a jump to a block lands: beyond any that has no code.
func (a *Allocator) Skip(b *ssa.Block) *ssa.Block {
	for a.isEmpty(b) {
		b = b.Succs[0]
	}
	return b
}

func (a *Allocator) isEmpty(b *ssa.Block) bool {
	code := &a.Blocks[b.Index]
	if len(code.Instructions) != 1 || b.Terminator().Op != ssa.Jump || b.Index == 0 {
		return false
	}
	if next := b.Succs[0]; next.IsHeader() && next.Loop.Preheader() == b { // a back end may have something to do before a loop
		return false
	}
	return !slices.ContainsFunc(code.Moves, func(m Move) bool { return !a.IsSamePlace(m.From, m.To) })
}

// IsSamePlace reports whether two locations are one register or one slot.
func (a *Allocator) IsSamePlace(x, y Location) bool {
	if x.Register != NoRegister || y.Register != NoRegister {
		return x.Register == y.Register
	}
	return !x.Value.IsConstant() && !y.Value.IsConstant() && a.SlotOf(x.Value) == a.SlotOf(y.Value)
}

// Layout returns the blocks that have code, in an order in which the likely paths take few jumps. Rare blocks come last.
func (a *Allocator) Layout() []*ssa.Block {
	blocks := a.graph.Blocks
	order, isPlaced := make([]*ssa.Block, 0, len(blocks)), make([]bool, len(blocks))
	for _, wantsRare := range [...]bool{false, true} {
		for _, b := range blocks {
			if a.isEmpty(b) || isRare(b) && !wantsRare {
				continue
			}
			for ; b != nil && !isPlaced[b.Index]; b = a.follower(b, wantsRare) {
				isPlaced[b.Index] = true
				order = append(order, b)
			}
		}
	}
	for _, loop := range a.graph.Loops {
		a.rotate(order, loop)
	}
	return order
}

// follower returns the block that should come right after b, or nil.
func (a *Allocator) follower(b *ssa.Block, allowsRare bool) *ssa.Block {
	const dominant = 0.6
	var edge *ssa.Block
	for _, next := range b.Succs {
		staysInLoop := b.Loop == nil || b.Loop.Contains(next)
		if staysInLoop && (edge == nil || next.Frequency > edge.Frequency) {
			edge = next
		}
	}
	if edge == nil {
		return nil
	}
	next, flow := a.Skip(edge), min(b.Frequency, edge.Frequency)
	if isRare(next) && !allowsRare || !next.IsHeader() && flow < dominant*next.Frequency {
		return nil
	}
	return next
}

// rotate moves a header that tests whether to leave its loop behind the latch, so that an iteration takes one jump less.
func (a *Allocator) rotate(order []*ssa.Block, loop *ssa.Loop) {
	header := loop.Header
	if header.Terminator().Op != ssa.If || loop.Contains(header.Succs[0]) == loop.Contains(header.Succs[1]) {
		return
	}
	from, to := slices.Index(order, header), slices.Index(order, loop.Latch())
	if from < to {
		copy(order[from:], order[from+1:to+1])
		order[to] = header
	}
}
