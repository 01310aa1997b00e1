package rt

import (
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/prof"
	"golang.org/x/sys/unix"
)

// SampleCPU adds the stack of every running thread to a CPU profile once in each period, until the
// VM halts or stop is called. Nothing is stopped for it: a thread records its own stack when it next polls.
func (vm *VM) SampleCPU(into *prof.Recorder, period time.Duration) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		budget := cpuBudget{lastTick: time.Now(), lastUsed: processCPUTime()}
		for {
			select {
			case <-ticker.C:
				vm.sampleRunningThreads(into, &budget)
			case <-stopping:
				return
			case <-vm.halted:
				return
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

func (vm *VM) sampleRunningThreads(into *prof.Recorder, budget *cpuBudget) {
	running := slices.DeleteFunc(vm.Threads(), func(t *Thread) bool { return !t.IsRunning() })
	weight := budget.share(time.Now(), processCPUTime(), len(running))
	for _, t := range running {
		t.AtNextPoll(func(t *Thread) {
			var buffer [64]prof.Frame
			into.Add(t.appendProfileStack(buffer[:0]), t.name(), 1, weight.Nanoseconds())
		})
	}
}

// appendProfileStack appends the thread's innermost frames.
func (t *Thread) appendProfileStack(stack []prof.Frame) []prof.Frame {
	for _, site := range t.Frames() {
		for scope, bci := site.Scope, site.BCI; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
			if m := scope.Method; m != nil && !m.IsAbstract() {
				stack = append(stack, prof.Frame{Method: m, BCI: bci, Inlined: scope.Caller != nil})
			}
		}
		if len(stack) >= MaxTraceDepth {
			break
		}
	}
	return stack
}

// name returns what Thread.getName would, or "" if the thread has no java.lang.Thread.
func (t *Thread) name() string {
	if t.object == heap.Null {
		return ""
	}
	defer t.Release(t.Held())
	return t.Hold(t.object).Get("name").Text()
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

// share returns the weight of each of a tick's samples. used is the CPU time of the process so far.
func (b *cpuBudget) share(now time.Time, used time.Duration, samples int) (weight time.Duration) {
	b.unspent += used - b.lastUsed
	if samples > 0 {
		weight = min(now.Sub(b.lastTick), b.unspent/time.Duration(samples))
	}
	b.lastTick, b.lastUsed, b.unspent = now, used, min(b.unspent-weight*time.Duration(samples), maxUnspent)
	return weight
}

func processCPUTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // fails only for a bad clock or address
	return time.Duration(used.Nano())
}
