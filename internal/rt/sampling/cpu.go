package sampling

import (
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/cputime"
	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/prof"
)

// Signals take the samples, and a patrol looks after the threads. It comes often at first, since a thread that Go has
// moved to a system thread without a clock is not sampled until then.
const (
	firstPatrolPeriod = time.Millisecond
	patrolPeriod      = 40 * time.Millisecond
)

// CPU adds a thread's stack to a profile for each period of processor time that it uses, until the VM halts or stop is called.
func CPU(vm *rt.VM, into *prof.Recorder, period time.Duration) (stop func()) {
	vm.ExposeCode()
	stopClocks := interrupt.Clock(period)
	if stopClocks == nil {
		return cpuWithoutSignals(vm, into, period)
	}
	remove := vm.Profiles.AddCPU(into)
	p := &cpuProfile{vm: vm, into: into, period: period, usedBefore: cputime.OfProcess()}
	follow(vm.AwakeThreads())
	return slowingTo(vm, firstPatrolPeriod, patrolPeriod, p.patrol, func() {
		stopClocks()
		p.addUnclaimed()
		remove()
	})
}

type cpuProfile struct {
	vm     *rt.VM
	into   *prof.Recorder
	period time.Duration
	// usedBefore is the time of the process at the start, and unclaimed what the profile has under prof.Unclaimed.
	usedBefore, unclaimed time.Duration
}

func (p *cpuProfile) patrol() {
	p.vm.WithThreads(func(awake, _ []*rt.Thread) {
		follow(awake)
		for _, t := range awake {
			if t.Samples.IsDue() { // a call of C or of the system may outlast the profile
				t.IfSafe(func() { settle(t) })
			}
		}
		p.addUnclaimed()
	})
}

func settle(t *rt.Thread) {
	if t.Object() != heap.Null {
		t.Samples.Settle()
	}
}

func follow(threads []*rt.Thread) {
	for _, t := range threads {
		t.Samples.Follow()
	}
}

// addUnclaimed makes the profile add up to the time of the process, if that is all the VM's.
func (p *cpuProfile) addUnclaimed() {
	if !p.vm.Tuning.OwnsProcess {
		return
	}
	claimed := p.into.Time() - p.unclaimed
	unclaimed := max(cputime.OfProcess()-p.usedBefore-claimed, 0).Truncate(p.period)
	if change := unclaimed - p.unclaimed; change != 0 {
		p.into.Add(rt.Stack{{Work: prof.Unclaimed}}, prof.Labels{}, int64(change/p.period), change.Nanoseconds())
	}
	p.unclaimed = unclaimed
}

// cpuWithoutSignals shares out the time of the process among the threads that it finds running, at their next polls.
func cpuWithoutSignals(vm *rt.VM, into *prof.Recorder, period time.Duration) (stop func()) {
	lastTick, lastUsed := time.Now(), cputime.OfProcess()
	tick := func() {
		now, used := time.Now(), cputime.OfProcess()
		running := slices.DeleteFunc(vm.AwakeThreads(), func(t *rt.Thread) bool { return !t.IsRunning() })
		for _, t := range running {
			weight := min(now.Sub(lastTick), (used-lastUsed)/time.Duration(len(running)))
			t.Samples.Request(&rt.Sample{Into: into, Weight: weight})
		}
		lastTick, lastUsed = now, used
	}
	return every(vm, period, tick, func() {})
}
