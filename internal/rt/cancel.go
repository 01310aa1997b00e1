package rt

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Java has no way to stop code that ignores an interrupt, so forcing it out goes by steps. Every wait ends. An Error is
// thrown once, and finally blocks run. If the code goes on all the same, every poll throws and no catch block runs.
const (
	cancelGrace    = 250 * time.Millisecond
	setUpGrace     = 5 * time.Second
	cancelInterval = time.Millisecond
	// patience is how many calls a thread may make while it looks for a loop to throw in. A call may be a finally block's.
	patience = 1000
)

// A Canceller is a thread's side of the Cancellations of its calls, which may be nested. While cancelled is clear, it changes
// nothing that the thread does. Any goroutine may set that; the rest is the thread's own.
type Canceller struct {
	t         *Thread
	cancelled atomic.Bool
	// insisted counts the errors in a row that a Cancellation has thrown at one place, once it has lost patience.
	insisted   int
	insistedAt TraceEntry
	blockers   []*Global // what the thread has parked for while cancelled
}

// A Cancellation can force a thread out of one call from Go. Any goroutine may Fire it, once.
type Cancellation struct {
	t         *Thread
	canceller *Canceller
	// rouse ends the thread's wait for a descriptor.
	rouse func()

	mu           sync.Mutex
	armed, fired bool
	asking       atomic.Bool // consider is among the thread's actions

	// The rest is the thread's own.
	since    time.Time // of the first look, or of the Error
	passed   int
	thrownAt TraceEntry
}

// NewCancellation returns one that is armed. Any goroutine may call it.
func (k *Canceller) NewCancellation(rouse func()) *Cancellation {
	return &Cancellation{t: k.t, canceller: k, rouse: rouse, armed: true}
}

// Disarm keeps Fire from acting on the thread, and lets the thread go on if it has.
func (c *Cancellation) Disarm() {
	c.mu.Lock()
	c.armed = false
	fired := c.fired
	c.mu.Unlock()
	if fired {
		c.t.TakeInterrupt()
		c.canceller.cancelled.Store(false)
		c.t.injected, c.canceller.insisted = heap.Null, 0
		c.canceller.leaveQueues()
	}
}

// Fire keeps the thread from going on until it is disarmed, or the VM halts.
func (c *Cancellation) Fire() {
	for c.t.VM.Life().Err() == nil && c.nudge() {
		time.Sleep(cancelInterval)
	}
}

func (c *Cancellation) nudge() (armed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.armed {
		c.fired = true
		c.canceller.cancelled.Store(true)
		c.ask()
		c.t.Wake()
		c.rouse()
	}
	return c.armed
}

func (c *Cancellation) ask() {
	if c.asking.CompareAndSwap(false, true) {
		c.t.AtNextPoll(c.consider)
	}
}

// consider decides at a poll whether to throw.
func (c *Cancellation) consider(t *Thread) {
	c.asking.Store(false)
	if !c.armed { // only the thread changes it
		return
	}
	if c.since.IsZero() {
		c.since = time.Now()
	}
	var here TraceEntry
	atCall := false
	for m, bci := range t.Activations() {
		here, atCall = traceEntryAt(m, bci), bci == 0 && !m.IsNative()
		break
	}
	thrown, waited := c.thrownAt != 0, time.Since(c.since)
	swallowed, overdue := thrown && here == c.thrownAt && !atCall, thrown && waited > cancelGrace
	switch {
	case c.canceller.insisted > 0, swallowed, overdue:
		c.canceller.insisted++
		if here != c.canceller.insistedAt {
			c.canceller.insistedAt, c.canceller.insisted = here, 1
		}
		c.canceller.inject()
		c.ask()
	case atCall && c.passed < patience:
		c.passed++
		c.ask()
	case !thrown && waited >= c.canceller.reprieve():
		c.thrownAt, c.since, c.passed = here, time.Now(), 0
		c.canceller.inject()
	default:
		c.passed = 0
	}
}

// reprieve returns how long to put off an Error that would outlast the call: in a class that can never be
// initialised, a reference that can never be linked, a provider that is passed over, or a lock that is half taken.
func (k *Canceller) reprieve() (wait time.Duration) {
	for m := range k.t.Activations() {
		switch {
		case m.Has(loader.SetsUp):
			return setUpGrace
		case m.Class.Is(loader.LockCode) && !m.Class.Is(loader.Parker):
			wait = cancelGrace
		}
	}
	return wait
}

// IsSettingUp reports whether a stopped thread is in work that cannot be done again if it fails, such as a class's initialiser.
func (k *Canceller) IsSettingUp() bool { return k.reprieve() == setUpGrace }

// givesUpWaiting reports whether a thread should stop waiting for a monitor. A Cancellation wakes it once in each interval.
func (k *Canceller) givesUpWaiting(wakeUps int) bool {
	const briefWait = 3
	return wakeUps >= briefWait && k.cancelled.Load() && wakeUps >= int(k.reprieve()/cancelInterval)
}

// skipsHandler reports whether a cancelled thread passes over a handler of m, for an exception at bci.
func (k *Canceller) skipsHandler(m *loader.Method, bci int, h classfile.Handler) bool {
	neverEntered := bci == 0 && k.mayLackMonitor(m)
	skipsCatch := k.insisted > 0 && h.CatchType != 0
	skipsFinally := k.insisted > patience && m == k.insistedAt.Method() // it leads back to the same place
	return neverEntered || skipsCatch || skipsFinally
}

// mayLackMonitor reports whether a frame may be that of a synchronized method whose thread gave up waiting to enter it.
func (k *Canceller) mayLackMonitor(m *loader.Method) bool {
	return m.IsSynchronized() && k.cancelled.Load()
}

func (k *Canceller) inject() {
	k.t.injected = k.t.Catch(k.throw()).Ref()
	k.t.Release(k.t.Held() - 1)
}

// throw throws without running Java code, which would poll.
func (k *Canceller) throw() error {
	defer k.t.Release(k.t.Held())
	class := k.t.VM.Classes.Boot.Loaded("java/lang/Error")
	e, err := k.t.held(k.t.NewInstance(class))
	if err != nil {
		return err
	}
	message, err := k.t.NewString("Go has cancelled this call")
	if err != nil {
		return err
	}
	e.Set("detailMessage", message)
	k.t.FillInStackTrace(e)
	return k.t.Throw(e.Ref())
}

// IsCancelled reports whether the thread should give up whatever it waits for.
func (k *Canceller) IsCancelled() bool { return k.cancelled.Load() }
