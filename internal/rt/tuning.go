package rt

import (
	"cmp"

	"github.com/fastjvm/fastjvm/internal/rt/osthread"
	"github.com/fastjvm/fastjvm/loader"
)

// Tuning has the small choices of behaviour that HotSpot leaves to -XX flags. Its zero value is HotSpot's default.
type Tuning struct {
	// Processors, if positive, is what Runtime.availableProcessors reports.
	Processors int
	// ProcessorQuota, if positive, is the processors' worth of time that the container allows.
	ProcessorQuota int
	// OwnsProcess says that nothing but the VM runs in the process.
	OwnsProcess bool
	// Parallelism, if not nil, is fitted to the number of platform threads.
	Parallelism *osthread.Parallelism
	// TraceDepth, if not zero, replaces MaxTraceDepth for a Throwable.
	TraceDepth                                      int
	NoStackTraces, NoNullMessages, IgnoreExplicitGC bool
	// NoFinalization registers no object for finalization.
	NoFinalization bool
	// MaxMetadata, if not zero, is the heap's MetadataUsed beyond which Java code can define no class.
	MaxMetadata uint64
	// ShowHiddenFrames keeps them in stack traces.
	ShowHiddenFrames bool
	// HeapDump changes only while the world is stopped.
	HeapDump HeapDumpFlags
	// ForgetDeadLocals, if not nil, clears references that the thread will never read, and reports whether it had any.
	ForgetDeadLocals func(t *Thread) bool
	// OutOfMemory, if not nil, is called before each OutOfMemoryError of the kinds that HotSpot's OnOutOfMemoryError sees.
	OutOfMemory func(t *Thread, message string)
}

// HeapDumpFlags are HeapDumpOnOutOfMemoryError, HeapDumpPath and HeapDumpGzipLevel.
type HeapDumpFlags struct {
	OnOutOfMemory bool
	Path          string
	GzipLevel     int
}

// Hides reports whether stack traces leave a method out.
func (tuning *Tuning) Hides(m *loader.Method) bool {
	return m.Has(loader.HiddenFrame) && !tuning.ShowHiddenFrames
}

// AvailableProcessors is how many threads Go runs at once by itself, which follows
// the affinity mask and the quota, but not down to one.
func (tuning *Tuning) AvailableProcessors() int32 {
	if tuning.Processors > 0 {
		return int32(tuning.Processors)
	}
	parallelism := tuning.Parallelism.Cores()
	return int32(min(parallelism, cmp.Or(tuning.ProcessorQuota, parallelism)))
}

func (tuning *Tuning) traceLimit() int {
	if tuning.NoStackTraces {
		return 0
	}
	return tuning.Depth()
}

// Depth returns the most frames that a stack trace has.
func (tuning *Tuning) Depth() int { return cmp.Or(tuning.TraceDepth, MaxTraceDepth) }

// reportOutOfMemory is a safepoint.
func (tuning *Tuning) reportOutOfMemory(t *Thread, message string) {
	if report := tuning.OutOfMemory; report != nil {
		report(t, message)
	}
}
