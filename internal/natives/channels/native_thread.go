package channels

import (
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Where OpenJDK has a pthread_t, Java gets the thread's number, which is positive.
func (l *library) nativeThreadNatives() rt.Natives {
	return posix.WithSuffixedNames(rt.Natives{
		"init":                  rt.Nothing(),
		"current":               rt.Func0(l.currentThread),
		"signal":                rt.Proc1(l.signal),
		"supportPendingSignals": rt.Func0(signalsBeforeClosing),
	})
}

// currentThread begins each operation that may block, before any other thread knows whom to signal.
func (l *library) currentThread(t *rt.Thread) (int64, error) {
	l.host.DropSignal(t.Number)
	return int64(t.Number), nil
}

func (l *library) signal(_ *rt.Thread, thread int64) error {
	l.host.Signal(uint32(thread))
	return nil
}

// signalsBeforeClosing is false, so that a thread that wakes finds its descriptor dead already.
func signalsBeforeClosing(*rt.Thread) (bool, error) { return false, nil }
