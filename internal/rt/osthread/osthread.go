// Package osthread rations the system's threads, since Go ends the process when it cannot make one.
//
// At most UnrationedCalls and one Share of calls are under way at once.
package osthread

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/rlimit"
)

const (
	// UnrationedCalls may be under way without a look at the limits, which most programs thus never read.
	UnrationedCalls = 4
	// maxShare keeps two shares under Go's own limit of 10,000 system threads.
	minShare, maxShare = 4, 4096
)

// A Ration is one VM's allowance. Its zero value is ready.
type Ration struct {
	unrationed atomic.Int32
	measure    sync.Once
	// calls has an element for each rationed call that is under way.
	calls chan struct{}
}

func (r *Ration) rationed() chan struct{} {
	r.measure.Do(func() {
		limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
		_ = unix.Getrlimit(unix.RLIMIT_NPROC, &limit) // fails only for a resource that does not exist
		memory := rlimit.Current()
		stacks := min(memory.Addresses.Max, memory.Data.Max) / 32 / rlimit.CStackSize
		// Other processes count against the first two limits too.
		r.calls = make(chan struct{}, max(min(limit.Cur/4, cgroup.MaxTasks()/4, stacks, maxShare), minShare))
	})
	return r.calls
}

// Share returns how many system threads may be taken for one purpose.
func (r *Ration) Share() int { return cap(r.rationed()) }

// Call makes a call that holds a system thread while it lasts. If ctx ends while it waits for its turn, it does not.
func (r *Ration) Call(ctx context.Context, call func()) {
	if r.unrationed.Add(1) <= UnrationedCalls {
		call()
		r.unrationed.Add(-1)
		return
	}
	r.unrationed.Add(-1)
	select {
	case r.rationed() <- struct{}{}:
		call()
		<-r.calls
	case <-ctx.Done():
	}
}
