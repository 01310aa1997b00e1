package attach

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/boot"
)

// isTaken says that an embedded VM answers to this process's number, which is all that a tool knows it by.
var isTaken atomic.Bool

// OfferEmbedded lets the JDK's tools find and attach to a VM in a Go program, until it halts. It needs no signal.
// withdraw ends that too, and returns once the files are gone.
func OfferEmbedded(vm *boot.VM) (withdraw func(), err error) {
	if !isTaken.CompareAndSwap(false, true) {
		return nil, errors.New("another VM of this process is open to tools, which know a VM only by its process")
	}
	server := NewServer(vm, Options{})
	withdraw = sync.OnceFunc(func() {
		vm.Counters.Withdraw()
		server.Close()
		isTaken.Store(false)
	})
	// The socket comes first: a tool that found none would send SIGQUIT, which ends a Go program.
	err = server.StartWithoutSignals()
	if err == nil {
		_, err = vm.PublishCounters(true, 0)
	}
	if err != nil {
		withdraw()
		return nil, err
	}
	context.AfterFunc(vm.Runtime.Life(), withdraw)
	return withdraw, nil
}
