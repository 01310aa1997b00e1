package prof

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/google/pprof/profile"
)

// The places of a memory profile's values.
const (
	allocObjects = iota
	allocSpace
	inuseObjects
	inuseSpace
)

// Memory collects samples of allocations, and follows their objects without keeping them alive.
// Any goroutine may use it.
type Memory struct {
	recorder *Recorder // its lock guards the rest
	objects  []sampledObject
	// inUse is the census that Write reports, and fullest the largest at which the heap was exhausted.
	inUse, fullest census
}

type sampledObject struct {
	ref   heap.Ref
	size  uint64
	total *total
}

// A census is what was in use at one moment.
type census struct {
	byTotal map[*total]estimate
	bytes   float64
	comment string
}

// An estimate is what some samples stand for.
type estimate struct{ objects, bytes float64 }

// NewMemory returns a profile whose samples are rate bytes apart on average. A rate of 1 samples every object.
func NewMemory(rate int) *Memory {
	return &Memory{recorder: newRecorder(&profile.ValueType{Type: "space", Unit: "bytes"}, int64(rate), []*profile.ValueType{
		allocObjects: {Type: "alloc_objects", Unit: "count"}, allocSpace: {Type: "alloc_space", Unit: "bytes"},
		inuseObjects: {Type: "inuse_objects", Unit: "count"}, inuseSpace: {Type: "inuse_space", Unit: "bytes"},
	})}
}

// Gap draws the number of bytes to pass over; the object that holds the next byte is sampled.
// Gaps are exponential, so every byte has the same chance whatever the program's rhythm.
func (m *Memory) Gap() uint64 {
	const longest = 1 << 60
	if m.recorder.period == 1 {
		return 0
	}
	return uint64(min(rand.ExpFloat64()*float64(m.recorder.period), longest))
}

// scale divides a sampled object by the chance that it had.
func (m *Memory) scale(size uint64) estimate {
	chance := 1.0
	if rate := m.recorder.period; rate != 1 {
		chance = -math.Expm1(-float64(size) / float64(rate))
	}
	return estimate{1 / chance, float64(size) / chance}
}

// Add records an object that a Gap has chosen. The stack is innermost first, and is not kept.
func (m *Memory) Add(object heap.Ref, size uint64, stack []Frame, labels Labels) {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	t, e := m.recorder.totalOf(stack, labels), m.scale(size)
	t.values[allocObjects] += e.objects
	t.values[allocSpace] += e.bytes
	m.objects = append(m.objects, sampledObject{object, size, t})
}

// Sweep passes each sampled object to a collection, which moves it or makes it null.
func (m *Memory) Sweep(visit func(*heap.Ref)) {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	for i := range m.objects {
		visit(&m.objects[i].ref)
	}
	m.objects = slices.DeleteFunc(m.objects, func(o sampledObject) bool { return o.ref == heap.Null })
}

// count takes the objects for alive, so a full collection must just have swept them.
func (m *Memory) count() census {
	c := census{byTotal: map[*total]estimate{}}
	for _, o := range m.objects {
		sum, e := c.byTotal[o.total], m.scale(o.size)
		c.byTotal[o.total] = estimate{sum.objects + e.objects, sum.bytes + e.bytes}
		c.bytes += e.bytes
	}
	return c
}

// CountInUse brings the in-use figures up to date. It must follow a full collection.
func (m *Memory) CountInUse() {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	m.inUse = m.count()
}

// NoteExhaustion remembers what fills the heap, after a full collection that has not made room.
func (m *Memory) NoteExhaustion() {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	if c := m.count(); c.bytes > m.fullest.bytes {
		m.fullest, m.fullest.comment = c, "The inuse figures are those at an OutOfMemoryError."
	}
}

// Finish is the last CountInUse. If an exhausted heap held more, that is reported instead.
func (m *Memory) Finish() {
	m.recorder.mu.Lock()
	defer m.recorder.mu.Unlock()
	m.inUse = m.count()
	m.objects = nil
	if m.fullest.bytes > m.inUse.bytes {
		m.inUse = m.fullest
	}
}

// Write writes the allocations so far and the last count of what is in use, in pprof's compressed format.
func (m *Memory) Write(w io.Writer) error {
	m.recorder.mu.Lock()
	inUse := m.inUse
	m.recorder.mu.Unlock()
	p := m.recorder.build(func(t *total, values []float64) {
		values[inuseObjects], values[inuseSpace] = inUse.byTotal[t].objects, inUse.byTotal[t].bytes
	})
	if inUse.comment != "" {
		p.Comments = []string{inUse.comment}
	}
	return write(w, p)
}
