package threadstate

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAStallLastsWhileTheStatusIsOfOneKind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock moves only by sleeping
		var a Account
		for _, status := range []Status{Waiting, Parked, BlockedOnLock, Runnable, Sleeping} {
			a.Note(status, true)
			time.Sleep(time.Second)
		}
		if blocked, waited := a.Totals(); blocked != (Stalls{1, time.Second}) || waited != (Stalls{2, 3 * time.Second}) {
			t.Errorf("blocked %v and waited %v", blocked, waited)
		}
	})
}
