package gc

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// minPrefault spares small programs memory that they may never use.
	minPrefault = 4 << 20
	// prefaultStep is mapped between two looks at stop.
	prefaultStep = 2 << 20
)

// A prefaulter has the kernel map, while the program runs, the pages that the next
// collection will copy into. A first touch can cost more than the copying itself.
type prefaulter struct {
	due     heap.Address // eden's top at which to start, or zero
	running sync.WaitGroup
	stop    atomic.Bool
}

// halt returns once nothing is being mapped.
func (p *prefaulter) halt() {
	p.stop.Store(true)
	p.running.Wait()
	p.stop.Store(false)
}

// considerPrefault starts once eden has filled far enough that a collection is likely to come.
func (c *Collector) considerPrefault() {
	p := &c.prefault
	if p.due == 0 || c.eden.Top < p.due {
		return
	}
	p.due = 0
	survivors, promoted := c.policy.expectedCopies()
	promoted -= min(promoted, c.free.bytes())
	if c.policy.prefersCycles() && promoted > 0 {
		promoted += minPrefault // one fault of a huge page can take much of the pause goal
	}
	if survivors+promoted < minPrefault {
		return
	}
	fresh, end := max(c.old.Top, c.untouchedStart), min(c.old.Top+heap.Address(promoted), c.old.End)
	c.untouchedStart = max(c.untouchedStart, end)
	spaces := []heap.Space{heap.NewSpace(c.reserve.Start, min(survivors, c.reserve.Free())), {Start: fresh, End: end}}
	memory := c.memory
	populate := func() {
		for _, space := range spaces {
			for at := space.Start; at < space.End && !p.stop.Load(); at += prefaultStep {
				memory.Populate(at, min(at+prefaultStep, space.End))
			}
		}
	}
	p.running.Go(func() { c.teamwork.guarded(populate) })
}
