package rt

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/cgroup"
)

const (
	// UnrationedCalls may be under way without a look at the limits, which most programs thus never read.
	UnrationedCalls = 4
	// maxShare keeps two shares under Go's own limit of 10,000 system threads.
	minShare, maxShare = 4, 4096
)

// systemThreads rations the system's threads, since Go ends the process when it cannot make one.
type systemThreads struct {
	unrationed atomic.Int32
	measure    sync.Once
	// calls has an element for each rationed call that is under way.
	calls chan struct{}
}

func (s *systemThreads) rationed() chan struct{} {
	s.measure.Do(func() {
		limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
		_ = unix.Getrlimit(unix.RLIMIT_NPROC, &limit) // fails only for a resource that does not exist
		// Other processes count against these limits too.
		s.calls = make(chan struct{}, max(min(limit.Cur/4, cgroup.MaxTasks()/4, maxShare), minShare))
	})
	return s.calls
}

// SystemThreadShare returns how many system threads may be taken for one purpose.
func (vm *VM) SystemThreadShare() int { return cap(vm.system.rationed()) }

// InSystem is Blocking for a call that holds a system thread while it lasts. When too many do, it waits for its turn.
func (t *Thread) InSystem(call func()) {
	t.Blocking(func() {
		s := &t.VM.system
		if s.unrationed.Add(1) <= UnrationedCalls {
			call()
			s.unrationed.Add(-1)
			return
		}
		s.unrationed.Add(-1)
		select {
		case s.rationed() <- struct{}{}:
			call()
			<-s.calls
		case <-t.VM.Halted():
		}
	})
}

// hasMemoryForThread refuses a thread while that can still be an error: Linux would kill the process instead.
func (vm *VM) hasMemoryForThread() bool {
	// bytesPerThread allows for a page of stack and one of page table, a goroutine's stack and the records.
	const alwaysAffordable, bytesPerThread = 1000, 20 << 10
	table, live := &vm.threads, vm.ThreadCounts().Live
	if live < alwaysAffordable {
		return true
	}
	table.measure.Do(func() {
		table.affordable = MaxThreads
		if memory, err := vm.Collector.MachineMemory(); err == nil {
			table.affordable = int(memory / bytesPerThread)
		}
	})
	return live < table.affordable
}
