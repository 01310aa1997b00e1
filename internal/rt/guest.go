package rt

import (
	"errors"
	"runtime/debug"
)

// ErrHalted says that the VM halted before some work was done.
var ErrHalted = errors.New("the VM has halted")

// halted is the panic that takes a goroutine out of a VM that has halted, if the goroutine is not the VM's to end.
type halted struct{}

// NewGuest returns a thread that has no goroutine of its own. Goroutines take turns to Enter it, and the last must Retire it.
func (vm *VM) NewGuest() (*Thread, error) { return vm.newThread(vm.StackSize, true) }

// Enter runs body as the thread, on the caller's goroutine. The thread must be a guest that nobody is in, or be in CallOut.
func (t *Thread) Enter(body func() error) error {
	return t.enter(func() error {
		defer t.Release(t.Held())
		return body()
	})
}

// enter is Enter, but keeps the handles that body makes.
func (t *Thread) enter(body func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	t.entered++
	defer func() {
		t.entered--
		if t.entered == 0 {
			t.Samples.Leave()
		}
		if cause := recover(); cause != nil {
			err = ErrHalted
			t.failUnlessHalted(cause)
		}
		if t.IsRunning() {
			t.becomeSafe()
		}
	}()
	t.Samples.Adopt()
	t.becomeRunning()
	return body()
}

// failUnlessHalted takes what recover has returned.
func (t *Thread) failUnlessHalted(cause any) {
	if cause != nil && cause != (halted{}) {
		t.VM.fail(cause, t.describeStack())
	}
}

// CallOut is Blocking for Go code that is not the VM's. It returns what that panicked with, or nil.
func (t *Thread) CallOut(body func()) (panicked any) {
	t.becomeSafe()
	returned := false
	defer func() {
		panicked = recover()
		if !returned && panicked == nil {
			// No Java frame can be unwound on the way out of runtime.Goexit.
			t.running.Lock()
			t.setSafe(false)
			t.VM.fail("a Go function that Java called has ended its goroutine", t.describeStack())
			return
		}
		t.Samples.Adopt()
		t.becomeRunning()
	}()
	body()
	returned = true
	return nil
}

// Retire takes a safe thread out of the VM. Unless that has halted, the thread must have no java.lang.Thread.
func (t *Thread) Retire() {
	t.C.retire(t)
	t.Samples.Drop()
	if t.VM.Fault() != nil {
		return // the world may stay stopped for ever
	}
	t.VM.world.Lock()
	defer t.VM.world.Unlock()
	t.VM.allocatedByEnded += t.Meter.Allocated()
	t.VM.CPU.Close(&t.CPU)
	if !t.virtual { // or else the stack is a carrier's
		t.VM.stacks.Put(t.stack)
	}
	t.VM.threads.remove(t)
}

// Halt is Thread.Halt for any goroutine that is not a running thread.
func (vm *VM) Halt(status int) {
	vm.FromOutside(func(t *Thread) { t.Halt(status) })
	<-vm.Halted()
}

// Close waits for the last thread of a VM that has halted, and frees the VM's memory.
func (vm *VM) Close() error {
	vm.scheduler.close(vm)
	vm.threads.mu.Lock()
	for vm.threads.counts.Live+vm.threads.unseen > 0 {
		vm.threads.changed.Wait()
	}
	vm.threads.mu.Unlock()
	vm.world.Lock()
	defer vm.world.Unlock()
	vm.stacks.Close()
	vm.clock.Close()
	return errors.Join(vm.Engine.Close(), vm.Collector.Close(), vm.Image.Close(), vm.BootPath.Close())
}

// StopFromOutside calls do with the world stopped, unless the VM has halted. Any goroutine that is not a running thread may call it.
func (vm *VM) StopFromOutside(why Operation, do func(*Thread)) {
	vm.FromOutside(func(t *Thread) { t.StopFor(why, func() { do(t) }) })
}

// FromOutside calls do as a thread that has no stack, and waits for that or for a halt.
func (vm *VM) FromOutside(do func(*Thread)) {
	done := make(chan struct{})
	go vm.Guard(func() { // a halt ends the goroutine
		defer close(done)
		t := &Thread{} // in no table, so the program cannot tell
		t.belongTo(vm)
		t.Samples.Adopt()
		defer t.Samples.Drop()
		t.becomeRunning()
		do(t)
	})
	select {
	case <-done:
	case <-vm.Halted(): // after a fault, the world may never stop
	}
}
