package rt

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/loader"
)

// A thread that is thrown out of a wait that ignores interrupts, such as Lock.lock, leaves its node in the queue
// of a java.util.concurrent lock or condition. Whoever came to wait behind that node would never be woken.

// noteBlocker remembers what a cancelled thread parks for.
func (k *Canceller) noteBlocker() {
	defer k.t.Release(k.t.Held())
	blocker := k.t.Hold(k.t.object).Get("parkBlocker")
	if !blocker.IsNull() && !slices.ContainsFunc(k.blockers, func(g *Global) bool { return g.Ref() == blocker.Ref() }) {
		k.blockers = append(k.blockers, k.t.NewGlobal(blocker.Ref()))
	}
}

// leaveQueues withdraws the thread's nodes as an interrupted wait would have. No exception may be pending.
func (k *Canceller) leaveQueues() {
	const cancelled, notWaiting = math.MinInt32, 0
	defer k.t.Release(k.t.Held())
	blockers := k.blockers
	k.blockers = nil
	for _, g := range blockers {
		blocker := k.t.Hold(g.Ref())
		g.Release()
		for class := blocker.Class(); class != nil; class = class.Super {
			if !class.Is(loader.LockCode) {
				continue
			}
			if clean := class.DeclaredMethod("cleanQueue", "()V"); clean != nil {
				k.withdraw(blocker.Get("tail"), "prev", cancelled)
				_, err := k.t.Call(clean, blocker)
				k.t.Discard(err)
			} else if blocker.Has("firstWaiter") {
				k.withdraw(blocker.Get("firstWaiter"), "nextWaiter", notWaiting)
			}
		}
	}
}

func (k *Canceller) withdraw(node Handle, link string, status int32) {
	for ; !node.IsNull(); node = node.Get(link) {
		if node.Get("waiter").Ref() == k.t.object {
			node.Set("waiter", Handle{})
			atomic.StoreInt32(Field[int32](node, "status"), status)
		}
	}
}
