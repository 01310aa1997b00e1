package fastjvm

import (
	"cmp"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/prof"
)

const (
	defaultCPUPeriod  = 4 * time.Millisecond
	defaultWallPeriod = 20 * time.Millisecond
	defaultMemoryRate = 512 << 10
)

// A Profile records what Java code does, from its start until Stop or the end of the VM.
// Any goroutine may use it, while the VM runs or after it has halted.
type Profile struct {
	write func(io.Writer) error
	stop  func()
}

// Write writes what has been recorded so far, in pprof's format. It may be called any number of times.
func (p *Profile) Write(w io.Writer) error { return p.write(w) }

// Stop ends recording.
func (p *Profile) Stop() { p.stop() }

// StartCPUProfile samples the Java threads that are on a CPU, once in each period. 0 means 4 ms.
func (vm *VM) StartCPUProfile(period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultCPUPeriod)
	recorder := prof.NewCPU(period)
	return &Profile{recorder.Write, sync.OnceFunc(vm.runtime.SampleCPU(recorder, period))}
}

// StartWallProfile samples every Java thread, with its state as a label, once in each period. 0 means 20 ms.
func (vm *VM) StartWallProfile(period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultWallPeriod)
	recorder := prof.NewWall(period)
	return &Profile{recorder.Write, sync.OnceFunc(vm.runtime.SampleWall(recorder, period))}
}

// StartMemoryProfile samples allocations, rate bytes apart on average. 0 means 512 KiB, and 1 every object.
//
// Write collects the whole heap first, so that no garbage counts as in use. Once the profile has ended, by Stop
// or with the VM, the in-use figures are those of that moment, or of an OutOfMemoryError at which the heap held more.
func (vm *VM) StartMemoryProfile(rate int) *Profile {
	recorder := prof.NewMemory(cmp.Or(max(rate, 0), defaultMemoryRate))
	write := func(w io.Writer) error {
		vm.runtime.CountInUse(recorder)
		return recorder.Write(w)
	}
	return &Profile{write, sync.OnceFunc(vm.runtime.ProfileMemory(recorder))}
}

// StartMutexProfile records the time that threads wait for monitors and for the locks of java.util.concurrent.
func (vm *VM) StartMutexProfile() *Profile {
	recorder := prof.NewMutex()
	return &Profile{recorder.Write, sync.OnceFunc(vm.runtime.ProfileMutexes(recorder))}
}

// WriteCensus writes the counts that Config.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.runtime.Engine.(*tier.Engine)
	if !ok {
		return errors.New("only the threaded engine takes a census")
	}
	return engine.WriteCensus(w)
}
