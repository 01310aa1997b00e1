package inspect

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// Deadlocks returns chains of java.lang.Threads in which each waits for a lock of the next, and the last
// for one of an earlier thread. If synchronizers is false, only monitors count. The world must be stopped.
//
// As in HotSpot, a chain begins with the oldest thread that leads to its cycle.
func Deadlocks(t *rt.Thread, synchronizers bool) (chains [][]rt.Handle) {
	threads := JavaThreads(t)
	waitsFor := map[heap.Ref]heap.Ref{}
	for _, other := range threads {
		status := other.Status()
		parked := status == threadstate.Parked || status == threadstate.ParkedTimed
		if status == threadstate.BlockedOnLock || synchronizers && parked {
			_, waitsFor[other.Object()] = obstacleOf(t, other.Thread)
		}
	}
	reachedFrom := map[heap.Ref]*rt.Thread{}
	for _, first := range threads {
		var chain []rt.Handle
		at := first.Object()
		for ; at != heap.Null && reachedFrom[at] == nil; at = waitsFor[at] {
			reachedFrom[at], chain = first.Thread, append(chain, t.Hold(at))
		}
		if reachedFrom[at] == first.Thread {
			chains = append(chains, chain)
		}
	}
	return chains
}
