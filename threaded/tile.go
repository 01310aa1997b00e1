package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// A pattern is a sequence of Ops that one closure does. The closure captures, in this
// order: its links to other closures (the next one first), a pointer to its sites
// if it has any, its 64-bit immediates and its 32-bit immediates.
type pattern struct {
	// prototype returns such a closure, with operands copied from blank.
	prototype          func(blank unsafe.Pointer) op
	steps              uint8
	links, sites, wide uint8
	// words is the size of the closure, with its code pointer.
	words uint8
	// loops says that the closure repeats itself, in a Go loop, if it has no next.
	loops bool
}

// A trieNode stands for a sequence of Ops that some pattern starts with. trie[op] is that Op alone.
type trieNode struct {
	op         ir.Op
	childCount uint8
	pattern    int16 // or -1
	firstChild int32
}

func (n *trieNode) child(op ir.Op) *trieNode {
	children := trie[n.firstChild:][:n.childCount]
	for i := range children {
		if children[i].op == op {
			return &children[i]
		}
	}
	return nil
}

// follows returns the step that a closure may do directly after s, or nowhere.
// Every loop has a Poll, so stopping there leaves no cycle.
func (s *step) follows() target {
	if !s.next.isStep() || s.op.IsFinal() || s.op == ir.Poll {
		return nowhere
	}
	return s.next
}

// tile chooses for each step the pattern that starts the fewest closures to the end of its path.
func (a *assembler) tile() {
	for i := len(a.steps) - 1; i >= 0; i-- {
		a.costFrom(target(i))
	}
}

func (a *assembler) costFrom(start target) int32 {
	if start == nowhere {
		return 0
	}
	s := &a.steps[start]
	if s.cost != 0 {
		return s.cost
	}
	for node, last := &trie[s.op], s; node != nil; {
		rest := last.follows()
		if node.pattern >= 0 {
			if cost := 1 + a.costFrom(rest); s.cost == 0 || cost <= s.cost {
				s.pattern, s.cost = node.pattern, cost
			}
		}
		if rest == nowhere || a.engine.options.NoSuperinstructions {
			break
		}
		last = &a.steps[rest]
		node = node.child(last.op)
	}
	return s.cost
}
