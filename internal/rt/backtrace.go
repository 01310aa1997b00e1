package rt

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// MaxTraceDepth is the most frames that a Throwable records by default, as in HotSpot.
const MaxTraceDepth = 1024

// A TraceEntry is one element of the long[] in Throwable.backtrace: a method and a bytecode index.
type TraceEntry uint64

const (
	traceBCIBits = 16
	// hiddenAbove marks the first entry if the exception came from a hidden frame above it.
	// The address of a method is aligned, so its lowest bit is free.
	hiddenAbove TraceEntry = 1 << traceBCIBits
)

func traceEntryAt(m *loader.Method, bci int) TraceEntry {
	return TraceEntry(m.Address())<<traceBCIBits | TraceEntry(uint16(bci))
}

// Method returns the method of the frame.
func (e TraceEntry) Method() *loader.Method {
	address := uintptr((e &^ hiddenAbove) >> traceBCIBits)
	return loader.MethodIn(&address)
}

// BCI returns the bytecode index of the frame.
func (e TraceEntry) BCI() int { return int(uint16(e)) }

// HiddenAbove reports whether the true top frame is hidden, and so is not this one.
func (e TraceEntry) HiddenAbove() bool { return e&hiddenAbove != 0 }

// Trace appends the thread's visible frames, until entries has limit of them. If exception is not nil,
// it leaves out the frames that are constructing that class. The thread must be the caller's own or stopped.
func (t *Thread) Trace(entries []TraceEntry, limit int, exception *loader.Class) []TraceEntry {
	var flag TraceEntry
	for m, bci := range t.Activations() {
		if len(entries) == limit {
			break
		}
		if exception != nil && m.Has(loader.BuildsThrowable) && exception.IsSubtypeOf(m.Class) {
			continue
		}
		exception = nil
		if t.VM.Tuning.Hides(m) {
			if len(entries) == 0 {
				flag = hiddenAbove
			}
			continue
		}
		entries = append(entries, traceEntryAt(m, bci)|flag)
		flag = 0
	}
	return entries
}

// FillInStackTrace records the thread's frames in a Throwable. Without memory for them, it records none.
func (t *Thread) FillInStackTrace(throwable Handle) {
	entries := t.Trace(t.traces.buffer[:0], t.VM.Tuning.traceLimit(), throwable.Class())
	t.traces.buffer = entries
	var backtrace heap.Ref
	if len(entries) >= deepTrace {
		backtrace = t.traces.backtrace(t, entries)
	} else {
		backtrace = t.newBacktrace(entries)
	}
	t.setBacktrace(throwable, backtrace, len(entries))
}

func (t *Thread) setBacktrace(throwable Handle, backtrace heap.Ref, depth int) {
	if backtrace == heap.Null {
		depth = 0
	}
	t.SetRef(throwable.Ref(), t.VM.Known.backtrace, backtrace)
	*heap.Field[int32](t.Memory, throwable.Ref(), t.VM.Known.traceDepth) = int32(depth)
}

// newBacktrace returns null if there is no room.
func (t *Thread) newBacktrace(entries []TraceEntry) heap.Ref {
	backtrace, err := NewArrayFrom(t, classfile.Long, entries)
	t.Discard(err)
	return backtrace.Ref()
}

// deepTrace is the length from which a trace is worth sharing.
const deepTrace = 128

// A traceCache serves a recursion that wraps an exception again at every level, as reflection does. Its traces are cut
// off at the same length, so they repeat. A copy for each would fill the heap, and each of the collections
// that followed would walk the whole stack.
type traceCache struct {
	buffer []TraceEntry
	// recent are weak, and the latest comes first.
	recent [8]heap.Ref
	// refusedAt is the count of collections when there was last no room for a trace.
	refusedAt int64
}

func (cache *traceCache) backtrace(t *Thread, entries []TraceEntry) heap.Ref {
	collector := t.VM.Collector
	for _, known := range cache.recent {
		if known != heap.Null && slices.Equal(heap.Elements[TraceEntry](t.Memory, known), entries) {
			return known
		}
	}
	if cache.refusedAt != 0 && cache.refusedAt == collector.Collections() {
		return heap.Null // a trace is not worth one full collection after another
	}
	backtrace := t.newBacktrace(entries)
	if backtrace == heap.Null {
		cache.refusedAt = collector.Collections()
	}
	copy(cache.recent[1:], cache.recent[:])
	cache.recent[0] = backtrace
	return backtrace
}

func (cache *traceCache) sweep(visit func(*heap.Ref)) {
	for i := range cache.recent {
		if cache.recent[i] != heap.Null {
			visit(&cache.recent[i])
		}
	}
}

// TraceOf returns a Throwable's frames, valid until the next safepoint.
func TraceOf(throwable Handle) []TraceEntry {
	backtrace := throwable.Get("backtrace")
	if backtrace.IsNull() {
		return nil
	}
	entries := Elements[TraceEntry](backtrace)
	return entries[:min(len(entries), int(*Field[int32](throwable, "depth")))]
}
