// Package sampling feeds the profiles of a running VM: processor time, wall time, allocation and waits for locks.
//
// Taking a sample stops no thread, runs no Java code and makes no object. A stack is walked only by its own thread, or while that is safe.
package sampling

import (
	"math/rand/v2"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// every calls tick until the VM halts or stop is called. The gaps are random, so as not to fall into step with the program's own timers.
func every(vm *rt.VM, period time.Duration, tick, finish func()) (stop func()) {
	return slowingTo(vm, period, period, tick, finish)
}

// slowingTo is every with a period that grows from first to last.
func slowingTo(vm *rt.VM, first, last time.Duration, tick, finish func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go vm.Guard(func() {
		defer close(stopped)
		defer finish()
		for period := first; ; period = min(period+period/8, last) {
			select {
			case <-time.After(period/2 + rand.N(period)):
				tick()
			case <-stopping:
				return
			case <-vm.Halted():
				return
			}
		}
	})
	return func() {
		close(stopping)
		<-stopped
	}
}
