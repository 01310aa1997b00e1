package fastjvm

import (
	"io"
	"net/http"
	"time"

	"github.com/fastjvm/fastjvm/internal/profiling"
)

// A Profile records what Java code does, from its start until Stop or the end of the VM.
// Any goroutine may use it, while the VM runs or after it has halted.
type Profile struct{ recording *profiling.Profile }

// Write writes what has been recorded so far, in pprof's format. It may be called any number of times.
func (p *Profile) Write(w io.Writer) error { return p.recording.Write(w) }

// Stop ends recording.
func (p *Profile) Stop() { p.recording.Stop() }

// StartCPUProfile samples the Java threads that are on a CPU, once in each period. 0 means 4 ms.
func (vm *VM) StartCPUProfile(period time.Duration) *Profile {
	return &Profile{profiling.StartCPU(vm.machine.Runtime, period)}
}

// StartWallProfile samples every Java thread, with its state as a label, once in each period. 0 means 20 ms.
func (vm *VM) StartWallProfile(period time.Duration) *Profile {
	return &Profile{profiling.StartWall(vm.machine.Runtime, period)}
}

// StartMemoryProfile samples allocations, rate bytes apart on average. 0 means 512 KiB, and 1 every object.
//
// Write collects the whole heap first, so that no garbage counts as in use. Once the profile has ended, by Stop
// or with the VM, the in-use figures are those of that moment, or of an OutOfMemoryError at which the heap held more.
func (vm *VM) StartMemoryProfile(rate int) *Profile {
	return &Profile{profiling.StartMemory(vm.machine.Runtime, rate)}
}

// StartRetainedProfile shows what keeps memory alive: its stacks are paths from the roots through classes and fields.
//
// It samples nothing. Write collects the whole heap and then walks it, while Java's threads wait. Once the profile has ended,
// by Stop or with the VM, the figures are those of that moment, or of an OutOfMemoryError at which the heap held more.
func (vm *VM) StartRetainedProfile() *Profile {
	return &Profile{profiling.StartRetained(vm.machine.Runtime)}
}

// StartMutexProfile records the time that threads wait for monitors and for the locks of java.util.concurrent.
func (vm *VM) StartMutexProfile() *Profile {
	return &Profile{profiling.StartMutex(vm.machine.Runtime)}
}

// LiveProfiles says what a ProfileHandler serves.
type LiveProfiles struct {
	// CPUPeriod is the period of the CPU profiles that requests start, as for StartCPUProfile.
	CPUPeriod time.Duration
	// Memory and Mutex are profiles under way. The addresses of one that is nil are not found.
	Memory, Mutex *Profile
}

// ProfileHandler serves profiles of the Java program under /debug/pprof/, as net/http/pprof does those of a Go program.
// A request whose context ends early is answered with what has been recorded until then.
func (vm *VM) ProfileHandler(live LiveProfiles) http.Handler {
	served := profiling.Live{CPUPeriod: live.CPUPeriod, ThreadDump: vm.WriteThreadDump}
	if live.Memory != nil {
		served.Memory = live.Memory.recording
	}
	if live.Mutex != nil {
		served.Mutex = live.Mutex.recording
	}
	return profiling.Handler(vm.machine.Runtime, served)
}
