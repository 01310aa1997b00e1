package rt

import "cmp"

// Tuning has the small choices of behaviour that HotSpot leaves to -XX flags. Its zero value is HotSpot's default.
type Tuning struct {
	// Processors, if positive, is what Runtime.availableProcessors reports.
	Processors int
	// TraceDepth, if not zero, replaces MaxTraceDepth for a Throwable.
	TraceDepth                                      int
	NoStackTraces, NoNullMessages, IgnoreExplicitGC bool
	// NoFinalization registers no object for finalization.
	NoFinalization bool
	// MaxMetadata, if not zero, is the heap's MetadataUsed beyond which Java code can define no class.
	MaxMetadata uint64
	// HeapExhausted, if not nil, is called each time before an OutOfMemoryError says so.
	HeapExhausted func(*Thread)
}

func (tuning *Tuning) traceLimit() int {
	if tuning.NoStackTraces {
		return 0
	}
	return tuning.Depth()
}

// Depth returns the most frames that a stack trace has.
func (tuning *Tuning) Depth() int { return cmp.Or(tuning.TraceDepth, MaxTraceDepth) }
