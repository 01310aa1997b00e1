package cputime

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestStopwatchCoasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock moves only by sleeping
		var w stopwatch
		lap := func(run, block time.Duration) {
			time.Sleep(run)
			w.endLap()
			time.Sleep(block)
			w.startLap()
		}
		w.turn(true)
		const laps, run = 10_000, 10 * time.Microsecond
		coasted := 0
		for range laps {
			lap(run, 3*run)
			if w.coast != nil {
				coasted++
			}
		}
		lap(time.Second, time.Hour)
		w.turn(false)
		if want := laps*run + time.Second; (w.total-want).Abs() > maxCoast || coasted < laps*8/10 {
			t.Errorf("counted %v, want %v; %d laps read no clock", w.total, want, coasted)
		}
	})
}
