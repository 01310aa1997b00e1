package prof

import (
	"io"
	"time"

	"github.com/google/pprof/profile"
)

// The places of a mutex profile's values.
const (
	contentions = iota
	delay
)

// Mutex collects the waits for locks. A wait counts from its beginning, so one that
// never ends shows too. Any goroutine may use it.
type Mutex struct {
	recorder *Recorder // its lock guards the rest
	// waiting counts the waits under way. Their beginnings have been subtracted from the delay.
	waiting    map[*total]int
	finishedAt time.Duration // 0 while recording
}

// NewMutex returns a profile whose values are a number of waits and their nanoseconds.
func NewMutex() *Mutex {
	types := []*profile.ValueType{contentions: {Type: "contentions", Unit: "count"}, delay: {Type: "delay", Unit: "nanoseconds"}}
	return &Mutex{recorder: newRecorder(types[contentions], 1, types), waiting: map[*total]int{}}
}

// now reads a clock that stops at Finish.
func (m *Mutex) now() time.Duration {
	if m.finishedAt != 0 {
		return m.finishedAt
	}
	return time.Since(m.recorder.start)
}

// Begin records that a thread starts to wait. The stack is innermost first, and is not kept.
func (m *Mutex) Begin(stack []Frame, labels Labels) (end func()) {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	t := m.recorder.totalOf(stack, labels)
	t.values[contentions]++
	t.values[delay] -= float64(m.now())
	m.waiting[t]++
	return func() {
		m.recorder.mu.Lock()
		defer m.recorder.mu.Unlock()
		t.values[delay] += float64(m.now())
		m.waiting[t]--
	}
}

// Finish cuts off the waits that are under way.
func (m *Mutex) Finish() {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	m.finishedAt = m.now()
}

// Write writes what has been recorded so far, in pprof's compressed format.
func (m *Mutex) Write(w io.Writer) error {
	p := m.recorder.build(func(t *total, values []float64) {
		values[delay] += float64(m.waiting[t]) * float64(m.now())
	})
	return write(w, p)
}
