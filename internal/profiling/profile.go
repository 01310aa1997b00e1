// Package profiling runs the profiles of a VM and serves them over HTTP, for the command and the Go API alike.
// It joins the runtime's samplers to the recorders of package prof. A [Profile] stays readable after its VM has been freed.
package profiling

import (
	"cmp"
	"io"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/sampling"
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

// StartCPU samples the Java threads that are on a CPU, once in each period. 0 means 4 ms.
func StartCPU(vm *rt.VM, period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultCPUPeriod)
	recorder := prof.NewCPU(period)
	return &Profile{recorder.Write, sync.OnceFunc(sampling.CPU(vm, recorder, period))}
}

// StartWall samples every Java thread, with its state as a label, once in each period. 0 means 20 ms.
func StartWall(vm *rt.VM, period time.Duration) *Profile {
	period = cmp.Or(max(period, 0), defaultWallPeriod)
	recorder := prof.NewWall(period)
	return &Profile{recorder.Write, sync.OnceFunc(sampling.Wall(vm, recorder, period))}
}

// StartMemory samples allocations, rate bytes apart on average. 0 means 512 KiB, and 1 every object.
//
// Write collects the whole heap first, so that no garbage counts as in use. Once the profile has ended, by Stop
// or with the VM, the in-use figures are those of that moment, or of an OutOfMemoryError at which the heap held more.
func StartMemory(vm *rt.VM, rate int) *Profile {
	recorder := prof.NewMemory(cmp.Or(max(rate, 0), defaultMemoryRate))
	write := func(w io.Writer) error {
		sampling.CountInUse(vm, recorder)
		return recorder.Write(w)
	}
	return &Profile{write, sync.OnceFunc(sampling.Memory(vm, recorder))}
}

// StartMutex records the time that threads wait for monitors and for the locks of java.util.concurrent.
func StartMutex(vm *rt.VM) *Profile {
	recorder := prof.NewMutex()
	return &Profile{recorder.Write, sync.OnceFunc(sampling.Locks(vm, recorder))}
}
