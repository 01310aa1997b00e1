package flow

import "bytes"

// A Worklist holds the blocks that a forward analysis has yet to follow, because their state has changed.
type Worklist []byte

// NewWorklist returns an empty worklist for the graph.
func (g *Graph) NewWorklist() Worklist { return make(Worklist, len(g.Blocks)) }

// Add puts a block on the list.
func (w Worklist) Add(block int) { w[block] = 1 }

// Drain takes blocks off the list until it is empty. It sweeps in the order of
// the code, which needs about one pass for each level of nested loops.
func (w Worklist) Drain(yield func(block int) bool) {
	for from := 0; ; {
		skipped := bytes.IndexByte(w[from:], 1)
		switch {
		case skipped >= 0:
			block := from + skipped
			w[block] = 0
			if !yield(block) {
				return
			}
			from = block + 1
		case from == 0:
			return
		default:
			from = 0
		}
	}
}
