package boot

import (
	"sync/atomic"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/hprof"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// outOfMemoryHook acts once: it dumps the heap if asked to, and then lets Options.OnOutOfMemory decide.
// Threads that run out meanwhile wait for the answer.
func (vm *VM) outOfMemoryHook() func(*rt.Thread, string) {
	var (
		hasBegun atomic.Bool
		status   int
		halt     bool
	)
	done := make(chan struct{})
	act := func(t *rt.Thread, message string) {
		defer close(done)
		hprof.OnOutOfMemory(t, standardOutput{vm, t}, message)
		if decide := vm.Options.OnOutOfMemory; decide != nil {
			t.Blocking(func() { status, halt = decide(message) })
		}
	}
	return func(t *rt.Thread, message string) {
		if hasBegun.CompareAndSwap(false, true) {
			act(t, message)
		}
		t.Blocking(func() { <-done })
		if halt {
			t.Halt(status)
		}
	}
}

// standardOutput is the VM's, for one of its threads.
type standardOutput struct {
	vm *VM
	t  *rt.Thread
}

func (out standardOutput) Write(data []byte) (int, error) {
	return out.vm.Host.WriteUninterruptibly(out.t, syscall.Stdout, data)
}
