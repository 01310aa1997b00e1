package threaded

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/prof"
)

// A translation is optimized code for a method, or for the rest of one from the head of a loop.
// It has an arena of its own, which lasts while a frame runs it, or else while it is current and all its classes are loaded.
type translation struct {
	method *method
	bci    int32
	id     int32 // in the compilationLog
	entry  op
	pinned rt.RefMap
	arena  *heap.Arena
	// sites and scopes are kept alive here, since frames and places point to them unseen by Go.
	sites  []site
	scopes []*rt.Scope
	// exitsLeft counts down to the point where translating again costs less than exits have.
	exitsLeft atomic.Int64
}

// optimize returns the entry of the optimized translation from bci, making it if need be.
// It returns nil if there is none to be had now.
func (m *method) optimize(t *rt.Thread, bci int32) op {
	m.mu.Lock()
	current := m.optimized[bci]
	m.mu.Unlock()
	if current != nil {
		return current.entry
	}
	if m.engine.options.NoRetranslation || !m.CanOptimize() || !m.optimizing.CompareAndSwap(false, true) {
		return nil
	}
	defer t.Spent(prof.Translation)
	defer m.optimizing.Store(false)
	a := m.engine.assemblers.Get().(*assembler)
	defer m.engine.assemblers.Put(a)
	arena := t.VM.Heap().NewArenaFor(heap.Dependent)
	arena.Pin()
	defer arena.Unpin()
	code := a.translator.Optimize(t, &m.Profile, int(bci), arena)
	made := &translation{method: m, bci: bci, pinned: code.Pinned, arena: arena}
	arena.OnUnload = made.unload
	code.Scope.Body.Engine = made

	m.mu.Lock()
	defer m.mu.Unlock()
	var err error
	if made.entry, err = a.assemble(t, m, code); err != nil {
		arena.Retire()
		return nil
	}
	// An exit that never goes away must not bring translations without end.
	const patience, maxDoublings = 4, 30
	made.exitsLeft.Store(int64(20+len(a.steps)/4) << min(max(m.discarded-patience, 0), maxDoublings))
	if m.optimized == nil {
		m.optimized = map[int32]*translation{}
	}
	if m.optimized[bci] = made; bci == ir.MethodEntry {
		m.publish(made.entry)
	}
	m.engine.log.made(made)
	return made.entry
}

// countExit notes an exit, and after many sends calls and loops back to segments, to learn what was missed.
func (tr *translation) countExit() {
	if tr.exitsLeft.Add(-1) != 0 {
		return
	}
	m := tr.method
	m.mu.Lock()
	defer m.mu.Unlock()
	m.discarded++
	tr.withdraw()
}

// unload is called when no frame runs the translation, and either it has been withdrawn or one of its classes is going.
func (tr *translation) unload() {
	m := tr.method
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.optimized[tr.bci] == tr {
		tr.withdraw()
	}
}

// withdraw keeps further frames from entering the translation. The method is locked.
func (tr *translation) withdraw() {
	m := tr.method
	tr.arena.Retire()
	m.engine.log.withdrawn(tr)
	if delete(m.optimized, tr.bci); tr.bci == ir.MethodEntry {
		m.SetCalls(m.engine.options.HotThreshold / 2)
		m.publish(m.first)
	}
}

// hotCall is the slow path of CountEntry. It returns nil to go on in segments.
func (m *method) hotCall(t *rt.Thread, f rt.Frame) op {
	t.SetTop(f, &m.entrySite)
	m.SetCalls(0)
	return m.optimize(t, ir.MethodEntry)
}

// hotLoop is the slow path of CountLoop. It returns nil to go on in segments.
func (m *method) hotLoop(t *rt.Thread, s *site) op {
	rounds, threshold := t.Word(s.loopCounter()), m.engine.options.HotThreshold
	if *rounds < m.HotRounds(threshold) {
		return nil
	}
	*rounds = 0
	if stackDepth := s.count; stackDepth > 0 {
		return nil
	}
	entry := m.optimize(t, s.BCI)
	if entry != nil {
		// The next frame to get here changes over at once, and the next call translates the whole method.
		*rounds = m.HotRounds(threshold)
		m.SetCalls(threshold)
	}
	return entry
}
