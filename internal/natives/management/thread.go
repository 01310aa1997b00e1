package management

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/accounting"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
)

// unknown is the figure for a thread that is not alive.
const unknown = -1

func threadNatives(s *switches) rt.Natives {
	return rt.Natives{
		"getThreads":                    rt.Func0(threads),
		"getThreadInfo1":                rt.Proc3(threadInfos),
		"dumpThreads0":                  rt.Func4(dumpThreads),
		"findMonitorDeadlockedThreads0": deadlocked(false),
		"findDeadlockedThreads0":        deadlocked(true),
		"resetPeakThreadCount0":         rt.Proc0(resetPeak),

		"getThreadTotalCpuTime0":        rt.Func1(clock(totalTime).one),
		"getThreadTotalCpuTime1":        rt.Proc2(clock(totalTime).many),
		"getThreadUserCpuTime0":         rt.Func1(clock(userTime).one),
		"getThreadUserCpuTime1":         rt.Proc2(clock(userTime).many),
		"getThreadAllocatedMemory0":     rt.Func1(measure(allocated).one),
		"getThreadAllocatedMemory1":     rt.Proc2(measure(allocated).many),
		"getTotalThreadAllocatedMemory": figure(allocatedByAll),

		"setThreadCpuTimeEnabled0":              switchOf(accounting.TimeCPU),
		"setThreadContentionMonitoringEnabled0": switchOf(accounting.TimeStalls),
		"resetContentionTimes0":                 rt.Nothing(), // TimeStalls, which follows it, does that
		"setThreadAllocatedMemoryEnabled0":      switchOf(func(_ *rt.VM, on bool) { s.hideAllocation.Store(!on) }),
	}
}

func switchOf(turn func(vm *rt.VM, on bool)) rt.Native {
	return rt.Proc1(func(t *rt.Thread, on bool) error {
		turn(t.VM, on)
		return nil
	})
}

func resetPeak(t *rt.Thread) error {
	t.VM.ResetPeakThreads()
	return nil
}

func threads(t *rt.Thread) (rt.Handle, error) {
	var objects []rt.Handle
	t.StopTheWorld(func() {
		for _, other := range inspect.JavaThreads(t) {
			objects = append(objects, t.Hold(other.Object()))
		}
	})
	return rt.MapToArray(t, t.VM.Known.Thread, objects, itself)
}

func deadlocked(synchronizers bool) rt.Native {
	return rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
		var chains [][]rt.Handle
		t.StopTheWorld(func() { chains = inspect.Deadlocks(t, synchronizers) })
		if chains == nil {
			return rt.Handle{}, nil
		}
		return rt.MapToArray(t, t.VM.Known.Thread, slices.Concat(chains...), itself)
	})
}

// A measure reads one figure of a thread that is the caller's own or stopped.
type measure func(*rt.Thread) int64

// one takes the id 0 for the current thread.
func (m measure) one(t *rt.Thread, id int64) (int64, error) {
	if id == 0 {
		return m(t), nil
	}
	return m.of(t, []int64{id})[0], nil
}

func (m measure) many(t *rt.Thread, ids, results rt.Handle) error {
	figures := m.of(t, slices.Clone(rt.Elements[int64](ids)))
	copy(rt.Elements[int64](results), figures)
	return nil
}

func (m measure) of(t *rt.Thread, ids []int64) []int64 {
	figures := slices.Repeat([]int64{unknown}, len(ids))
	t.StopTheWorld(func() {
		for i, other := range inspect.ThreadsWithIDs(t, ids) {
			if other.Thread != nil {
				figures[i] = m(other.Thread)
			}
		}
	})
	return figures
}

func totalTime(t *rt.Thread) int64 { return t.CPU.Used().Total.Nanoseconds() }

func userTime(t *rt.Thread) int64 { return t.CPU.Used().User.Nanoseconds() }

// A clock is a measure of processor time, which the VM measures only once it has been asked for.
type clock measure

func (c clock) one(t *rt.Thread, id int64) (int64, error) {
	accounting.MeasureCPU(t)
	return measure(c).one(t, id)
}

func (c clock) many(t *rt.Thread, ids, results rt.Handle) error {
	accounting.MeasureCPU(t)
	return measure(c).many(t, ids, results)
}

func allocated(t *rt.Thread) int64 { return int64(t.Meter.Allocated()) }

func allocatedByAll(t *rt.Thread) (bytes int64) {
	t.StopTheWorld(func() { bytes = int64(t.VM.Allocated()) })
	return bytes
}
