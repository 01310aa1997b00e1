package rt

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/prof"
	"golang.org/x/sys/unix"
)

// A Sample is time that a thread has yet to record in a profile. Nothing is stopped for
// one: the thread finds it when it next polls, or when it ends some work of the VM's own.
type Sample struct {
	into   *prof.Recorder
	labels prof.Labels
	weight time.Duration
	next   *Sample
}

// SampleCPU adds the stack of every running thread to a profile once in each period, until the VM halts or stop is called.
func (vm *VM) SampleCPU(into *prof.Recorder, period time.Duration) (stop func()) {
	budget := cpuBudget{lastTick: time.Now(), lastUsed: processCPUTime()}
	return vm.every(period, func() {
		running := slices.DeleteFunc(vm.AwakeThreads(), func(t *Thread) bool { return !t.isRunning() })
		weight := budget.share(time.Now(), processCPUTime(), len(running))
		for _, t := range running {
			t.request(&Sample{into: into, weight: weight})
		}
	})
}

// SampleWall is SampleCPU for every thread, with its state as a label.
func (vm *VM) SampleWall(into *prof.Recorder, period time.Duration) (stop func()) {
	lastTick := time.Now()
	return vm.every(period, func() {
		vm.world.Lock()
		defer vm.world.Unlock()
		now := time.Now()
		for t, standsFor := range vm.wallSampled {
			sample := &Sample{into: into, weight: now.Sub(lastTick) * time.Duration(standsFor)}
			if !t.running.TryLock() {
				sample.labels.State = "running"
				t.request(sample)
				continue
			}
			if t.object != heap.Null {
				sample.labels.State = t.Status().whileSafe()
				sample.Record(t, t.AppendStack(nil))
			}
			t.running.Unlock()
		}
		lastTick = now
	})
}

// maxWallSampled is about the most virtual threads whose stacks are walked in one tick.
const maxWallSampled = 256

// wallSampled yields threads, each with the number that it stands for: every platform thread,
// and of many virtual threads a random few. The caller holds the world's lock.
func (vm *VM) wallSampled(yield func(*Thread, int) bool) {
	table := &vm.threads
	for _, t := range table.awake {
		if !t.virtual && !yield(t, 1) {
			return
		}
	}
	stride := 1 + len(table.byNumber)/maxWallSampled
	for i := rand.N(stride); i < len(table.byNumber); i += stride {
		if t := table.byNumber[i]; t != nil && t.virtual && !yield(t, stride) {
			return
		}
	}
}

// whileSafe names the state of a thread that is not running.
func (s Status) whileSafe() string {
	switch s {
	case Sleeping:
		return "sleeping"
	case Waiting, WaitingTimed:
		return "waiting"
	case Parked, ParkedTimed:
		return "parked"
	case BlockedOnLock:
		return "blocked"
	}
	return "io"
}

func (vm *VM) every(period time.Duration, tick func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go vm.Guard(func() {
		defer close(stopped)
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

func (t *Thread) request(s *Sample) {
	for s.next = t.samples.Load(); !t.samples.CompareAndSwap(s.next, s); {
		s.next = t.samples.Load()
	}
	t.PollSoon()
}

// TakeSamples returns the samples that are due, or nil. An engine that calls it before Poll can place them better.
func (t *Thread) TakeSamples() *Sample {
	if t.samples.Load() == nil {
		return nil
	}
	return t.samples.Swap(nil)
}

// Spent charges the samples that are due to the top frame, or to some work that the VM has just done for it.
func (t *Thread) Spent(on prof.Work) {
	if due := t.TakeSamples(); due != nil {
		var stack Stack
		if on != "" {
			stack = Stack{{Work: on}}
		}
		due.Record(t, t.AppendStack(stack))
	}
}

// Record adds the sample, and those taken with it, to their profiles.
func (s *Sample) Record(t *Thread, stack Stack) {
	for name := t.name(); s != nil; s = s.next {
		s.labels.Thread = name
		s.into.Add(stack, s.labels, 1, s.weight.Nanoseconds())
	}
}

// A Stack is the frames of a sample, innermost first.
type Stack []prof.Frame

// Append adds an instruction's method and those that it is inlined into.
func (s Stack) Append(scope *Scope, bci int32) Stack {
	for ; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
		if m := scope.Method; m != nil && !m.IsAbstract() {
			s = append(s, prof.Frame{Method: m, BCI: bci, Inlined: scope.Caller != nil})
		}
	}
	return s
}

// AppendStack appends the thread's innermost frames.
func (t *Thread) AppendStack(stack Stack) Stack {
	for _, site := range t.Frames() {
		if stack = stack.Append(site.Scope, site.BCI); len(stack) >= MaxTraceDepth {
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
