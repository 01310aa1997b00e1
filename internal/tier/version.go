package tier

import (
	"math/rand/v2"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/threaded"
)

// A version is optimized code for one entry of a method.
type version struct {
	job
	entry threaded.Entry
	arena *heap.Arena
	// It is either closures, or code that relies on some assumptions.
	closures    *threaded.Translation
	code        *machine.Code
	assumptions []build.Assumption
	// mayRedefine is the registry's when the compilation began.
	mayRedefine bool

	id int32 // in the compilationLog
	// exitsLeft counts down to the point where optimizing again costs less than exits have.
	exitsLeft atomic.Int64
}

// countExit notes an exit from closures, and after many sends calls and loops back to segments, to learn what was missed.
func (v *version) countExit() {
	if v.isWornOut() {
		v.withdrawIfCurrent(afterExits)
	}
}

func (v *version) isWornOut() bool {
	// Asking again moves a job ahead in the queue.
	const reminder = 32
	left := v.exitsLeft.Add(-1)
	if left > 0 || left%reminder != 0 {
		return false
	}
	s := v.schedule
	s.mu.Lock()
	defer s.mu.Unlock()
	if left == 0 {
		s.discarded++
	}
	return s.versions[v.bci] == v
}

// noteExit notes an exit from machine code. After many, it asks for new code; the old serves until that is there.
func (v *version) noteExit(t *rt.Thread, why feedback.Failure, at ssa.Position) {
	e := v.schedule.engine
	if why == 0 { // under stress
		const exitsForEachDrop = 50
		if rand.IntN(exitsForEachDrop) == 0 {
			t.AtNextPoll(e.dropAtRandom)
		}
		return
	}
	threaded.FeedbackOf(at.Scope.Method).NoteFailure(int(max(at.BCI, 0)), why)
	e.log.exited(v, why, at)
	switch {
	case !v.isWornOut():
	case e.options.Compiler.Batch || !v.schedule.compiles.Load():
		v.withdrawIfCurrent(afterExits)
	default:
		e.compiler.queue.add(t.VM, v.job)
	}
}

func (e *Engine) dropAtRandom(t *rt.Thread) {
	t.StopTheWorld(func() {
		const share = 4
		for _, site := range t.Frames() {
			if code, isMachine := site.Scope.Body.Code.(*machine.Code); isMachine && rand.IntN(share) == 0 {
				code.Owner.(*version).invalidate(underStress)
			}
		}
	})
}

// invalidate makes even the frames that run the version leave it. The world must be stopped.
func (v *version) invalidate(why string) {
	v.code.Invalidate()
	v.withdrawIfCurrent(why)
}

// unload is called when no frame runs the version, and either it has been withdrawn or one of its classes is going.
func (v *version) unload() {
	v.withdrawIfCurrent(whenUnloaded)
	if v.code != nil {
		v.schedule.engine.dependents.remove(v)
		v.code.Free()
	}
}

func (v *version) withdrawIfCurrent(why string) {
	s := v.schedule
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.versions[v.bci] != v {
		return
	}
	v.withdraw(why)
	if v.bci == ir.MethodEntry {
		s.setCalls(s.engine.HotCalls() / 2)
		s.method.ResetEntry()
		s.setMachine(s.engine.Uncompiled(s.method.Method))
	}
}

// withdraw leaves the version to the frames that run it. The schedule is locked.
func (v *version) withdraw(why string) {
	v.arena.Retire()
	v.schedule.engine.log.withdrawn(v, why)
	delete(v.schedule.versions, v.bci)
}
