// Package threadstate has the statuses of a Java thread, and the account of how often and how long it was held up.
//
// A stall lasts for as long as the status stays of one kind: blocked, or waiting in any way.
package threadstate

import (
	"sync"
	"time"
)

// A Status is the value of a java.lang.Thread's threadStatus field.
type Status int32

// The statuses, which are JVM TI's bits.
const (
	Terminated    Status = 0x002
	Runnable      Status = 0x005
	Sleeping      Status = 0x0E1
	Waiting       Status = 0x191
	WaitingTimed  Status = 0x1A1
	Parked        Status = 0x291
	ParkedTimed   Status = 0x2A1
	BlockedOnLock Status = 0x401
)

// Stalls sums the times that a thread was blocked, or that it waited.
type Stalls struct {
	Count int64
	Time  time.Duration
}

// An Account sums the stalls of one thread. Any goroutine may use it, since a notifier changes a waiter's status.
type Account struct {
	mu              sync.Mutex
	blocked, waited Stalls
	present         *Stalls   // nil while the thread is runnable
	since           time.Time // zero unless the present stall is being timed
}

// Note ends one stall and begins another, if the status is of a new kind. timed says whether to read the clock for it.
func (a *Account) Note(status Status, timed bool) {
	var next *Stalls
	switch status {
	case BlockedOnLock:
		next = &a.blocked
	case Sleeping, Waiting, WaitingTimed, Parked, ParkedTimed:
		next = &a.waited
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if next == a.present {
		return
	}
	a.settle()
	a.present = next
	if next != nil {
		next.Count++
	}
	a.startTimer(timed)
}

func (a *Account) settle() {
	if !a.since.IsZero() {
		a.present.Time += time.Since(a.since)
		a.since = time.Time{}
	}
}

func (a *Account) startTimer(timed bool) {
	if a.present != nil && timed {
		a.since = time.Now()
	}
}

// Totals returns the stalls so far, the present one included.
func (a *Account) Totals() (blocked, waited Stalls) {
	a.mu.Lock()
	defer a.mu.Unlock()
	timed := !a.since.IsZero()
	a.settle()
	a.startTimer(timed)
	return a.blocked, a.waited
}

// ResetTimes makes the times zero, and keeps the counts.
func (a *Account) ResetTimes(timed bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.blocked.Time, a.waited.Time, a.since = 0, 0, time.Time{}
	a.startTimer(timed)
}
