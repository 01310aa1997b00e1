// Package accounting switches, for all threads of a VM, the measurements that cost something: processor time, and the time of stalls.
//
// Only a thread itself can pin its goroutine, so each changes its clock at its next poll.
package accounting

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/cputime"
)

// TimeStalls turns the timing of stalls on or off. Either way it starts again from zero.
func TimeStalls(vm *rt.VM, on bool) {
	vm.TimesStalls.Store(on)
	for _, t := range vm.Threads() {
		t.Stalls.ResetTimes(on)
	}
}

// TimeCPU says whether Java may ask for the processor time of threads, as it may at first. Turning it off unpins the threads.
func TimeCPU(vm *rt.VM, on bool) {
	vm.CPU.Disabled.Store(!on)
	chooseCPUClocks(vm)
}

// MeasureCPU must come before any thread's processor time is read. It is a safepoint.
func MeasureCPU(t *rt.Thread) {
	if !t.VM.CPU.Asked.Load() {
		t.StopTheWorld(func() { startMeasuring(t.VM) })
	}
	t.ChooseCPUClock()
}

func startMeasuring(vm *rt.VM) {
	if vm.CPU.Asked.Load() {
		return // another thread has just done so
	}
	var accounts []*cputime.Account
	for _, t := range platformThreads(vm) {
		accounts = append(accounts, &t.CPU)
	}
	vm.CPU.ScaleEstimates(accounts)
	vm.CPU.Asked.Store(true)
	chooseCPUClocks(vm)
}

// platformThreads finds them among the awake, since only virtual threads rest.
func platformThreads(vm *rt.VM) []*rt.Thread {
	return slices.DeleteFunc(vm.AwakeThreads(), (*rt.Thread).IsVirtual)
}

func chooseCPUClocks(vm *rt.VM) {
	for _, t := range platformThreads(vm) {
		t.AtNextPoll((*rt.Thread).ChooseCPUClock)
	}
}
