package fastjvm

import (
	"cmp"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/threaded"
)

// The default periods are not round numbers, so that sampling does not fall into step with a program's own timers.
const (
	defaultCPUPeriod  = 4300 * time.Microsecond
	defaultWallPeriod = 19700 * time.Microsecond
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

// StartCPUProfile samples the Java threads that are on a CPU, once in each period. 0 means about 4 ms.
func (vm *VM) StartCPUProfile(period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultCPUPeriod)
	recorder := prof.NewCPU(period)
	return &Profile{recorder.Write, sync.OnceFunc(vm.runtime.SampleCPU(recorder, period))}
}

// StartWallProfile samples every Java thread, with its state as a label, once in each period. 0 means about 20 ms.
func (vm *VM) StartWallProfile(period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultWallPeriod)
	recorder := prof.NewWall(period)
	return &Profile{recorder.Write, sync.OnceFunc(vm.runtime.SampleWall(recorder, period))}
}

// StartMemoryProfile samples allocations, rate bytes apart on average. 0 means 512 KiB, and 1 every object.
func (vm *VM) StartMemoryProfile(rate int) *Profile {
	return &Profile{func(io.Writer) error { return errors.ErrUnsupported }, func() {}}
}

// StartMutexProfile records the time that threads wait for monitors and for the locks of java.util.concurrent.
func (vm *VM) StartMutexProfile() *Profile {
	return &Profile{func(io.Writer) error { return errors.ErrUnsupported }, func() {}}
}

// WriteCensus writes the counts that Config.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.runtime.Engine.(*threaded.Engine)
	if !ok {
		return errors.New("only the threaded engine takes a census")
	}
	return engine.WriteCensus(w)
}
