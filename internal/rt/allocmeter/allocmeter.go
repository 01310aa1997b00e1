// Package allocmeter counts the bytes that a thread allocates, and picks the objects to be sampled.
//
// Neither costs the engines' fast path anything. The count follows from the room left in the buffer, and the
// buffer is made to end at the next byte to be sampled, so that the object which crosses it takes the slow path.
package allocmeter

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
)

// A Meter watches one thread's allocation buffer. It is used by that thread, or by whoever has stopped it.
type Meter struct {
	buffer *heap.Buffer
	// granted is the bytes of the thread's objects and of what is left in its buffer.
	granted uint64
	// marks has, for each sampler, the value of Allocated beyond which an object is sampled.
	marks []uint64
	// withheld is how far the buffer really goes beyond its End.
	withheld heap.Address
}

// Of returns the meter of an empty buffer.
func Of(buffer *heap.Buffer) Meter { return Meter{buffer: buffer} }

// Allocated returns the bytes of all objects that the thread has made.
func (m *Meter) Allocated() uint64 { return m.granted - m.room() }

func (m *Meter) room() uint64 { return uint64(m.buffer.End + m.withheld - m.buffer.Top) }

// SetAllocated says what Allocated is, after the buffer has been replaced.
func (m *Meter) SetAllocated(bytes uint64) { m.granted = bytes + m.room() }

// RestoreBuffer gives the buffer its true end. It must come before the collector sees the buffer.
func (m *Meter) RestoreBuffer() {
	m.buffer.End += m.withheld
	m.withheld = 0
}

// SwapBuffer gives the thread another buffer, and returns what is left of the one that it had.
func (m *Meter) SwapBuffer(other heap.Buffer) (left heap.Buffer) {
	m.RestoreBuffer()
	allocated := m.Allocated()
	left, *m.buffer = *m.buffer, other
	m.SetAllocated(allocated)
	m.shortenBuffer()
	return left
}

// SetGaps replaces the samplers. Each is to sample the object that goes beyond that many more bytes.
func (m *Meter) SetGaps(gaps []uint64) {
	m.marks = nil
	for _, gap := range gaps {
		m.marks = append(m.marks, m.Allocated()+gap)
	}
	m.shortenBuffer()
}

// Sample follows an allocation that did not fit the buffer. It calls take for each sampler whose mark has been crossed.
func (m *Meter) Sample(take func(sampler int) (nextGap uint64)) {
	for i, mark := range m.marks {
		if m.Allocated() > mark {
			m.marks[i] = m.Allocated() + take(i)
		}
	}
	m.shortenBuffer()
}

func (m *Meter) shortenBuffer() {
	m.RestoreBuffer()
	if len(m.marks) == 0 {
		return
	}
	end := min(m.buffer.End, m.buffer.Top+heap.Address(slices.Min(m.marks)-m.Allocated()))
	m.buffer.End, m.withheld = end, m.buffer.End-end
}
