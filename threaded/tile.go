package threaded

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// A pattern is a sequence of Ops that one closure does. The closure holds, in this order:
// its code, its links to other closures (the next one first), a pointer to its sites
// if it has any, its 64-bit immediates and its 32-bit immediates.
type pattern struct {
	function           op
	steps              uint8
	links, sites, wide uint8
	// words is the size of the closure, with its code pointer.
	words uint8
	// loops says that the closure repeats itself, in a Go loop, if it has no next.
	loops bool
}

// codeOf returns the first word of every closure of a pattern.
func (e *Engine) codeOf(pattern int16) word { return *(*word)(e.patterns[pattern].function.address()) }

// A trieNode stands for a sequence of Ops that some pattern starts with. trie[op] is that Op alone.
// trieOps has the last Op of each node.
type trieNode struct {
	firstChild uint32
	childCount uint8
	pattern    int16 // or -1
}

func (n *trieNode) child(op ir.Op) *trieNode {
	if i := strings.IndexByte(trieOps[n.firstChild:][:n.childCount], byte(op)); i >= 0 {
		return &trie[int(n.firstChild)+i]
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

// tile chooses the pattern to start at a step, and returns the closures from there to the end of the path.
// Optimized code gets the fewest. A segment may run only once, so it gets the longest pattern without a look ahead.
func (a *assembler) tile(start target) int32 {
	s := &a.steps[start]
	if s.cost != 0 {
		return s.cost
	}
	for node, last := &trie[s.op], s; node != nil; {
		rest := last.follows()
		if node.pattern >= 0 {
			cost := int32(1)
			if a.optimized && rest != nowhere {
				cost += a.tile(rest)
			}
			if s.cost == 0 || cost <= s.cost {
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
