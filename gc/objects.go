package gc

import (
	"iter"

	"github.com/fastjvm/fastjvm/heap"
)

// Objects yields every object, also those that have died since they were last collected. The world must be stopped.
func (c *Collector) Objects() iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		for _, space := range c.occupied() {
			for at := space.Start; at < space.Top; {
				switch r := at.Ref(); {
				case c.memory.ClassOf(r) == 0: // a gap
					at += heap.Alignment
				case yield(r):
					at += heap.Address(c.memory.SizeOf(r))
				default:
					return
				}
			}
		}
	}
}
