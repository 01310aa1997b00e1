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

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// A Profile is the feedback of one method. It has a word for each byte of bytecode,
// which an instruction uses as it likes, and then one that counts calls:
//
//	branch   times taken, times not taken, iterations of the loop
//	switch   a count for each case, then for the default; last, iterations of the loop
//	call     the place of its Receivers
type Profile struct {
	Method *loader.Method
	// HasUnstructuredLocking keeps the method in segments, where it has a frame of its own.
	HasUnstructuredLocking bool

	memory heap.Memory
	words  heap.Word

	// CompiledSize is the number of values in the method's latest machine code, with all that it has inlined.
	CompiledSize atomic.Int32

	optimization atomic.Pointer[optimization]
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
	p.words, err = m.Class.Arena.NewWords(len(m.Code().Bytes) + 1)
	return err
}

// Count returns the value of one of the profile's counters, to be read or changed.
func (p *Profile) Count(counter heap.Word) *uint32 { return p.memory.Word(counter) }

// CallCounter counts the calls of the method.
func (p *Profile) CallCounter() heap.Word { return p.words.Plus(len(p.Method.Code().Bytes)) }

// TakenCounter counts how often the conditional branch at bci has jumped.
func (p *Profile) TakenCounter(bci int) heap.Word { return p.words.Plus(bci) }

// NotTakenCounter is the word after TakenCounter.
func (p *Profile) NotTakenCounter(bci int) heap.Word { return p.words.Plus(bci + 1) }

// CaseCounter counts how often the switch at bci has chosen a case. The default comes after the last.
func (p *Profile) CaseCounter(bci, index int) heap.Word { return p.words.Plus(bci + index) }

// LoopCounter counts the backward jumps of the instruction at bci.
func (p *Profile) LoopCounter(bci int) heap.Word {
	return p.words.Plus(classfile.Decode(p.Method.Code().Bytes, bci).Next - 1)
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
		if isLarge || p.HasUnstructuredLocking || m.Has(loader.Privileged) {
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
