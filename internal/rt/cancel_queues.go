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
func (t *Thread) noteBlocker() {
	defer t.Release(t.Held())
	blocker := t.Hold(t.object).Get("parkBlocker")
	if !blocker.IsNull() && !slices.ContainsFunc(t.blockers, func(g *Global) bool { return g.Ref() == blocker.Ref() }) {
		t.blockers = append(t.blockers, t.NewGlobal(blocker.Ref()))
	}
}

// leaveQueues withdraws the thread's nodes as an interrupted wait would have. No exception may be pending.
func (t *Thread) leaveQueues() {
	const cancelled, notWaiting = math.MinInt32, 0
	defer t.Release(t.Held())
	blockers := t.blockers
	t.blockers = nil
	for _, g := range blockers {
		blocker := t.Hold(g.Ref())
		g.Release()
		for class := blocker.Class(); class != nil; class = class.Super {
			if !class.Is(loader.LockCode) {
				continue
			}
			if clean := class.DeclaredMethod("cleanQueue", "()V"); clean != nil {
				t.withdraw(blocker.Get("tail"), "prev", cancelled)
				_, err := t.Call(clean, blocker)
				t.Discard(err)
			} else if blocker.Has("firstWaiter") {
				t.withdraw(blocker.Get("firstWaiter"), "nextWaiter", notWaiting)
			}
		}
	}
}

func (t *Thread) withdraw(node Handle, link string, status int32) {
	for ; !node.IsNull(); node = node.Get(link) {
		if node.Get("waiter").Ref() == t.object {
			node.Set("waiter", Handle{})
			atomic.StoreInt32(Field[int32](node, "status"), status)
		}
	}
}
