package linking

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A call site's watch says whether code takes its target for a constant, and above that counts how often that has been wrong.
const (
	isWatched = 1
	// maxSurprises keeps a site that changes all the time from costing a compilation each time.
	maxSurprises = 8
)

func watchOf(m heap.Memory, site heap.Ref, target *loader.Field) *uint32 {
	return heap.Field[uint32](m, site, target.Class.FieldNamed("vmWatch").Offset)
}

// WatchTarget has the engine told when a call site's target changes, unless that happens too often. It reports whether it will be.
func WatchTarget(m heap.Memory, site heap.Ref, target *loader.Field) bool {
	watch := watchOf(m, site, target)
	if atomic.LoadUint32(watch)>>1 >= maxSurprises {
		return false
	}
	atomic.OrUint32(watch, isWatched)
	return true
}

// SetTarget changes the target of a call site. When it returns, no code relies on the old one.
func SetTarget(t *rt.Thread, site, handle rt.Handle, target *loader.Field) {
	previous := t.SwapRef(site.Ref().Address()+heap.Address(target.Offset), handle.Ref())
	// The flag stays, since another thread may be setting a target too.
	if atomic.LoadUint32(watchOf(t.Memory, site.Ref(), target))&isWatched == 0 {
		return
	}
	isNew := previous != handle.Ref()
	if t.VM.Engine.Changed(t, site.Class()) && isNew {
		atomic.AddUint32(watchOf(t.Memory, site.Ref(), target), 2)
	}
}
