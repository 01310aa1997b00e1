package perfdata

import (
	"cmp"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	// defaultInterval is that of HotSpot's sampler.
	defaultInterval = 50 * time.Millisecond
	// idleIntervals is the longest gap between the updates of a VM that does nothing. Waking Go's scheduler is most of their cost.
	idleIntervals = 8
)

// A Publication says what tools are told of a VM, beyond its figures.
type Publication struct {
	// Properties are the system properties that come from the VM, and Options its own, as they were written.
	Properties map[string]string
	Options    []string
	// IsAttachable is false to keep tools from trying.
	IsAttachable bool
	// Interval is the time between updates of the file. Zero means 50 ms.
	Interval time.Duration
}

// A Place is where counters have been published.
type Place struct {
	// Folder is "" unless it should be removed if it is empty.
	File, Folder string
}

// A publisher keeps the file of some Counters up to date.
type publisher struct {
	mu sync.Mutex
	// file is nil before Publish and after Withdraw.
	file    *file
	content []byte
	gauges  []gauge
}

// Publish adds the counters of a VM whose library has started, and makes the file. It is for one call.
func (c *Counters) Publish(vm *rt.VM, what Publication) (Place, error) {
	folder := userFolder()
	f, err := createFile(folder)
	if err != nil {
		return Place{}, err
	}
	c.addFacts(vm, what)
	p := &c.publisher
	p.mu.Lock()
	p.file, p.gauges = f, c.addGauges()
	p.mu.Unlock()
	if err := c.update(read(vm), folder); err != nil {
		c.Withdraw()
		return Place{}, err
	}
	interval := cmp.Or(what.Interval, defaultInterval)
	time.AfterFunc(interval, func() { // a short run is spared this
		removeStale(folder)
		vm.Guard(func() { c.keepUpdating(vm, folder, interval) })
	})
	place := Place{File: f.path}
	if f.hasOwnFolder {
		place.Folder = folder
	}
	return place, nil
}

// keepUpdating slows down while no figure changes, until one does or there is a collection.
func (c *Counters) keepUpdating(vm *rt.VM, folder string, interval time.Duration) {
	collected := make(chan struct{}, 1)
	vm.Collector.Observe(func(*gc.Pause) {
		select {
		case collected <- struct{}{}:
		default:
		}
	})
	gap, earlier := interval, new(reading)
	for vm.Life().Err() == nil {
		now := read(vm)
		_ = c.update(now, folder) // a full disk may get room again
		wake := collected
		gap = min(2*gap, idleIntervals*interval)
		if !now.hasFiguresOf(earlier) {
			gap, wake = interval, nil
		}
		earlier = now
		select {
		case <-time.After(gap):
		case <-wake:
		case <-vm.Halted():
		}
	}
}

// update is given its reading, since that waits for a collection, which Withdraw must not.
func (c *Counters) update(now *reading, folder string) error {
	p := &c.publisher
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.file == nil {
		return nil
	}
	if p.file.isGone() {
		replacement, err := createFile(folder)
		if err != nil {
			return err
		}
		p.file.remove()
		p.file = replacement
	}
	for _, g := range p.gauges {
		g.store(now)
	}
	p.content = c.appendTo(p.content[:0])
	return p.file.write(p.content)
}

// Withdraw removes the file, if there is one. Once it returns, this package leaves the memory alone.
func (c *Counters) Withdraw() {
	p := &c.publisher
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.file != nil {
		p.file.remove()
		p.file = nil
	}
}
