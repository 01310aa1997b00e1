package osthread

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// idleThreads are the JDK's own, which nearly always wait.
	idleThreads = 4
	// Go's scheduler searches all its processors for work, so they are limited to extraProcessors beyond the cores.
	extraProcessors = 30
)

// A Parallelism raises GOMAXPROCS as a program starts platform threads, and so is only for a VM that owns its process.
//
// Go lets a goroutine that wakes wait 10 to 20 ms for a busy one to be preempted. Given a processor of Go's
// for each thread, it is Linux that shares out the cores, and that runs a thread as soon as it wakes.
// The zero value is ready.
type Parallelism struct {
	mu sync.Mutex
	// cores is GOMAXPROCS as it was before the first raise, and 0 until then.
	cores atomic.Int32
}

// Cores returns GOMAXPROCS as it would be without any raise. p may be nil.
func (p *Parallelism) Cores() int {
	current := runtime.GOMAXPROCS(0) // first, since a raise sets cores before this
	if p == nil {
		return current
	}
	return cmp.Or(int(p.cores.Load()), current)
}

// Fit makes room for so many platform threads, as far as the ration allows. It may stop all goroutines for a moment.
func (p *Parallelism) Fit(threads int, ration *Ration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	cores, current := p.Cores(), runtime.GOMAXPROCS(0)
	needed := threads - idleThreads + 1 // the one is for the compiler
	if needed <= current {
		return
	}
	// Each processor may take a system thread, and most of those that the limits allow are for other purposes.
	most := cores + min(extraProcessors, ration.Share()/4)
	if current < most {
		p.cores.Store(int32(cores))
		runtime.GOMAXPROCS(min(max(needed, 2*current), most))
	}
}
