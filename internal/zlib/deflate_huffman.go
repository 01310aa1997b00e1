package zlib

import "slices"

// huffmanCode is a canonical Huffman code, for writing.
type huffmanCode struct {
	size    int // one more than the last symbol that has a code
	lengths [fixedLiteralSymbols]uint8
	codes   [fixedLiteralSymbols]uint16 // in stream order; set by assignCodes
}

// The codes of RFC 1951 §3.2.6. They never change.
var (
	fixedLiterals  = fixedCode(fixedLiteralSymbols, fixedLiteralLength)
	fixedDistances = fixedCode(fixedDistanceSymbols, func(int) uint8 { return fixedDistanceLength })
)

func fixedCode(size int, lengthOf func(symbol int) uint8) huffmanCode {
	h := huffmanCode{size: size}
	for symbol := range size {
		h.lengths[symbol] = lengthOf(symbol)
	}
	h.assignCodes()
	return h
}

// cost returns the bits that the codes of symbols with these counts take.
func (h *huffmanCode) cost(counts []int32) int {
	total := 0
	for symbol, count := range counts {
		total += int(count) * int(h.lengths[symbol])
	}
	return total
}

// assignCodes derives the codes from the lengths (RFC 1951 §3.2.2).
func (h *huffmanCode) assignCodes() {
	var counts, next lengthCounts
	for _, length := range h.lengths[:h.size] {
		counts[length]++
	}
	for length := 2; length <= maxCodeLength; length++ {
		next[length] = 2 * (next[length-1] + counts[length-1])
	}
	for symbol, length := range h.lengths[:h.size] {
		if length != 0 {
			h.codes[symbol] = uint16(reverseCode(next[length], int(length)))
			next[length]++
		}
	}
}

// encode returns the bits of a symbol followed by its extra bits, and their number.
func (h *huffmanCode) encode(symbol, offset int, extra uint) (uint64, uint) {
	length := uint(h.lengths[symbol])
	return uint64(h.codes[symbol]) | uint64(offset)<<(length&63), length + extra
}

// maxNodes is the size of the largest tree. Its nodes are numbered: first the
// symbols, then the branches in the order they are made.
const maxNodes = 2 * literalSymbols

// fit gives an empty code the lengths, none above limit, that suit the symbol counts.
// Many codes are equally good; how ties fall here decides the compressed bytes.
func (h *huffmanCode) fit(counts []int32, limit uint8) {
	var queue nodeQueue
	for symbol, count := range counts {
		if count != 0 {
			queue.append(node{weight: count, id: uint16(symbol)})
			h.size = symbol + 1
		}
	}
	// A complete code has at least two symbols, so add unused ones if need be.
	for queue.size < 2 {
		filler := 0
		if h.size <= 2 {
			filler = h.size
			h.size++
		}
		queue.append(node{weight: 1, id: uint16(filler)})
	}
	for i := queue.size/2 - 1; i >= 0; i-- {
		queue.siftDown(i)
	}

	var parents [maxNodes]uint16
	joined := make([]uint16, 0, maxNodes) // all nodes but the root, lightest first
	for branch := uint16(len(counts)); queue.size > 1; branch++ {
		a := queue.pop()
		b := queue.nodes[0]
		parents[a.id], parents[b.id] = branch, branch
		joined = append(joined, a.id, b.id)
		queue.nodes[0] = node{weight: a.weight + b.weight, height: max(a.height, b.height) + 1, id: branch}
		queue.siftDown(0)
	}

	var depths [maxNodes]uint8
	tooDeep := 0
	for _, id := range slices.Backward(joined) {
		if depths[id] = depths[parents[id]] + 1; depths[id] > limit {
			depths[id] = limit
			tooDeep++
		}
	}
	copy(h.lengths[:], depths[:h.size])
	if tooDeep > 0 {
		h.rebalance(joined, tooDeep, limit)
	}
}

// rebalance repairs a code in which tooDeep nodes were cut short at limit.
func (h *huffmanCode) rebalance(lightestFirst []uint16, tooDeep int, limit uint8) {
	var counts lengthCounts
	for _, length := range h.lengths[:h.size] {
		counts[length]++
	}
	// Each round turns the deepest leaf above the limit into a branch, which holds
	// that leaf and one of the surplus.
	for ; tooDeep > 0; tooDeep -= 2 {
		length := limit - 1
		for counts[length] == 0 {
			length--
		}
		counts[length]--
		counts[length+1] += 2
		counts[limit]--
	}
	length := limit
	for _, id := range lightestFirst {
		if int(id) < h.size {
			for counts[length] == 0 {
				length--
			}
			h.lengths[id] = length
			counts[length]--
		}
	}
}

// A node is a subtree that awaits a parent.
type node struct {
	weight int32
	height uint16
	id     uint16
}

// precedes prefers the flatter of two equal weights, which keeps codes short.
func (n node) precedes(other node) bool {
	return n.weight < other.weight || n.weight == other.weight && n.height <= other.height
}

// nodeQueue is a binary heap. Package container/heap would break ties differently.
type nodeQueue struct {
	size  int
	nodes [literalSymbols]node
}

// append adds a node without restoring the order.
func (q *nodeQueue) append(n node) {
	q.nodes[q.size] = n
	q.size++
}

func (q *nodeQueue) pop() node {
	first := q.nodes[0]
	q.size--
	q.nodes[0] = q.nodes[q.size]
	q.siftDown(0)
	return first
}

func (q *nodeQueue) siftDown(i int) {
	sinking := q.nodes[i]
	for child := 2*i + 1; child < q.size; i, child = child, 2*child+1 {
		if child+1 < q.size && q.nodes[child+1].precedes(q.nodes[child]) {
			child++
		}
		if sinking.precedes(q.nodes[child]) {
			break
		}
		q.nodes[i] = q.nodes[child]
	}
	q.nodes[i] = sinking
}
