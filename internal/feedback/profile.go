// Package feedback holds what running code has seen: how often methods are called and loops iterate,
// which way branches go, and the classes of receivers. Segments write it, and optimizers read it.
//
// Threads update the counters without locking, and any goroutine may read them. A lost or stale count costs only
// speed, since optimized code checks whatever it assumes. A class that is read from a profile stays loaded only until
// the next collection, unless the reader's arena needs it.
package feedback

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// A Profile is the feedback of one method. It has a word that counts calls, and some words for each of these instructions:
//
//	branch        times taken, times not taken, iterations of the loop
//	switch        a count for each case, then for the default; last, iterations of the loop
//	goto          iterations of the loop
//	virtual call  the place of its Receivers
type Profile struct {
	Method *loader.Method
	// HasUnstructuredLocking keeps the method in segments, where it has a frame of its own.
	HasUnstructuredLocking bool

	memory heap.Memory
	words  heap.Word
	// index has 16 bits for every few bytes of the code, which say where the words of an instruction that starts there are.
	index heap.Word

	// CompiledSize is the number of values in the method's latest machine code, with all that it has inlined.
	CompiledSize atomic.Int32

	optimization atomic.Pointer[optimization] `freeze:"-"`
}

// An optimization is the part of a profile that only a method with optimized code has.
type optimization struct {
	mu       sync.Mutex
	failures map[int]Failure

	analyze sync.Once
	flow    *Flow
}

func (p *Profile) optimized() *optimization {
	if p.optimization.Load() == nil {
		p.optimization.CompareAndSwap(nil, new(optimization))
	}
	return p.optimization.Load()
}

// Init prepares the profile of a method that has bytecode.
func (p *Profile) Init(m *loader.Method) (err error) {
	p.Method = m
	p.memory = m.Class.Loader.Registry.Heap.Memory
	p.HasUnstructuredLocking = m.HasUnstructuredLocking()
	code, arena := m.Code().Bytes, m.Class.Arena
	if p.index, err = arena.NewWords(len(code)/bytesPerEntry/2 + 1); err != nil {
		return err
	}
	count := firstOfInstructions
	for bci := 0; bci < len(code); {
		in := classfile.Decode(code, bci)
		if needed := wordsFor(in.Op, code, bci); needed > 0 {
			*p.entry(bci) = uint16(count)
			count += needed
		}
		bci = in.Next
	}
	p.words, err = arena.NewWords(count)
	return err
}

// The first words of a profile. A call that has none of its own finds the one that stays zero.
const (
	alwaysZero = iota
	calls
	firstOfInstructions
)

// bytesPerEntry is the length of the shortest instruction that has words, so no two of those share an entry of the index.
const bytesPerEntry = 3

// wordsFor is never more than the length of the instruction.
func wordsFor(op classfile.Opcode, code []byte, bci int) int {
	switch {
	case op.IsConditional():
		return 3
	case op.IsSwitch():
		return classfile.DecodeSwitch(code, bci).Len() + 2
	case op == classfile.Goto || op == classfile.Invokevirtual || op == classfile.Invokeinterface:
		return 1
	}
	return 0
}

func (p *Profile) entry(bci int) *uint16 {
	return (*uint16)(unsafe.Add(unsafe.Pointer(p.memory.Word(p.index)), 2*(bci/bytesPerEntry)))
}

// wordsAt returns the first word of the branch or the call at bci.
func (p *Profile) wordsAt(bci int) heap.Word { return p.words.Plus(int(*p.entry(bci))) }

// Count returns the value of one of the profile's counters, to be read or changed.
func (p *Profile) Count(counter heap.Word) *uint32 { return p.memory.Word(counter) }

// CallCounter counts the calls of the method.
func (p *Profile) CallCounter() heap.Word { return p.words.Plus(calls) }

// TakenCounter counts how often the conditional branch at bci has jumped.
func (p *Profile) TakenCounter(bci int) heap.Word { return p.wordsAt(bci) }

// NotTakenCounter is the word after TakenCounter.
func (p *Profile) NotTakenCounter(bci int) heap.Word { return p.wordsAt(bci).Plus(1) }

// CaseCounter counts how often the switch at bci has chosen a case. The default comes after the last.
func (p *Profile) CaseCounter(bci, index int) heap.Word { return p.wordsAt(bci).Plus(index) }

// LoopCounter counts the backward jumps of the instruction at bci.
func (p *Profile) LoopCounter(bci int) heap.Word {
	code := p.Method.Code().Bytes
	return p.wordsAt(bci).Plus(wordsFor(classfile.Decode(code, bci).Op, code, bci) - 1)
}

// A Flow is the analyses of a method that every optimizer needs. They are kept, since a method may be inlined many times.
type Flow struct {
	*flow.Liveness
	locals    int32
	fromEntry atomic.Pointer[flow.Order]
	findNest  sync.Once
	nest      *flow.Nest
}

// FromEntry returns the order of the blocks for a call of the method.
func (f *Flow) FromEntry() *flow.Order {
	if f.fromEntry.Load() == nil {
		f.fromEntry.Store(f.OrderFrom(0, f.locals))
	}
	return f.fromEntry.Load()
}

// Nest returns the same for the compiler, or nil if the loops are beyond it.
func (f *Flow) Nest() *flow.Nest {
	f.findNest.Do(func() { f.nest = f.NestFrom(0, f.locals) })
	return f.nest
}

// Methods beyond these limits stay in segments, since analysing them would take more than linear time.
const (
	maxAnalyzedSlots = 512
	maxAnalyzedWork  = 1 << 22 // bytes of code times handlers
)

// Flow returns the method's control flow, or nil if it cannot be optimized.
func (p *Profile) Flow() *Flow {
	o := p.optimized()
	o.analyze.Do(func() {
		m, code := p.Method, p.Method.Code()
		isLarge := max(m.Locals, int32(code.MaxStack)) > maxAnalyzedSlots || len(code.Bytes)*len(code.Handlers) > maxAnalyzedWork
		if isLarge || p.HasUnstructuredLocking {
			return
		}
		monitor := int32(flow.NoMonitor)
		if m.IsSynchronized() {
			monitor = m.Locals - 1
		}
		o.flow = &Flow{Liveness: flow.New(m.Code()).Liveness(m.Locals, monitor), locals: m.Locals}
	})
	return o.flow
}
