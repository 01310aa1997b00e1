// Package regalloc gives the values of a lowered ssa.Graph registers and slots, for any processor.
//
// It goes through the blocks once, in order. A value gets a register when it is made or needed. If none is free, the
// value whose next use is furthest away loses its own, and is stored then unless its slot is current. So a value is
// spilled only on the paths that need that, and a rare call costs the common path nothing. A join starts as its likeliest
// predecessor ends, and a loop with the values that it uses in registers; moves on the other edges make up the difference.
//
// Invariant: a live value is in a register, or in its slot, or both. No register is saved across a call.
package regalloc

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/slab"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A Register is a number below RegisterCount. The back end says what it stands for.
type Register int8

// NoRegister stands for a value's slot or, for a constant, for the constant itself.
const NoRegister Register = -1

// RegisterCount bounds the registers of a processor.
const RegisterCount = 64

// A Set is a set of registers.
type Set uint64

// SetOf returns the set of some registers.
func SetOf(registers ...Register) (s Set) {
	for _, r := range registers {
		s |= r.bit()
	}
	return s
}

func (r Register) bit() Set {
	if r == NoRegister {
		return 0
	}
	return 1 << r
}

// Has reports whether a register is in the set.
func (s Set) Has(r Register) bool { return s&r.bit() != 0 }

// All yields the registers, the lowest first.
func (s Set) All(yield func(Register) bool) {
	for ; s != 0 && yield(s.first()); s &= s - 1 {
	}
}

func (s Set) first() Register { return Register(bits.TrailingZeros64(uint64(s))) }

func (s Set) len() int { return bits.OnesCount64(uint64(s)) }

// A Location is where a value is at some point.
type Location struct {
	Value    *ssa.Value
	Register Register
}

// A Target describes a processor.
type Target interface {
	// Registers returns those that may hold values of a type.
	Registers(t ssa.Type) Set
	Needs(v *ssa.Value) Needs
	// Preferences calls prefer for each argument of v that is best made in a certain register.
	Preferences(v *ssa.Value, prefer func(arg *ssa.Value, r Register))
}

// Needs are what the code for one value asks of the allocator.
type Needs struct {
	// InRegisters has a bit for each argument that must be in a register. The others may be anywhere.
	InRegisters uint8
	// Clobbers are overwritten. An argument that may be anywhere may still be in one of them at the start.
	Clobbers Set
	// Result is the register of the result if HasFixedResult is set. It must be among the Clobbers.
	Result         Register
	HasFixedResult bool
	// Temps is how many more integer registers the code uses.
	Temps uint8
	// HasSlowPath says that the code may leave for Go and come back, with the registers kept.
	HasSlowPath bool
	// StateInMemory puts the values of the frame state in their slots.
	StateInMemory bool
}

// An Instruction is a value with its places or, if Value is nil, a move from Args[0] to Args[1].
type Instruction struct {
	Value  *ssa.Value
	Args   []Location
	Result Register
	Temps  [maxTemps]Register
	// State has the values of the frame state, in the order of ssa.FrameState.Each.
	State []Location
	// Refs are all the places of live references, if the collector may run.
	Refs []Location
	// Occupied are the registers that a slow path must keep.
	Occupied Set
}

const maxTemps = 3

// A Move is one of several that happen at once, on an edge.
type Move struct{ From, To Location }

// A Block is the code of an ssa.Block. Moves come just before its terminator, which is then a Jump.
type Block struct {
	Instructions []Instruction
	Moves        []Move
}

// An Allocator allocates for one graph after another, and reuses its memory. Its results last until the next.
type Allocator struct {
	// Blocks are by ssa.Block.Index.
	Blocks []Block
	// Slots is how many the values take.
	Slots int32

	graph  *ssa.Graph
	target Target
	liveness
	registers
	// atStart and atEnd are by ssa.Block.Index.
	atStart, atEnd []registers

	block    *ssa.Block
	position int32
	live     bitset
	// locked are the registers that the current instruction has been given.
	locked Set

	// instructions are those of the current block, and locations a list that is being made.
	instructions []Instruction
	locations    []Location
	deaths       []death
	spans        []span

	instructionLists slab.Lists[Instruction]
	locationLists    slab.Lists[Location]
	moveLists        slab.Lists[Move]
	spanLists        slab.Lists[span]
	webLists         slab.Lists[*web]
	webs             slab.Values[web]
}

// registers say what is in each at some point.
type registers struct {
	holds    [RegisterCount]*ssa.Value
	occupied Set
	// stored are those whose value is in its slot too.
	stored Set
}

// Allocate allocates for a graph.
func (a *Allocator) Allocate(g *ssa.Graph, target Target) {
	a.graph, a.target = g, target
	a.spans = a.spans[:0]
	a.instructionLists.Reset()
	a.locationLists.Reset()
	a.moveLists.Reset()
	a.registers = registers{}
	a.analyze(g, target)
	a.Blocks = resized(a.Blocks, len(g.Blocks))
	a.atStart, a.atEnd = resized(a.atStart, len(g.Blocks)), resized(a.atEnd, len(g.Blocks))
	a.live = resized(a.live, a.words)
	for _, b := range g.Blocks {
		a.allocateBlock(b)
	}
	for _, b := range g.Blocks {
		if len(b.Preds) > 1 {
			for i := range b.Preds {
				a.connect(b, i)
			}
		}
	}
	a.assignSlots()
}

// SlotOf returns the slot, from 0, of a value that has been in one.
func (a *Allocator) SlotOf(v *ssa.Value) int32 { return a.of(v).slot }

// resized returns a slice of zeros, in the same memory if there is room.
func resized[S ~[]T, T any](s S, length int) S {
	if length > cap(s) {
		return make(S, length, length+length/2)
	}
	clear(s[:length])
	return s[:length]
}
