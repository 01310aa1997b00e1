package sampling

import (
	"iter"
	"math/rand/v2"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/prof"
)

// Wall adds the stack of every thread to a profile once in each period, with its state as a label, until the VM halts or stop is called.
func Wall(vm *rt.VM, into *prof.Recorder, period time.Duration) (stop func()) {
	vm.ExposeCode()
	stopListening := interrupt.Listen()
	if stopListening == nil {
		stopListening = func() {}
	}
	lastTick := time.Now()
	tick := func() {
		vm.WithThreads(func(awake, byNumber []*rt.Thread) {
			now := time.Now()
			for t, standsFor := range wallSampled(awake, byNumber) {
				sampleWall(t, &rt.Sample{Into: into, Weight: now.Sub(lastTick) * time.Duration(standsFor)})
			}
			lastTick = now
		})
	}
	return every(vm, period, tick, stopListening)
}

func sampleWall(t *rt.Thread, sample *rt.Sample) {
	wasSafe := t.IfSafe(func() {
		if t.Object() != heap.Null {
			t.Samples.Settle()
			sample.Labels.State = whileSafe(t.Status())
			sample.Record(t, t.AppendStack(nil))
		}
	})
	if !wasSafe {
		sample.Labels.State = "running"
		t.Samples.Request(sample)
	}
}

// maxWallSampled is about the most virtual threads whose stacks are walked in one tick.
const maxWallSampled = 256

// wallSampled yields threads, each with the number that it stands for: every platform thread, and of many virtual threads a random few.
func wallSampled(awake, byNumber []*rt.Thread) iter.Seq2[*rt.Thread, int] {
	return func(yield func(*rt.Thread, int) bool) {
		for _, t := range awake {
			if !t.IsVirtual() && !yield(t, 1) {
				return
			}
		}
		stride := 1 + len(byNumber)/maxWallSampled
		for i := rand.N(stride); i < len(byNumber); i += stride {
			if t := byNumber[i]; t != nil && t.IsVirtual() && !yield(t, stride) {
				return
			}
		}
	}
}

// whileSafe names the state of a thread that is not running.
func whileSafe(s threadstate.Status) string {
	switch s {
	case threadstate.Sleeping:
		return "sleeping"
	case threadstate.Waiting, threadstate.WaitingTimed:
		return "waiting"
	case threadstate.Parked, threadstate.ParkedTimed:
		return "parked"
	case threadstate.BlockedOnLock:
		return "blocked"
	}
	return "io"
}
