package interrupt

import (
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/sigaction"
	"golang.org/x/sys/unix"
)

const hangLimit = time.Minute

// adoptThread makes the test's goroutine a Java thread whose machine code it never runs.
func adoptThread(t *testing.T) *Target {
	runtime.LockOSThread()
	target := &Target{Thread: &Thread{Code: &Bounds{1, 2}, Limit: new(atomic.Uintptr), MayBlock: new(atomic.Bool)}}
	target.Adopt()
	t.Cleanup(target.Drop)
	return target
}

func use(processorTime time.Duration) {
	for end := read(unix.CLOCK_THREAD_CPUTIME_ID) + processorTime; read(unix.CLOCK_THREAD_CPUTIME_ID) < end; {
	}
}

func TestAskingMakesASampleDueAndPassesTheSignalOn(t *testing.T) {
	defer Listen()()
	received := make(chan os.Signal, 1)
	signal.Notify(received, unix.SIGURG)
	defer signal.Stop(received)
	target := adoptThread(t)
	target.Thread.Limit.Store(1)
	target.Ask() // a signal to the caller's own thread has come by the time that it is sent
	if !target.IsDue() || target.Thread.Limit.Load() != 0 || target.Capture() != nil {
		t.Errorf("due is %v, the limit %d, and Go code was captured as %v", target.IsDue(), target.Thread.Limit.Load(), target.Capture())
	}
	if used := target.Take(); used != 0 || target.IsDue() {
		t.Errorf("the sample stands for %v, and due is %v afterwards", used, target.IsDue())
	}
	select {
	case <-received:
	case <-time.After(hangLimit):
		t.Error("Go's handler has not had the signal")
	}
}

func TestClocksChargeOnlyTheTargetsOwnTime(t *testing.T) {
	const every, turn, turns = 200 * time.Microsecond, 2 * time.Millisecond, 50
	defer Clock(every)()
	target := adoptThread(t)
	var own time.Duration
	for range turns {
		target.Adopt()
		own -= read(unix.CLOCK_THREAD_CPUTIME_ID)
		target.Resume()
		use(turn)
		own += read(unix.CLOCK_THREAD_CPUTIME_ID)
		target.Leave()
		use(2 * turn)
		time.Sleep(turn)
	}
	if used := target.Take(); used < own*9/10 || used > own*11/10 {
		t.Errorf("the target is charged %v for %v", used, own)
	}
}

func TestABurstGetsItsAlarmBack(t *testing.T) {
	defer Clock(200 * time.Microsecond)()
	target := adoptThread(t)
	target.Resume()
	clock := &target.systemThread().clock
	workUntilAlarmIs := func(wanted uintptr) {
		for turn := 0; clock.hasAlarm.Load() != wanted; turn++ {
			if turn == 1000 {
				t.Fatalf("hasAlarm does not become %d", wanted)
			}
			use(time.Millisecond)
		}
	}
	workUntilAlarmIs(1)
	target.Leave()
	workUntilAlarmIs(0)
	target.Adopt()
	workUntilAlarmIs(1)
}

func TestAThreadThatCallsCSleepsUndisturbed(t *testing.T) {
	defer Clock(2 * time.Millisecond)()
	target := adoptThread(t)
	target.Resume()
	target.Thread.CallsC = true
	target.Resume()
	for range 10 {
		use(3 * time.Millisecond)
		if target.systemThread().clock.hasAlarm.Load() != 0 {
			t.Fatal("an alarm is set")
		}
	}
	use(50 * time.Millisecond)
	if target.Take() == 0 {
		t.Error("ticks have taken no sample")
	}
}

func TestAlarmsAreRationed(t *testing.T) {
	defer nextAlarm.Store(0)
	start, granted := time.Now(), 0
	for range 100_000 {
		if takeAlarmFromRation() {
			granted++
		}
	}
	if most := 1 + int((time.Since(start)+alarmReserve)/alarmGap); granted == 0 || granted > most {
		t.Errorf("%d alarms are granted, want 1 to %d", granted, most)
	}
}

func TestRecordsOfEndedThreadsAreDropped(t *testing.T) {
	const threads = 300
	defer Clock(time.Millisecond)()
	for range threads {
		var ended sync.WaitGroup
		ended.Go(func() { adoptThread(t).Resume() })
		ended.Wait()
	}
	if left := len(slices.Collect(systemThreads.values())); left > threads/3 {
		t.Errorf("%d records are left of %d threads", left, threads)
	}
}

func TestDirectoryAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	d, model := new(directory), map[uintptr]unsafe.Pointer{}
	for range 50_000 {
		key := uintptr(random.IntN(4 * len(d.buckets)))
		if got := d.value(key); got != model[key] {
			t.Fatalf("key %d has %v, want %v", key, got, model[key])
		}
		if random.IntN(3) == 0 {
			d.remove(key)
			delete(model, key)
		} else {
			model[key] = unsafe.Pointer(new(int))
			d.entry(key).value = model[key]
		}
	}
	if count := len(slices.Collect(d.values())); count != len(model) {
		t.Errorf("there are %d values, want %d", count, len(model))
	}
}

func TestTheLastUserPutsTheHandlerBack(t *testing.T) {
	before := currentAction()
	first, second := Listen(), Clock(time.Millisecond)
	first()
	if currentAction().Handler != handlerAddress() {
		t.Error("the handler has gone while it is in use")
	}
	second()
	if after := currentAction(); after != before {
		t.Errorf("the action is %+v, and was %+v", after, before)
	}
}

func TestAnIgnoredSignalStaysIgnored(t *testing.T) {
	before, ignored := currentAction(), sigaction.Action{Handler: sigaction.Ignore}
	sigaction.Set(unix.SIGURG, ignored)
	defer sigaction.Set(unix.SIGURG, before)
	if Clock(time.Hour) != nil || currentAction() != ignored {
		t.Errorf("a clock has started, or the action has become %+v", currentAction())
	}
}
