package gc

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// markStride is the work between two looks at whether another marker is idle.
const markStride = 32 << 10

// A markTeam shares the marking of a full collection. A marker with work to spare gives half to one that has none.
type markTeam struct {
	idle atomic.Int32 // idle markers, less the donations that await them

	mu        sync.Mutex
	wake      sync.Cond
	donations []*marker // of which only the stacks are set
	busy      int
}

// fullWorkers returns how many share a full collection. Waking them does not pay in a small heap.
func (c *Collector) fullWorkers() int {
	if c.used() < 16*c.teamwork.after {
		return 1
	}
	return c.teamwork.workers
}

// together runs work on that many goroutines, of which the caller's is number 0, and waits for them.
func (w *teamwork) together(workers int, work func(number int)) {
	var helpers sync.WaitGroup
	for number := 1; number < workers; number++ {
		helpers.Go(func() { w.guarded(func() { work(number) }) })
	}
	work(0)
	helpers.Wait()
}

// drainInTeam empties a marker's stacks, and leaves it with all the findings.
func (c *Collector) drainInTeam(first *marker, workers int) {
	for first.drain(c.teamwork.after); workers == 1 && !first.isDrained(); {
		first.drain(markStride)
	}
	if first.isDrained() {
		return
	}
	t, markers := &markTeam{busy: 1}, []*marker{first}
	t.wake.L = &t.mu
	t.idle.Store(int32(workers - 1))
	for range workers - 1 {
		markers = append(markers, c.newMarker(noBoundary))
	}
	c.teamwork.together(workers, func(number int) {
		k := markers[number]
		k.isShared = true
		for hasWork := number == 0 || t.await(k, false); hasWork; hasWork = t.await(k, true) {
			t.work(k)
		}
		k.isShared = false
	})
	for _, k := range markers[1:] {
		first.add(&k.findings)
	}
}

func (t *markTeam) work(k *marker) {
	for !k.isDrained() {
		k.drain(markStride)
		if t.idle.Load() > 0 && len(k.objects)+len(k.arrays) > 1 {
			t.donate(k)
		}
	}
}

// await reports false once no marker is busy.
func (t *markTeam) await(k *marker, wasBusy bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if wasBusy {
		t.busy--
		t.idle.Add(1)
	}
	for len(t.donations) == 0 && t.busy > 0 {
		t.wake.Wait()
	}
	last := len(t.donations) - 1
	if last < 0 {
		t.wake.Broadcast()
		return false
	}
	k.objects, k.arrays, t.donations = t.donations[last].objects, t.donations[last].arrays, t.donations[:last]
	t.busy++
	return true
}

// donate gives away the bottom of the stacks, which tends to lead to more than their top, or half of a long array.
func (t *markTeam) donate(k *marker) {
	objects, arrays := len(k.objects)/2, (len(k.arrays)+1)/2
	gift := &marker{objects: slices.Clone(k.objects[:objects]), arrays: slices.Clone(k.arrays[:arrays])}
	k.objects, k.arrays = slices.Delete(k.objects, 0, objects), slices.Delete(k.arrays, 0, arrays)
	for i, e := range gift.arrays {
		if middle := e.from + (e.to-e.from)/2&^(arraySlice-1); middle > e.from {
			gift.arrays[i].from = middle
			k.arrays = append(k.arrays, elements{e.from, middle})
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.donations = append(t.donations, gift)
	t.idle.Add(-1)
	t.wake.Signal()
}

func (f *findings) add(other *findings) {
	f.marked, f.work, f.keptSoft = f.marked+other.marked, f.work+other.work, f.keptSoft || other.keptSoft
	f.weak, f.naming = append(f.weak, other.weak...), append(f.naming, other.naming...)
	maps.Copy(f.homes, other.homes)
}
