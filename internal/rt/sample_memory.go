package rt

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// An allocationSampler picks a thread's objects for the memory profiles. It ends the thread's
// buffer at the next byte to be sampled, so the engines need no check of their own.
type allocationSampler struct {
	// marks has, for each memory profile, the value of Allocated beyond which an object is sampled.
	marks []uint64
	// withheld is how far the buffer really goes beyond its End.
	withheld heap.Address
}

// drawSampleMarks starts afresh, which biases nothing since the gaps are exponential.
// The thread must be stopped or not yet started.
func (t *Thread) drawSampleMarks() {
	t.sampler.marks = nil
	for _, p := range t.VM.profiles.memory {
		t.sampler.marks = append(t.sampler.marks, t.Allocated()+p.Gap())
	}
	t.shortenBuffer()
}

func (t *Thread) restoreBuffer() {
	t.Buffer.End += t.sampler.withheld
	t.sampler.withheld = 0
}

func (t *Thread) shortenBuffer() {
	if t.restoreBuffer(); len(t.sampler.marks) == 0 {
		return
	}
	end := min(t.Buffer.End, t.Buffer.Top+heap.Address(slices.Min(t.sampler.marks)-t.Allocated()))
	t.Buffer.End, t.sampler.withheld = end, t.Buffer.End-end
}

// sampleAllocation records the thread's newest object if it has crossed a mark. It is not a safepoint.
func (t *Thread) sampleAllocation(object heap.Ref, id heap.ClassID, size uint64) {
	for i, mark := range t.sampler.marks {
		if p := t.VM.profiles.memory[i]; t.Allocated() > mark {
			p.Add(object, size, t.eventStack(), prof.Labels{Thread: t.name(), Class: t.shapeLabel(id)})
			t.sampler.marks[i] = t.Allocated() + p.Gap()
		}
	}
	t.shortenBuffer()
}

func (t *Thread) shapeLabel(id heap.ClassID) string {
	if c := loader.ClassOf(t.Shape(id)); c != nil && c.ID == id {
		return classLabel(c)
	}
	return "[static fields]"
}
