package gc

import (
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/xlog"
)

// Config sizes a collector. Zero sizes mean the defaults.
type Config struct {
	InitialSize uint64 // -Xms
	MaxSize     uint64 // -Xmx
	NurserySize uint64 // -Xmn
	// MinNursery and MaxNursery are the range in which the nursery adapts. They override NurserySize and NewRatio.
	MinNursery, MaxNursery uint64
	// NewRatio sets that range by the size of the old space in nurseries, in the initial and in the largest heap.
	NewRatio uint64
	// SurvivorRatio is the size of eden in survivor spaces.
	SurvivorRatio uint64
	// PromoteBy is the young collection of its life, from 1 to 16, that promotes an object at the latest.
	PromoteBy int
	// PauseGoal is how long a pause should take in a large heap.
	PauseGoal time.Duration
	// StopsTheWorld has even a large heap do without cycles and without that goal. CyclesAlways has any heap run one cycle after another.
	StopsTheWorld, CyclesAlways bool
	// Workers is the most goroutines that share a young or a full collection.
	Workers int
	// Cache stands in for the bytes of the processor's last-level cache.
	Cache uint64
	// Verify checks the whole heap after each collection, and panics if it is broken.
	Verify bool
	// VerifyMarks marks again at the end of each cycle, and panics if a live object was missed. Stress implies it.
	VerifyMarks bool
	// MaxPercent and InitialPercent, unless zero, give the defaults of those sizes as shares of Memory.
	MaxPercent, InitialPercent float64
	// SmallPercent, unless zero, replaces MaxPercent where its share is a small heap.
	SmallPercent float64
	// Memory, unless zero, stands in for the bytes that the machine or the container has.
	Memory uint64
	// Stress, if positive, collects at every Stress-th allocation, checks the heap and poisons what was freed.
	Stress int
	// Log, if not nil, is told of each collection.
	Log *xlog.Log
	// Start is the moment from which pauses are timed.
	Start time.Time
}

// Roots is all that the collector knows of the running program. Cells are roots too,
// but it finds those in the heap. The world is stopped during every call.
type Roots interface {
	// VisitBuffers passes every thread's allocation buffer.
	VisitBuffers(visit func(*heap.Buffer))
	// VisitStrong passes each place outside the heap that keeps an object alive, once. It may hold null.
	VisitStrong(visit func(*heap.Ref))
	// VisitWeak passes each place that names an object without keeping it alive.
	// visit updates it, or stores null if the object died.
	VisitWeak(visit func(*heap.Ref))
	// Young returns the roots for a young collection, which may leave out places known to hold no young object.
	Young() Roots
}

// ReferenceFields are the offsets of the fields of java.lang.ref.Reference and SoftReference.
type ReferenceFields struct {
	Referent, Next, Discovered uint32
	Timestamp                  uint32 // of a SoftReference: the Clock when it was last read
}

// A Cause says in the log why a collection ran.
type Cause string

// The causes of collections.
const (
	AllocationFailure     Cause = "Allocation Failure"
	SystemGC              Cause = "System.gc()"
	NativeMemoryThreshold Cause = "Native Memory Threshold"
	HeapInspection        Cause = "Heap Inspection Initiated GC"
	HeapDump              Cause = "Heap Dump Initiated GC"
)

// Usage gives the bytes of a generation or of the whole heap.
type Usage struct{ Used, Committed, Max uint64 }

// Stats is a snapshot of a collector's counters.
type Stats struct {
	Eden, Survivor, Old, Total Usage
	Metadata                   uint64 // the bytes of classes, which lie outside the generations
	YoungCount, FullCount      int64
	YoungTime, FullTime        time.Duration
	// Cycles counts those that have finished marking. Some take more than one remark.
	Cycles, RemarkCount int64
	RemarkTime          time.Duration
}
