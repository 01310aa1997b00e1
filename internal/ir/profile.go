package ir

import (
	"math"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A Profile is what a method's segments have seen. It has a word for each byte of
// bytecode, which an instruction uses as it likes, and then one that counts calls:
//
//	branch   times taken, times not taken, times round the loop
//	switch   a count for each case, then for the default
//	call     two classes of receiver, then any other
//
// Threads update the words without locking. A lost count costs only speed.
type Profile struct {
	Method *loader.Method
	// Scope describes the frames of the method's segments.
	Scope *rt.Scope

	memory heap.Memory
	words  heap.Word

	// locksLoosely keeps the method in segments, where it has a frame of its own.
	locksLoosely bool

	analyze sync.Once
	graph   *graph
}

// Init prepares the profile of a method that has bytecode.
func (p *Profile) Init(m *loader.Method) (err error) {
	p.Method, p.memory, p.Scope = m, m.Class.Loader.Registry.Heap.Memory, rt.NewScope(m, InferLocals(m))
	p.Scope.Body.Slots += spareSlots
	p.locksLoosely = rt.LocksLoosely(m)
	p.words, err = m.Class.Arena.NewWords(len(m.Code.Bytes) + 1)
	return err
}

// spareSlots is the room above a method's operand stack for an appendix and for shuffling.
const spareSlots = 6

func (p *Profile) word(index int) heap.Word { return p.words.Plus(index) }

func (p *Profile) read(index int) uint32 { return *p.memory.Word(p.word(index)) }

func (p *Profile) entryWord() heap.Word { return p.word(len(p.Method.Code.Bytes)) }

// HotRounds returns the count at which CountLoop fires. Each loop's translation takes
// time in proportion to the whole method, so a long method's loops must earn more.
func (p *Profile) HotRounds(hotCalls uint32) uint32 {
	const roundsPerCall, shortMethod = 4, 256
	return uint32(min(uint64(hotCalls)*roundsPerCall*uint64(1+len(p.Method.Code.Bytes)/shortMethod), math.MaxInt32))
}

// SetCalls changes the count of calls, and so how soon the method is hot.
func (p *Profile) SetCalls(count uint32) { *p.memory.Word(p.entryWord()) = count }

// watchReceivers returns the first word of a call's receivers, which forget a class once it is unloaded.
func (p *Profile) watchReceivers(bci int) heap.Word {
	for i := range 3 {
		p.Method.Class.Arena.WatchClass(p.word(bci + i))
	}
	return p.word(bci)
}

// receivers returns the classes seen at a call. all is false if there were more.
func (p *Profile) receivers(bci int) (classes []*loader.Class, all bool) {
	for i := range 2 {
		if id := heap.ClassID(p.read(bci + i)); id != 0 {
			classes = append(classes, loader.ClassOf(p.memory.Shape(id)))
		}
	}
	return classes, p.read(bci+2) == 0
}

// CanOptimize reports false if the method is too large for that, or locks loosely.
func (p *Profile) CanOptimize() bool { return p.flowGraph() != nil }

// flowGraph returns the method's control flow, or nil if it cannot be optimized.
func (p *Profile) flowGraph() *graph {
	p.analyze.Do(func() {
		if !p.locksLoosely {
			p.graph = newGraph(p.Method)
		}
	})
	return p.graph
}
