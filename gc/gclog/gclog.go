// Package gclog reads the pauses from a garbage collector's log: fastjvm's, or that of
// HotSpot's Serial, Parallel, G1, Z or Shenandoah collector, as -Xlog:gc or -Xlog:gc* writes it.
//
// The lines may have any decorators. Whatever is not a whole line of the log,
// such as the program's output or a line that was cut off, is passed over.
package gclog

import "time"

// A Kind is the words after "Pause".
type Kind string

// The kinds of pause. G1 and fastjvm have Remark, and G1 has Cleanup.
const (
	Young   Kind = "Young"
	Full    Kind = "Full"
	Remark  Kind = "Remark"
	Cleanup Kind = "Cleanup"
)

// The kinds of pause of ZGC.
const (
	MarkStart     Kind = "Mark Start"
	MarkEnd       Kind = "Mark End"
	RelocateStart Kind = "Relocate Start"
)

// The kinds of pause of Shenandoah, which has Full too.
const (
	InitMark        Kind = "Init Mark"
	FinalMark       Kind = "Final Mark"
	InitUpdateRefs  Kind = "Init Update Refs"
	FinalUpdateRefs Kind = "Final Update Refs"
	FinalRoots      Kind = "Final Roots"
	Degenerated     Kind = "Degenerated GC"
)

// Kinds returns all of them, the commoner ones of each collector first.
func Kinds() []Kind {
	return []Kind{Young, Cleanup, Remark, MarkStart, MarkEnd, RelocateStart,
		InitMark, FinalMark, InitUpdateRefs, FinalUpdateRefs, FinalRoots, Degenerated, Full}
}

// IsSized reports whether such a pause comes with the heap's sizes. The others are steps of a concurrent collection.
func (k Kind) IsSized() bool {
	return k == Young || k == Full || k == Remark || k == Cleanup || k == Degenerated
}

// Sizes are the bytes in use at one moment.
type Sizes struct {
	// Total is rounded down to a MiB, as in the log.
	Total uint64
	// Split says that the log gives the rest, as gc* does for most pauses. G1 counts them in whole regions.
	Split                          bool
	Eden, Survivor, Old, Humongous uint64
}

// A Pause is one stop of the program.
type Pause struct {
	ID    int64
	Kind  Kind
	Phase string // of a young pause of G1, such as "Normal" or "Mixed"; or ZGC's letter for a generation
	Cause string // such as "Allocation Failure"; Remark and Cleanup have none
	// End is the uptime at which the pause ended. If the log has only a clock, it counts from the first line.
	End           time.Duration
	Duration      time.Duration
	Before, After Sizes
	Committed     uint64 // after the pause
}

// A Log is what Read found.
type Log struct {
	Collector string // the name after "Using", if that line is there
	Pauses    []Pause
	// Concurrent has the times at which ZGC or Shenandoah freed memory while the program ran. They have no Kind,
	// and Committed is zero where the log does not give it.
	Concurrent []Pause
	// Cycles are the concurrent mark cycles of fastjvm or G1. Each has only its ID, its End and its Duration.
	Cycles []Pause
	// Stalls are the waits of single threads for ZGC to free memory.
	Stalls Durations
	// Timed is false if no decorator gives the time. Start, End and each pause's End are then zero.
	Timed bool
	// Start and End bound the time that the log covers. Start is zero unless its first lines are missing.
	Start, End time.Duration
	// Runs counts the runs of a VM in the log. The times of each go on from the end of the one before.
	Runs int
}
