package tier

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/threaded"
)

// A schedule holds the versions of one hot method.
type schedule struct {
	engine *Engine
	method *threaded.Method
	// optimizing is set while a thread makes a version. Others go on in segments meanwhile.
	optimizing atomic.Bool

	// mu guards the rest. Nobody reaches a safepoint while holding it.
	mu sync.Mutex
	// versions has the current one for each entry: ir.MethodEntry or the header of a loop.
	versions map[int32]*version
	// discarded counts the versions that had too many exits.
	discarded int
}

// A version is optimized code for one entry of a method.
type version struct {
	*threaded.Translation
	schedule *schedule
	bci      int32
	id       int32 // in the compilationLog
	// exitsLeft counts down to the point where optimizing again costs less than exits have.
	exitsLeft atomic.Int64
}

// HotCall implements threaded.Schedule.
func (s *schedule) HotCall(t *rt.Thread) threaded.Entry { return s.entryAt(t, ir.MethodEntry) }

// HotLoop implements threaded.Schedule.
func (s *schedule) HotLoop(t *rt.Thread, bci int32) (entry threaded.Entry, eager bool) {
	entry = s.entryAt(t, bci)
	if entry.IsZero() {
		return entry, false
	}
	s.setCalls(s.engine.HotCalls()) // so that the next call optimizes the whole method
	return entry, true
}

func (s *schedule) setCalls(count uint32) { *s.method.Count(s.method.CallCounter()) = count }

// entryAt returns the entry of the version from bci, making it if need be. It is zero if there is none to be had now.
func (s *schedule) entryAt(t *rt.Thread, bci int32) threaded.Entry {
	s.mu.Lock()
	current := s.versions[bci]
	s.mu.Unlock()
	if current != nil {
		return current.Entry
	}
	if s.engine.options.NoRetranslation || s.method.Flow() == nil || !s.optimizing.CompareAndSwap(false, true) {
		return threaded.Entry{}
	}
	defer t.Samples.Spent(prof.Translation)
	defer s.optimizing.Store(false)
	arena := t.VM.Heap().NewArenaFor(heap.Dependent)
	arena.Pin()
	defer arena.Unpin()
	translation, err := s.method.Optimize(t.VM, bci, arena)
	if err != nil {
		arena.Retire()
		return threaded.Entry{}
	}
	s.install(&version{Translation: translation, schedule: s, bci: bci})
	return translation.Entry
}

func (s *schedule) install(v *version) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v.OnExit = v.countExit
	v.Arena().OnUnload = v.unload
	// An exit that never goes away must not bring versions without end.
	const patience, maxDoublings = 4, 30
	v.exitsLeft.Store(int64(20+v.Steps/4) << min(max(s.discarded-patience, 0), maxDoublings))
	s.versions[v.bci] = v
	if v.bci == ir.MethodEntry {
		s.method.SetEntry(v.Entry)
	}
	s.engine.log.made(v)
}

// countExit notes an exit, and after many sends calls and loops back to segments, to learn what was missed.
func (v *version) countExit() {
	if v.exitsLeft.Add(-1) != 0 {
		return
	}
	s := v.schedule
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discarded++
	v.withdraw()
}

// unload is called when no frame runs the version, and either it has been withdrawn or one of its classes is going.
func (v *version) unload() {
	s := v.schedule
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.versions[v.bci] == v {
		v.withdraw()
	}
}

// withdraw keeps further frames from entering the version. The schedule is locked.
func (v *version) withdraw() {
	s := v.schedule
	v.Arena().Retire()
	s.engine.log.withdrawn(v)
	delete(s.versions, v.bci)
	if v.bci == ir.MethodEntry {
		s.setCalls(s.engine.HotCalls() / 2)
		s.method.ResetEntry()
	}
}
