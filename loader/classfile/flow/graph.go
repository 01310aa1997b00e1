// Package flow is the control-flow graph of a method's bytecode, and the analyses that need nothing else:
// the liveness of locals, the order of blocks and loops, and whether locking is structured.
//
// The code must meet the static constraints of JVMS §4.9.1: whole instructions, with jumps and handlers that
// start at one. It need not be verified. A Graph never changes once it is made, so goroutines may share it.
package flow

import (
	"iter"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Graph is a method's basic blocks, in the order of the code. A block is named by its index.
type Graph struct {
	Code   *classfile.Code
	Blocks []Block
	// blockOf has the block of each byte of the code.
	blockOf []uint16

	findHandlers sync.Once
	handlers     [][]classfile.Handler
}

// A Block is a run of instructions that is entered only at its start, and that the same handlers protect throughout.
type Block struct {
	// Start is the first instruction, Last the last, and End the index after that.
	Start, Last, End int
	// Successors are the targets of the last instruction, and then the next block if that can follow. Exceptions are not among them.
	Successors []int
	// IsTarget is set if a jump or an exception leads here.
	IsTarget bool
}

// maxBlockLength bounds the work of finding a state in the middle of a block from the one at its start.
const maxBlockLength = 256

// New returns the graph of code that is not empty.
func New(code *classfile.Code) *Graph {
	g := &Graph{Code: code, blockOf: make([]uint16, len(code.Bytes))}
	g.split(g.findLeaders())
	g.connect()
	return g
}

// A leader says why a block starts at an instruction.
type leader uint8

const (
	boundary leader = 1 << iota
	target
)

func (g *Graph) findLeaders() []leader {
	code := g.Code.Bytes
	leaders := make([]leader, len(code)+1)
	leaders[0] = boundary
	for bci, in := range classfile.Instructions(code) {
		for to := range in.Targets(code, bci) {
			leaders[to] |= target
		}
		if in.Op.IsConditional() || !in.Op.FallsThrough() {
			leaders[in.Next] |= boundary
		}
		// The verifier comes back to these when it learns more of a subroutine.
		if in.Op == classfile.Jsr || in.Op == classfile.Ret {
			leaders[bci] |= target
		}
	}
	for _, h := range g.Code.Handlers {
		leaders[h.Start] |= boundary
		leaders[h.End] |= boundary
		leaders[h.Target] |= target
	}
	return leaders
}

func (g *Graph) split(leaders []leader) {
	count := len(leaders) / maxBlockLength
	for _, why := range leaders[:len(g.Code.Bytes)] {
		if why != 0 {
			count++
		}
	}
	g.Blocks = make([]Block, 0, count)
	var b *Block
	for bci, in := range classfile.Instructions(g.Code.Bytes) {
		if leaders[bci] != 0 || bci-b.Start >= maxBlockLength {
			g.Blocks = append(g.Blocks, Block{Start: bci, IsTarget: leaders[bci]&target != 0})
			b = &g.Blocks[len(g.Blocks)-1]
		}
		b.Last, b.End = bci, in.Next
		for at := bci; at < in.Next; at++ {
			g.blockOf[at] = uint16(len(g.Blocks) - 1)
		}
	}
}

func (g *Graph) connect() {
	code := g.Code.Bytes
	edges := make([]int, 0, 2*len(g.Blocks))
	for i := range g.Blocks {
		b, first := &g.Blocks[i], len(edges)
		last := classfile.Decode(code, b.Last)
		for to := range last.Targets(code, b.Last) {
			edges = append(edges, g.BlockOf(to))
		}
		if last.Op.FallsThrough() && b.End < len(code) {
			edges = append(edges, i+1)
		}
		b.Successors = slices.Clip(edges[first:])
	}
}

// BlockOf returns the block that has the instruction at bci.
func (g *Graph) BlockOf(bci int) int { return int(g.blockOf[bci]) }

// StartsBlock reports whether the instruction at bci is the first of its block.
func (g *Graph) StartsBlock(bci int) bool { return g.Blocks[g.blockOf[bci]].Start == bci }

// Instructions yields those of a block, each with its index.
func (g *Graph) Instructions(block int) iter.Seq2[int, classfile.Instruction] {
	return func(yield func(int, classfile.Instruction) bool) {
		for bci := g.Blocks[block].Start; bci < g.Blocks[block].End; {
			in := classfile.Decode(g.Code.Bytes, bci)
			if !yield(bci, in) {
				return
			}
			bci = in.Next
		}
	}
}

// Handlers returns those that protect a block, in the order in which they are tried.
func (g *Graph) Handlers(block int) []classfile.Handler {
	if len(g.Code.Handlers) == 0 {
		return nil
	}
	g.findHandlers.Do(func() {
		g.handlers = make([][]classfile.Handler, len(g.Blocks))
		for _, h := range g.Code.Handlers {
			for b := g.BlockOf(int(h.Start)); b < len(g.Blocks) && g.Blocks[b].Start < int(h.End); b++ {
				g.handlers[b] = append(g.handlers[b], h)
			}
		}
	})
	return g.handlers[block]
}
