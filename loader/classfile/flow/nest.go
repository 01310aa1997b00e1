package flow

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Nest is the code that can be reached from one entry, arranged so that every loop is entered only at its header.
//
// Where control enters a loop in the middle, as it does when a compiler takes over a running inner loop,
// the rest of that first iteration is peeled off: its blocks get nodes of their own, outside the loop.
type Nest struct {
	// Nodes are in reverse postorder, so an edge is a back edge exactly if it does not go forwards.
	Nodes []Node
}

// A Node is one copy of a block.
type Node struct {
	Block int
	// Next has the node for each of the block's Successors, and Catch for each of its Handlers, or NoNode.
	Next, Catch []int
	// Header is the node that starts the innermost loop that this one is in, or NoNode. A header is in its own loop.
	Header int

	// The rest is set for a header. Outer is the Header of what lies around its loop, and Last is the loop's last node.
	Outer, Last int
	// Stored are the locals that the loop may change.
	Stored SlotSet
}

// NoNode stands for no loop, or for a handler that comes before the code that it protects. Compilers
// write those only to protect the handler of a synchronized block itself, and they would make it a loop.
const NoNode = -1

const maxLoopDepth = 32

// A blockLoop is a strongly connected part of the graph. Without the edges to its header, only its inner loops are.
type blockLoop struct {
	header int
	outer  *blockLoop
	depth  int // from 0
}

// A copyKey is a block, with a bit for each depth at which its loop has been entered in the middle.
type copyKey struct {
	block   int
	sideway uint32
}

type nester struct {
	*Graph
	edges  [][]int
	loopOf []*blockLoop
	// rank is the order of a depth-first search from the method's entry, from 1.
	rank []int

	// numbers has one more than the node of each block's usual copy, and sidewayNumbers the same for any others.
	numbers        []int32
	sidewayNumbers map[copyKey]int32
	copies         int
	keys           []copyKey
}

// numberOf returns the node of a copy, or NoNode if it has not been visited.
func (n *nester) numberOf(key copyKey) int {
	if key.sideway == 0 {
		return int(n.numbers[key.block]) - 1
	}
	return int(n.sidewayNumbers[key]) - 1
}

func (n *nester) setNumber(key copyKey, node int) {
	switch {
	case key.sideway == 0:
		n.numbers[key.block] = int32(node) + 1
	case n.sidewayNumbers == nil:
		n.sidewayNumbers = map[copyKey]int32{key: int32(node) + 1}
	default:
		n.sidewayNumbers[key] = int32(node) + 1
	}
}

// NestFrom returns the nest for an entry, in a method with that many locals. It is nil if it would be too large or too deep.
func (g *Graph) NestFrom(entry int, locals int32) *Nest {
	n := &nester{Graph: g, loopOf: make([]*blockLoop, len(g.Blocks)), rank: make([]int, len(g.Blocks))}
	n.findEdges()
	if g.hasBackwardEdge() && !n.findLoops(n.rankBlocks(), nil) {
		return nil
	}
	n.numbers, n.keys = make([]int32, len(g.Blocks)), make([]copyKey, 0, len(g.Blocks))
	n.visit(n.follow(nil, 0, entry))
	if n.copies > n.nodeLimit() {
		return nil
	}
	slices.Reverse(n.keys)
	for i, key := range n.keys {
		n.setNumber(key, i)
	}
	nest := &Nest{Nodes: make([]Node, len(n.keys))}
	for i := range nest.Nodes {
		n.describe(nest, i, locals)
	}
	return nest
}

func (n *nester) nodeLimit() int { return 4*len(n.Blocks) + 64 }

func (n *nester) isForward(block int, h classfile.Handler) bool {
	return int(h.Target) >= n.Blocks[block].End
}

func (n *nester) findEdges() {
	n.edges = make([][]int, len(n.Blocks))
	for b := range n.Blocks {
		n.edges[b] = n.Blocks[b].Successors
		for _, h := range n.Handlers(b) {
			if n.isForward(b, h) {
				n.edges[b] = append(n.edges[b], n.BlockOf(int(h.Target)))
			}
		}
	}
}

// rankBlocks returns the blocks that can be reached, by rank.
func (n *nester) rankBlocks() (reached []int) {
	var visit func(b int)
	visit = func(b int) {
		reached = append(reached, b)
		n.rank[b] = len(reached)
		for _, next := range n.edges[b] {
			if n.rank[next] == 0 {
				visit(next)
			}
		}
	}
	visit(0)
	return reached
}

