package boot

import (
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// serve is the life of the main thread. Like any other, it ends at a safepoint once the VM has halted.
func (vm *VM) serve(t *rt.Thread) {
	for {
		var request func(*rt.Thread)
		t.Blocking(func() {
			select {
			case request = <-vm.requests:
			case <-vm.Runtime.Halted():
			}
		})
		request(t)
	}
}

// OnMainThread waits for the main thread to do something. If the VM halts first, it returns the fault, if any.
func (vm *VM) OnMainThread(do func(*rt.Thread) error) error {
	done := make(chan error, 1)
	request := func(t *rt.Thread) {
		defer t.Release(t.Held())
		err := do(t)
		if err == rt.ErrThrown {
			err = TakeException(t, err)
		}
		done <- err
	}
	select {
	case vm.requests <- request:
	case <-vm.Runtime.Halted():
	}
	select {
	case err := <-done:
		return err
	case <-vm.Runtime.Halted():
		return vm.Fault()
	}
}

// TakeException turns an exception into an error that is of use outside its thread.
func TakeException(t *rt.Thread, err error) error {
	exception := t.Catch(err)
	if message := exception.Get("detailMessage"); !message.IsNull() {
		return fmt.Errorf("%v: %s", exception.Class(), message.Text())
	}
	return errors.New(exception.Class().String())
}
