package boot

import (
	"fmt"
	"io"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/threaddump"
)

// WriteThreadDump writes what HotSpot prints on SIGQUIT: threads, locks, deadlocks and the size of each run-time data area.
// With synchronizers it walks the heap for the java.util.concurrent locks that each thread owns.
//
// Any goroutine may call it, whatever the program is doing. Once the VM has halted it writes nothing, and may return an error.
func (vm *VM) WriteThreadDump(w io.Writer, synchronizers bool) (err error) {
	vm.Runtime.Guard(func() { err = vm.writeThreadDump(w, synchronizers) })
	return err
}

// ThreadDump is WriteThreadDump for a thread of the VM.
func (vm *VM) ThreadDump(t *rt.Thread, synchronizers bool) []byte {
	return threaddump.Take(t, fmt.Sprintf("fastjvm (%s %s engine)", Version, vm.Options.Engine), synchronizers)
}

func (vm *VM) writeThreadDump(w io.Writer, synchronizers bool) error {
	dump := make(chan []byte, 1)
	if err := vm.Runtime.Go(func(t *rt.Thread) { dump <- vm.ThreadDump(t, synchronizers) }); err != nil {
		return fmt.Errorf("cannot take a thread dump: %w", err)
	}
	select {
	case text := <-dump:
		_, err := w.Write(text)
		return err
	case <-vm.Runtime.Halted():
		return nil
	}
}
