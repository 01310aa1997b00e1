package threaded

import (
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// dispatchObserving is dispatch for race builds. A closure may use code and classes that
// another thread has just made, and the detector cannot see the links that led to them.
func dispatchObserving(t *rt.Thread, f rt.Frame, a rt.Value, next op) {
	var b, c, d rt.Value
	for ; next != nil; next = orRestart(next, d) {
		race.Observe()
		t, f, a, b, c, d, next = next(t, f, a, b, c, d, next)
	}
}
