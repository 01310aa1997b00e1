package gc

import (
	"iter"

	"github.com/fastjvm/fastjvm/heap"
)

// markGap lets Objects step over memory that a thread has claimed but not zeroed. It writes a header with no class,
// whose mark counts the words that follow. So a zero word is a gap too.
func (c *Collector) markGap(from, to heap.Address) {
	if from < to {
		*c.memory.Header(from.Ref()) = heap.Header{Mark: heap.Mark((to-from)/heap.Alignment - 1)}
	}
}

// Objects yields every object, also those that have died since they were last collected. The world must be stopped.
func (c *Collector) Objects() iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		for _, space := range c.occupied() {
			for at := space.Start; at < space.Top; {
				switch r := at.Ref(); {
				case c.memory.ClassOf(r) == 0:
					at += (1 + heap.Address(c.memory.Header(r).Mark)) * heap.Alignment
				case yield(r):
					at += heap.Address(c.memory.SizeOf(r))
				default:
					return
				}
			}
		}
	}
}
