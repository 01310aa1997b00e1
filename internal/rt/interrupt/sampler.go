package interrupt

import (
	"slices"
	"sync/atomic"
	"time"
)

// samplers counts those who need the handler to find Targets.
var samplers atomic.Uintptr

// periods are those that clocks have been asked for. It is guarded by enrolment.
var periods []time.Duration

// Listen has signals find Targets until stop is called, once. stop is nil if there can be no handler.
func Listen() (stop func()) {
	uninstall := install()
	if uninstall == nil {
		return nil
	}
	samplers.Add(1)
	return func() {
		samplers.Add(^uintptr(0))
		uninstall()
	}
}

// Clock is Listen, and makes a sample due for each period of processor time that a Target uses. The shortest period that
// anyone has asked for holds. A system thread's clock starts when a Target resumes on it, or is followed there.
func Clock(every time.Duration) (stop func()) {
	stopListening := Listen()
	if stopListening == nil {
		return nil
	}
	changePeriods(func() { periods = append(periods, every) })
	return func() {
		changePeriods(func() {
			i := slices.Index(periods, every)
			periods = slices.Delete(periods, i, i+1)
		})
		stopListening()
	}
}

func changePeriods(change func()) {
	enrolment.Lock()
	defer enrolment.Unlock()
	change()
	if len(periods) > 0 {
		setPeriod(slices.Min(periods))
		return
	}
	period.Store(0)
	for thread := range systemThreads.values() {
		(*systemThread)(thread).clock.stop()
	}
}
