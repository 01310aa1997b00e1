package flow

import "slices"

// An Order lists the blocks that can be reached from one entry without an exception. Each comes after its
// predecessors, except for those that loop back to it.
type Order struct {
	Blocks []int
	// Loops has, for each block that is the header of a loop, the locals that the loop may change; else nil.
	Loops []SlotSet
}

// OrderFrom returns the reverse postorder from an entry, in a method with that many locals.
func (g *Graph) OrderFrom(entry int, locals int32) *Order {
	o := &Order{Loops: make([]SlotSet, len(g.Blocks))}
	const unseen, open, closed = 0, 1, 2
	state := make([]uint8, len(g.Blocks))
	latches := map[int][]int{}
	var visit func(b int)
	visit = func(b int) {
		state[b] = open
		for _, next := range g.Blocks[b].Successors {
			switch state[next] {
			case unseen:
				visit(next)
			case open:
				latches[next] = append(latches[next], b)
			}
		}
		state[b] = closed
		o.Blocks = append(o.Blocks, b)
	}
	visit(entry)
	slices.Reverse(o.Blocks)
	if len(latches) == 0 {
		return o
	}
	predecessors := make([][]int, len(g.Blocks))
	for _, b := range o.Blocks {
		for _, next := range g.Blocks[b].Successors {
			predecessors[next] = append(predecessors[next], b)
		}
	}
	for header := range latches {
		changes := NewSlotSet(locals)
		body := loopBody(header, latches[header], predecessors)
		for b := range body {
			g.AddStored(b, changes)
		}
		if body[entry] && header != entry {
			// The loop has a second way in, so nothing known at its header need hold inside.
			for i := range changes {
				changes[i] = ^uint64(0)
			}
		}
		o.Loops[header] = changes
	}
	return o
}

// loopBody returns the header, and the blocks that reach a latch without passing it.
func loopBody(header int, latches []int, predecessors [][]int) map[int]bool {
	body := map[int]bool{header: true}
	for work := latches; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if !body[b] {
			body[b] = true
			work = append(work, predecessors[b]...)
		}
	}
	return body
}
