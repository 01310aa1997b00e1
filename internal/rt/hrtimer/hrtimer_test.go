package hrtimer

import (
	"math"
	"sync"
	"testing"
	"time"
)

func TestWaitsEndButNeverEarly(t *testing.T) {
	var open, closed Clock
	defer open.Close()
	closed.Close()
	var all sync.WaitGroup
	for _, c := range []*Clock{&open, &closed} {
		for i := range time.Duration(100) {
			all.Go(func() {
				deadline := time.Now().Add(i * lastStretch / 40)
				if c.Await(nil, deadline) || time.Now().Before(deadline) {
					t.Errorf("wait %d ended before its deadline", i)
				}
			})
		}
	}
	all.Wait()
	if closed.timerfd != nil {
		t.Error("a closed clock has opened a descriptor")
	}
}

func TestASignalEndsALongWaitWithoutADescriptor(t *testing.T) {
	var c Clock
	signal := make(chan struct{})
	go func() { signal <- struct{}{} }()
	if !c.Await(signal, time.Now().Add(math.MaxInt64)) || c.timerfd != nil {
		t.Error("the wait timed out, or opened a descriptor")
	}
}

func TestEveryWakeUpIsServed(t *testing.T) {
	var c Clock
	defer c.Close()
	for _, delay := range []time.Duration{lastStretch, 0, lastStretch / 2} {
		c.wakeSchedulerAfter(delay)
	}
	if c.timerfd == nil {
		t.Fatal("no timerfd")
	}
	pending := func() int {
		c.mu.Lock()
		defer c.mu.Unlock()
		return len(c.wakeUps)
	}
	for start := time.Now(); pending() > 0; time.Sleep(lastStretch) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%d wake-ups never came", pending())
		}
	}
}
