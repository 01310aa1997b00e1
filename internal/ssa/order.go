package ssa

import "slices"

// Order drops the blocks that cannot be reached, finds dominators and loops, and sorts the blocks.
func (g *Graph) Order() {
	reached := g.reversePostorder()
	for _, b := range g.Blocks {
		if b.mark != reached[0].mark {
			b.removeSuccessors()
		}
	}
	for i, b := range reached {
		b.Index, b.Loop = int32(i), nil
	}
	for _, b := range reached[1:] {
		dominator := b.Preds[0]
		for _, pred := range b.Preds[1:] {
			if pred.Index < b.Index {
				dominator = commonDominator(dominator, pred)
			}
		}
		b.setDominator(dominator)
	}
	findLoops(reached)
	g.sortBlocks(reached)
}

func (g *Graph) reversePostorder() []*Block {
	stamp, order := g.NewStamp(), g.BlockList(len(g.Blocks))[:0]
	var visit func(b *Block)
	visit = func(b *Block) {
		b.mark = stamp
		for _, next := range b.Succs {
			if next.mark != stamp {
				visit(next)
			}
		}
		order = append(order, b)
	}
	visit(g.Blocks[0])
	slices.Reverse(order)
	return order
}

// removeEdge takes away the edge to one successor, with its argument of each phi there.
func (b *Block) removeEdge(index int) {
	next := b.Succs[index]
	b.Succs = slices.Delete(b.Succs, index, index+1)
	at := slices.Index(next.Preds, b)
	next.Preds = slices.Delete(next.Preds, at, at+1)
	for _, phi := range next.Phis {
		phi.Args = slices.Delete(phi.Args, at, at+1)
	}
}

func (b *Block) removeSuccessors() {
	for len(b.Succs) > 0 {
		b.removeEdge(len(b.Succs) - 1)
	}
}

// findLoops sets the Loop of blocks in reverse postorder. It goes from inner loops to outer ones.
func findLoops(blocks []*Block) {
	for _, header := range slices.Backward(blocks) {
		if len(header.Preds) != 2 || header.Preds[1].Index < header.Index {
			continue
		}
		loop := &Loop{Header: header}
		header.Loop = loop
		for work := []*Block{header.Preds[1]}; len(work) > 0; {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if b.Loop == nil {
				b.Loop = loop
				work = append(work, b.Preds...)
			} else if inner := b.Loop.outermost(); inner != loop {
				inner.Parent, loop.HasInner = loop, true
				work = append(work, inner.Preheader())
			}
		}
	}
}

// sortBlocks puts each block after its forward predecessors, and finishes a loop before it leaves it.
// Of the successors that are ready, the likeliest comes next.
func (g *Graph) sortBlocks(blocks []*Block) {
	for _, b := range blocks {
		b.mark = int32(len(b.Preds)) // those still to be placed
		if b.IsHeader() {
			b.mark--
		}
	}
	g.Blocks, g.Loops = g.Blocks[:0], nil
	outside := &Loop{ready: []*Block{blocks[0]}}
	enclosing := func(l *Loop) *Loop {
		if l == nil {
			return outside
		}
		return l
	}
	for current := outside; ; {
		last := len(current.ready) - 1
		if last < 0 && current == outside {
			break
		}
		if last < 0 {
			current.Blocks = g.Blocks[current.Header.Index:]
			current = enclosing(current.Parent)
			continue
		}
		b := current.ready[last]
		current.ready = current.ready[:last]
		b.Index = int32(len(g.Blocks))
		g.Blocks = append(g.Blocks, b)
		if b.IsHeader() {
			current = b.Loop
			g.Loops = append(g.Loops, current)
		}
		for _, next := range b.successorsByFrequency() {
			next.mark--
			if next.mark != 0 {
				continue
			}
			home := next.Loop
			if next.IsHeader() {
				home = home.Parent
			}
			enclosing(home).ready = g.blockLists.Append(enclosing(home).ready, next)
		}
	}
	for _, b := range g.Blocks {
		b.mark = 0
	}
}

// successorsByFrequency has the likeliest last.
func (b *Block) successorsByFrequency() []*Block {
	compare := func(x, y *Block) int {
		switch {
		case x.Frequency < y.Frequency:
			return -1
		case x.Frequency > y.Frequency:
			return 1
		}
		return int(y.ID - x.ID)
	}
	if slices.IsSortedFunc(b.Succs, compare) {
		return b.Succs
	}
	sorted := b.graph.blockLists.Clone(b.Succs)
	slices.SortFunc(sorted, compare)
	return sorted
}
