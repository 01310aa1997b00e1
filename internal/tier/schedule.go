package tier

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/threaded"
)

// A schedule holds the versions of one hot method.
type schedule struct {
	engine *Engine
	method *threaded.Method
	// compiles says that versions are to be machine code. It is cleared once the compiler has given up.
	compiles atomic.Bool
	// optimizing is set while a thread makes closures. Others go on in segments meanwhile.
	optimizing atomic.Bool

	// mu guards the rest. Nobody reaches a safepoint while holding it.
	mu sync.Mutex
	// versions has the current one for each entry: ir.MethodEntry or the header of a loop.
	versions map[int32]*version
	// discarded counts the versions that had too many exits.
	discarded int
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

// entryAt returns the entry of the version from bci, and asks for one if need be. It is zero if there is none to be had now.
func (s *schedule) entryAt(t *rt.Thread, bci int32) threaded.Entry {
	switch current := s.current(bci); {
	case !current.IsZero() || s.engine.options.NoRetranslation || s.engine.isDeferring.Load():
		return current
	case s.compiles.Load():
		done := s.engine.compiler.queue.add(t.VM, job{s, bci})
		if s.engine.options.Compiler.Batch {
			t.Blocking(func() { <-done })
		}
	case s.method.Flow() != nil && s.optimizing.CompareAndSwap(false, true):
		s.optimizeClosures(t, bci)
		s.optimizing.Store(false)
	}
	return s.current(bci)
}

func (s *schedule) current(bci int32) threaded.Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	if v := s.versions[bci]; v != nil {
		return v.entry
	}
	return threaded.Entry{}
}

func (s *schedule) optimizeClosures(t *rt.Thread, bci int32) {
	defer t.Samples.Spent(prof.Translation)
	arena := t.VM.Heap().NewArenaFor(heap.Dependent)
	arena.Pin()
	defer arena.Unpin()
	translation, err := s.method.Optimize(t.VM, bci, arena)
	if err != nil {
		arena.Retire()
		return
	}
	v := &version{job: job{s, bci}, entry: translation.Entry, arena: arena, closures: translation}
	translation.OnExit = v.countExit
	s.install(v, 20+translation.Steps/4)
}

// install makes a version the current one. It is replaced after that many exits.
func (s *schedule) install(v *version, exits int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if previous := s.versions[v.bci]; previous != nil {
		previous.withdraw(whenReplaced)
	}
	v.arena.OnUnload = v.unload
	// An exit that never goes away must not bring versions without end.
	const patience, maxDoublings = 4, 30
	v.exitsLeft.Store(int64(exits) << min(max(s.discarded-patience, 0), maxDoublings))
	s.versions[v.bci] = v
	if v.bci == ir.MethodEntry {
		s.method.SetEntry(v.entry)
		if m := s.method.Method; v.code != nil && (!threaded.RunsInGo(m) || m.Has(loader.CompilesWellIfShort)) {
			s.setMachine(v.code.Body())
		}
	}
	s.engine.log.made(v)
}

// setMachine has machine code call the method at an address. Tables name the original of one that an agent has redefined.
func (s *schedule) setMachine(address uintptr) {
	if m := s.method.Method; !m.IsReplaced() {
		atomic.StoreUintptr(&m.Machine, address)
		atomic.StoreUintptr(&m.Original().Machine, address)
	}
}

// hasGuessedBadly reports whether so many versions have been discarded that the next should take less for granted.
func (s *schedule) hasGuessedBadly() bool {
	const limit = 6
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.discarded >= limit
}
