package unsafeops

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// park waits until an instant in milliseconds since 1970, or for nanoseconds with zero meaning for ever.
func park(t *rt.Thread, _ rt.Handle, absolute bool, when int64) error {
	timeout := time.Duration(when)
	if absolute {
		if timeout = time.Until(time.UnixMilli(when)); timeout == 0 {
			timeout = -1
		}
	}
	return t.Park(timeout)
}

func unpark(t *rt.Thread, _, thread rt.Handle) error {
	if thread.IsInstanceOf(t.VM.Known.Thread) {
		t.UnparkThread(thread)
	}
	return nil
}

func throwException(t *rt.Thread, _, exception rt.Handle) error {
	if exception.IsNull() {
		return rt.NullPointer()
	}
	return t.Throw(exception.Ref())
}

// getLoadAverage returns how many averages it stored, or -1. Java has checked count.
func getLoadAverage(_ *rt.Thread, _, averages rt.Handle, count int32) (int32, error) {
	var system unix.Sysinfo_t
	if unix.Sysinfo(&system) != nil {
		return -1, nil
	}
	for i, load := range system.Loads[:count] {
		rt.Elements[float64](averages)[i] = float64(load) / (1 << unix.SI_LOAD_SHIFT)
	}
	return count, nil
}
