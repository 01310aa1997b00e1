package lang

import (
	"math"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/copying"
)

func objectNatives() rt.Natives {
	return rt.Natives{
		"getClass()Ljava/lang/Class;": rt.Func1(getClass),
		"hashCode()I":                 rt.Func1(identityHashCode),
		"clone()Ljava/lang/Object;":   rt.Func1(copying.Clone),
		"notify()V":                   rt.Proc1(notify),
		"notifyAll()V":                rt.Proc1(notifyAll),
		"wait(J)V":                    rt.Proc2(wait),
		"wait0(J)V":                   rt.Proc2(wait),
	}
}

func getClass(t *rt.Thread, this rt.Handle) (heap.Ref, error) { return t.MirrorRef(this.Class()) }

func notify(t *rt.Thread, this rt.Handle) error { return t.Locks.Notify(this.Ref(), false) }

func notifyAll(t *rt.Thread, this rt.Handle) error { return t.Locks.Notify(this.Ref(), true) }

func wait(t *rt.Thread, this rt.Handle, millis int64) error {
	timeout, err := timeoutOf(millis)
	if err != nil {
		return err
	}
	return t.Locks.Wait(this.Ref(), timeout)
}

// timeoutOf saturates at the 292 years that a Duration can hold.
func timeoutOf(millis int64) (time.Duration, error) {
	if millis < 0 {
		return 0, rt.Errorf(rt.IllegalArgumentException, "timeout value is negative")
	}
	return min(time.Duration(millis), math.MaxInt64/time.Millisecond) * time.Millisecond, nil
}

func intern(t *rt.Thread, this rt.Handle) (heap.Ref, error) { return t.InternString(this), nil }
