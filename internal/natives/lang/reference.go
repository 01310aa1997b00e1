package lang

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func referenceNatives() rt.Natives {
	return rt.Natives{
		"refersTo0(Ljava/lang/Object;)Z": rt.Func2(refersTo),
		"clear0()V":                      rt.Proc1(clearReferent),
		"hasReferencePendingList()Z":     rt.Func0(hasPending),
		"waitForReferencePendingList()V": rt.Proc0(awaitPending),

		"getAndClearReferencePendingList()Ljava/lang/ref/Reference;": rt.Func0(takePending),
	}
}

func refersTo(t *rt.Thread, this, object rt.Handle) (bool, error) {
	return t.GetRef(this.Ref(), t.VM.Known.Referent) == object.Ref(), nil
}

func clearReferent(t *rt.Thread, this rt.Handle) error {
	t.SetRef(this.Ref(), t.VM.Known.Referent, heap.Null)
	return nil
}

func hasPending(t *rt.Thread) (bool, error) { return t.VM.Collector.HasPendingReferences(), nil }

func awaitPending(t *rt.Thread) error {
	t.AwaitPendingReferences()
	return nil
}

func takePending(t *rt.Thread) (heap.Ref, error) { return t.VM.Collector.TakePendingReferences(), nil }
