// Package sampling feeds the profiles of a running VM: processor time, wall time, allocation and waits for locks.
//
// Taking a sample stops no thread, runs no Java code and makes no object. A stack is walked only by its own thread, or while that is safe.
package sampling

import (
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/cputime"
	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/prof"
)

// CPU adds the stack of every running thread to a profile once in each period, until the VM halts or stop is called.
func CPU(vm *rt.VM, into *prof.Recorder, period time.Duration) (stop func()) {
	compiler := &vm.CPU.Compiler
	compiler.Watchers.Add(1)
	used := func() time.Duration { return cputime.OfProcess() - compiler.Used() }
	budget := cpuBudget{lastTick: time.Now(), lastUsed: used()}
	stopTicks := every(vm, period, func() {
		running := slices.DeleteFunc(vm.AwakeThreads(), func(t *rt.Thread) bool { return !t.IsRunning() })
		weight := budget.share(time.Now(), used(), len(running))
		for _, t := range running {
			t.Samples.Request(&rt.Sample{Into: into, Weight: weight})
		}
	})
	return func() {
		stopTicks()
		compiler.Watchers.Add(-1)
	}
}

// Wall is CPU for every thread, with its state as a label.
func Wall(vm *rt.VM, into *prof.Recorder, period time.Duration) (stop func()) {
	lastTick := time.Now()
	return every(vm, period, func() {
		vm.WithThreads(func(awake, byNumber []*rt.Thread) {
			now := time.Now()
			for t, standsFor := range wallSampled(awake, byNumber) {
				sampleWall(t, &rt.Sample{Into: into, Weight: now.Sub(lastTick) * time.Duration(standsFor)})
			}
			lastTick = now
		})
	})
}

func sampleWall(t *rt.Thread, sample *rt.Sample) {
	wasSafe := t.IfSafe(func() {
		if t.Object() != heap.Null {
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

func every(vm *rt.VM, period time.Duration, tick func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go vm.Guard(func() {
		defer close(stopped)
		if _, codeEnd := vm.Engine.CodeBounds(); codeEnd != 0 {
			uninstall := interrupt.Install()
			defer uninstall()
		}
		for {
			// A fixed period could fall into step with the program's own timers.
			select {
			case <-time.After(period/2 + rand.N(period)):
				tick()
			case <-stopping:
				return
			case <-vm.Halted():
				return
			}
		}
	})
	return func() {
		close(stopping)
		<-stopped
	}
}

// A cpuBudget says how much time a sample stands for. That is the time since the previous tick,
// which may have been late; but a thread that counts as running may be waiting for a core,
// so the samples together never get more than the process has really used.
type cpuBudget struct {
	lastTick time.Time
	lastUsed time.Duration
	// unspent is CPU time that no sample stands for yet, such as that of a thread that works in short bursts.
	unspent time.Duration
}

// maxUnspent keeps work done outside Java from paying for samples long afterwards.
const maxUnspent = 100 * time.Millisecond

// share returns the weight of each of a tick's samples. used is the CPU time of the process so far, less the compiler's.
func (b *cpuBudget) share(now time.Time, used time.Duration, samples int) (weight time.Duration) {
	b.unspent += used - b.lastUsed
	if samples > 0 {
		weight = min(now.Sub(b.lastTick), max(b.unspent, 0)/time.Duration(samples))
	}
	b.lastTick, b.lastUsed, b.unspent = now, used, min(b.unspent-weight*time.Duration(samples), maxUnspent)
	return weight
}