// findLoops finds the loops among the blocks of an outer one, and reports whether they nest within the limit.
func (n *nester) findLoops(blocks []int, outer *blockLoop) bool {
	inside := func(b int) bool { return n.loopOf[b] == outer && (outer == nil || b != outer.header) }
	for _, members := range components(blocks, n.edges, inside) {
		header := slices.MinFunc(members, func(a, b int) int { return n.rank[a] - n.rank[b] })
		loop := &blockLoop{header: header, outer: outer}
		if outer != nil {
			loop.depth = outer.depth + 1
		}
		for _, b := range members {
			n.loopOf[b] = loop
		}
		if loop.depth == maxLoopDepth || !n.findLoops(members, loop) {
			return false
		}
	}
	return true
}

// components returns the strongly connected components that have a cycle, by Tarjan's algorithm.
func components(blocks []int, edges [][]int, inside func(int) bool) (found [][]int) {
	const done = 1 << 30
	number := make(map[int]int, len(blocks))
	var stack []int
	var visit func(b int) int
	visit = func(b int) (lowest int) {
		start := len(stack)
		stack = append(stack, b)
		own := len(number) + 1
		number[b], lowest = own, own
		for _, next := range edges[b] {
			if !inside(next) {
				continue
			}
			reached := number[next]
			if reached == 0 {
				reached = visit(next)
			}
			lowest = min(lowest, reached)
		}
		if lowest < own {
			return lowest
		}
		members := stack[start:]
		for _, member := range members {
			number[member] = done
		}
		if len(members) > 1 || slices.Contains(edges[b], b) {
			found = append(found, slices.Clone(members))
		}
		stack = stack[:start]
		return done
	}
	for _, b := range blocks {
		if inside(b) && number[b] == 0 {
			visit(b)
		}
	}
	return found
}

func (l *blockLoop) contains(inner *blockLoop) bool {
	for inner != nil && inner.depth > l.depth {
		inner = inner.outer
	}
	return inner == l
}

// follow returns the copy of a block that an edge leads to, from a copy in some loop.
func (n *nester) follow(from *blockLoop, sideway uint32, to int) copyKey {
	key := copyKey{block: to}
	for loop := n.loopOf[to]; loop != nil; loop = loop.outer {
		bit := uint32(1) << loop.depth
		if loop.header != to && (!loop.contains(from) || sideway&bit != 0) {
			key.sideway |= bit
		}
	}
	return key
}

func (n *nester) visit(key copyKey) {
	if n.numberOf(key) != NoNode || n.copies > n.nodeLimit() {
		return
	}
	n.setNumber(key, n.copies) // until the order is known
	n.copies++
	for _, next := range n.edges[key.block] {
		n.visit(n.follow(n.loopOf[key.block], key.sideway, next))
	}
	n.keys = append(n.keys, key)
}

// headerOf returns the node of the innermost loop, from this one outwards, that a copy is properly in.
func (n *nester) headerOf(loop *blockLoop, sideway uint32) int {
	for loop != nil && sideway>>loop.depth&1 != 0 {
		loop = loop.outer
	}
	if loop == nil {
		return NoNode
	}
	return n.numberOf(copyKey{loop.header, sideway & (1<<loop.depth - 1)})
}

func (n *nester) describe(nest *Nest, index int, locals int32) {
	key, node := n.keys[index], &nest.Nodes[index]
	loop := n.loopOf[key.block]
	target := func(block int) int { return n.numberOf(n.follow(loop, key.sideway, block)) }
	node.Block, node.Header = key.block, n.headerOf(loop, key.sideway)
	for _, next := range n.Blocks[key.block].Successors {
		node.Next = append(node.Next, target(next))
	}
	for _, h := range n.Handlers(key.block) {
		catch := NoNode
		if n.isForward(key.block, h) {
			catch = target(n.BlockOf(int(h.Target)))
		}
		node.Catch = append(node.Catch, catch)
	}
	if node.Header == index {
		node.Outer, node.Stored = n.headerOf(loop.outer, key.sideway), NewSlotSet(locals)
	}
	for header := node.Header; header != NoNode; header = nest.Nodes[header].Outer {
		nest.Nodes[header].Last = index
		n.AddStored(key.block, nest.Nodes[header].Stored)
	}
}

// InLoop reports whether a node is in the loop of a header, or in one inside it.
func (nest *Nest) InLoop(node, header int) bool {
	inner := nest.Nodes[node].Header
	for inner > header {
		inner = nest.Nodes[inner].Outer
	}
	return inner == header
}
