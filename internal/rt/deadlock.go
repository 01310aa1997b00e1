package rt

import "github.com/fastjvm/fastjvm/heap"

// Deadlocks returns chains of java.lang.Threads in which each waits for a lock of the next, and the last
// for one of an earlier thread. If synchronizers is false, only monitors count. The world must be stopped.
//
// As in HotSpot, a chain begins with the oldest thread that leads to its cycle.
func (t *Thread) Deadlocks(synchronizers bool) (chains [][]Handle) {
	threads := t.JavaThreads()
	waitsFor := map[heap.Ref]heap.Ref{}
	for _, other := range threads {
		if status := other.status(); status == BlockedOnLock || synchronizers && (status == Parked || status == ParkedTimed) {
			_, waitsFor[other.object] = t.obstacleOf(other.Thread)
		}
	}
	reachedFrom := map[heap.Ref]*Thread{}
	for _, first := range threads {
		var chain []Handle
		at := first.object
		for ; at != heap.Null && reachedFrom[at] == nil; at = waitsFor[at] {
			reachedFrom[at], chain = first.Thread, append(chain, t.Hold(at))
		}
		if reachedFrom[at] == first.Thread {
			chains = append(chains, chain)
		}
	}
	return chains
}
