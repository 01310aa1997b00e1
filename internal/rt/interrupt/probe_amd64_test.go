package interrupt

import (
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const hangLimit = time.Minute

func TestProbesFireAndPassTheSignalOn(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer Install()()
	received := make(chan os.Signal, 1)
	signal.Notify(received, unix.SIGURG)
	defer signal.Stop(received)
	for name, start := range map[string]func(Target) *Probe{
		"now":   func(target Target) *Probe { return Now(target, Current().OSThread()) },
		"after": func(target Target) *Probe { return After(target, time.Millisecond) },
	} {
		for range 2 * slotCount {
			target := Target{Due: new(atomic.Uint32), Limit: new(atomic.Uintptr)}
			target.Limit.Store(1)
			p := start(target)
			if p == nil {
				t.Fatalf("%s: no probe", name)
			}
			p.watchdog.Stop()
			for deadline := time.Now().Add(hangLimit); target.Limit.Load() != 0; time.Sleep(100 * time.Microsecond) {
				if time.Now().After(deadline) {
					t.Fatalf("%s: the probe has not fired", name)
				}
			}
			if target.Due.Load() == 0 || p.Capture() != nil {
				t.Errorf("%s: due is %d, and Go code was captured as %v", name, target.Due.Load(), p.Capture())
			}
			p.Close()
		}
	}
	select {
	case <-received:
	case <-time.After(hangLimit):
		t.Error("Go's handler has not had the signal")
	}
}

func TestTheLastUserPutsTheHandlerBack(t *testing.T) {
	before := currentAction()
	first, second := Install(), Install()
	first()
	if currentAction().handler != handlerAddress() {
		t.Error("the handler has gone while it is in use")
	}
	second()
	if after := currentAction(); after != before {
		t.Errorf("the action is %+v, and was %+v", after, before)
	}
}

func TestAnIgnoredSignalStaysIgnored(t *testing.T) {
	before, ignored := currentAction(), signalAction{handler: 1}
	sigaction(&ignored, nil)
	defer sigaction(&before, nil)
	defer Install()()
	if After(Target{}, time.Hour) != nil || currentAction() != ignored {
		t.Errorf("a probe has started, or the action has become %+v", currentAction())
	}
}
