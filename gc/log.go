package gc

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/xlog"
	"golang.org/x/sys/unix"
)

// A logger writes the lines of HotSpot's Serial collector, whose words and order analysers depend on.
type logger struct {
	*xlog.Log
	id  int64   // of the collection under way
	cpu cpuTime // at its start
	// phase is the part of a full collection under way, if that is logged.
	phase      phase
	phaseStart time.Time
}

// A phase is a part of a full collection.
type phase string

const (
	noPhase        phase = ""
	markingPhase   phase = "Phase 1: Mark live objects"
	planningPhase  phase = "Phase 2: Compute new object addresses"
	adjustingPhase phase = "Phase 3: Adjust pointers"
	movingPhase    phase = "Phase 4: Move objects"
)

// A cpuTime is what the whole process has used.
type cpuTime struct{ user, system time.Duration }

func readCPUTime() cpuTime {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only for bad arguments
	return cpuTime{time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// event writes a line about the collection under way.
func (l *logger) event(topic xlog.Topic, level xlog.Level, format string, args ...any) {
	l.Printf(topic, level, "GC(%d) "+format, append([]any{l.id}, args...)...)
}

// enter ends the phase under way, if any, and starts another.
func (l *logger) enter(next phase) {
	if !l.On(xlog.GCPhases, xlog.Info) && !l.On(xlog.GCPhasesStart, xlog.Info) {
		return
	}
	if l.phase != noPhase {
		l.event(xlog.GCPhases, xlog.Info, "%s %.3fms", l.phase, milliseconds(time.Since(l.phaseStart)))
	}
	l.phase = next
	if next != noPhase {
		l.event(xlog.GCPhasesStart, xlog.Info, "%s", next)
		l.phaseStart = time.Now()
	}
}

func (c *Collector) logInit() {
	c.log.Printf(xlog.GC, xlog.Info, "Using Serial")
	initial, largest := c.policy.initial, c.policy.max
	c.log.Printf(xlog.GCHeap, xlog.Debug, "Minimum heap %d  Initial heap %d  Maximum heap %d", initial, initial, largest)
	if !c.log.On(xlog.GCInit, xlog.Info) {
		return
	}
	printf := func(format string, args ...any) { c.log.Printf(xlog.GCInit, xlog.Info, format, args...) }
	printf("CPUs: %d total, %d available", runtime.NumCPU(), usableProcessors())
	if memory, err := availableMemory(); err == nil {
		printf("Memory: %dM", memory>>20)
	}
	printf("Heap Min Capacity: %s", exactSize(initial))
	printf("Heap Initial Capacity: %s", exactSize(initial))
	printf("Heap Max Capacity: %s", exactSize(largest))
}

// exactSize uses the largest unit that leaves no remainder.
func exactSize(n uint64) string {
	units := "BKMG"
	for ; n > 0 && n%1024 == 0 && len(units) > 1; n /= 1024 {
		units = units[1:]
	}
	return fmt.Sprintf("%d%c", n, units[0])
}

func (p *pause) title() string {
	if p.cause == "" {
		return "Pause " + string(p.kind)
	}
	return fmt.Sprintf("Pause %s (%s)", p.kind, p.cause)
}

// The lines of a cycle are those of HotSpot's G1.
const cycleTitle = "Concurrent Mark Cycle"

func (c *Collector) logCycleStart() {
	c.log.Printf(xlog.GC, xlog.Info, "GC(%d) "+cycleTitle, c.cycle.id)
}

func (c *Collector) logCycleEnd() {
	y := &c.cycle
	c.log.Printf(xlog.GC, xlog.Info, "GC(%d) "+cycleTitle+" %.3fms", y.id, milliseconds(cmp.Or(y.ended, time.Since(c.start))-y.started))
}

func (c *Collector) logCycleAbort() {
	c.log.Printf(xlog.GCMarking, xlog.Info, "GC(%d) Concurrent Mark Abort", c.cycle.id)
	c.logCycleEnd()
}

func (c *Collector) logPauseStart(p *pause) {
	l := &c.log
	l.id = p.id
	if l.On(xlog.GCCPU, xlog.Info) {
		l.cpu = readCPUTime()
	}
	if l.On(xlog.GCStart, xlog.Info) {
		l.event(xlog.GCStart, xlog.Info, "%s", p.title())
	}
	c.logSpaces("before")
}

func (c *Collector) logPauseEnd(p *pause) {
	l, before, after := &c.log, &p.before, &p.after
	if l.On(xlog.GCHeap, xlog.Info) {
		l.event(xlog.GCHeap, xlog.Info, "DefNew: %s Eden: %s From: %s", change(defNew(before), defNew(after)),
			change(before.Eden, after.Eden), change(fromSpace(before), fromSpace(after)))
		l.event(xlog.GCHeap, xlog.Info, "Tenured: %s", change(before.Old, after.Old))
	}
	if l.On(xlog.GCMetaspace, xlog.Info) {
		classes := change(metaspace(before), metaspace(after))
		l.event(xlog.GCMetaspace, xlog.Info, "Metaspace: %s NonClass: 0K(0K)->0K(0K) Class: %s", classes, classes)
	}
	c.logSpaces("after")
	if l.On(xlog.GC, xlog.Info) {
		l.event(xlog.GC, xlog.Info, "%s %dM->%dM(%dM) %.3fms", p.title(),
			before.Total.Used>>20, after.Total.Used>>20, after.Total.Committed>>20, milliseconds(p.end-p.start))
	}
	if l.On(xlog.GCCPU, xlog.Info) {
		now := readCPUTime()
		l.event(xlog.GCCPU, xlog.Info, "User=%.2fs Sys=%.2fs Real=%.2fs",
			(now.user - l.cpu.user).Seconds(), (now.system - l.cpu.system).Seconds(), (p.end - p.start).Seconds())
	}
}

func change(before, after Usage) string {
	return fmt.Sprintf("%dK(%dK)->%dK(%dK)", before.Used>>10, before.Committed>>10, after.Used>>10, after.Committed>>10)
}

// fromSpace is the one survivor space that holds objects between collections.
func fromSpace(s *Stats) Usage {
	return Usage{Used: s.Survivor.Used, Committed: s.Survivor.Committed / 2}
}

func defNew(s *Stats) Usage {
	return Usage{Used: s.Eden.Used + s.Survivor.Used, Committed: s.Eden.Committed + fromSpace(s).Committed}
}

// metaspace is what the classes take, in whole pages.
func metaspace(s *Stats) Usage {
	page := uint64(os.Getpagesize())
	return Usage{Used: s.Metadata, Committed: (s.Metadata + page - 1) / page * page}
}

// logAges shows the bytes of each age that a young collection kept, and the threshold that the policy drew from them.
func (c *Collector) logAges(ages *[heap.MaxAge + 1]uint64) {
	l := &c.log
	if !l.On(xlog.GCAge, xlog.Debug) {
		return
	}
	threshold, most := c.policy.tenuring, c.policy.maxTenuring
	desired := c.nursery.survivor / 2
	l.event(xlog.GCAge, xlog.Debug, "Desired survivor size %d bytes, new threshold %d (max threshold %d)", desired, threshold, most)
	l.event(xlog.GCAge, xlog.Trace, "Age table with threshold %d (max threshold %d)", threshold, most)
	var total uint64
	for age, size := range ages {
		total += size
		if size > 0 {
			l.event(xlog.GCAge, xlog.Trace, "- age %3d: %10d bytes, %10d total", age, size, total)
		}
	}
}

func (c *Collector) logSpaces(moment string) {
	if !c.log.On(xlog.GCHeap, xlog.Debug) {
		return
	}
	printf := func(format string, args ...any) { c.log.event(xlog.GCHeap, xlog.Debug, format, args...) }
	printf("Heap %s GC invocations=%d (full %d):", moment, c.Collections(), c.full.count)
	c.describeSpaces(printf)
}

// LogExit writes the heap's last state to the log.
func (c *Collector) LogExit() {
	if !c.log.On(xlog.GCHeapExit, xlog.Info) {
		return
	}
	c.DescribeHeap(func(format string, args ...any) { c.log.Printf(xlog.GCHeapExit, xlog.Info, format, args...) })
}

// DescribeHeap passes printf the lines with which HotSpot ends a thread dump. The world must be stopped.
func (c *Collector) DescribeHeap(printf func(format string, args ...any)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	printf("Heap")
	c.describeSpaces(printf)
}

// describeSpaces gives addresses as offsets in the reserved range.
func (c *Collector) describeSpaces(printf func(format string, args ...any)) {
	const bounds = " [0x%016x, 0x%016x, 0x%016x)"
	space := func(name string, s heap.Space, size uint64) {
		printf("  %s space %dK, %3d%% used"+bounds, name, size>>10, 100*s.Used()/max(size, 1), s.Start, s.Top, s.End)
	}
	s := c.stats()
	young, meta := defNew(&s), metaspace(&s)
	printf(" def new generation   total %dK, used %dK"+bounds, young.Committed>>10, young.Used>>10, c.old.End, c.end, c.end)
	space("eden", c.eden, c.nursery.eden)
	space("from", c.survivors, c.nursery.survivor)
	space("to  ", c.reserve, c.nursery.survivor)
	old := c.old
	old.End = old.Start + heap.Address(s.Old.Committed)
	printf(" tenured generation   total %dK, used %dK"+bounds, s.Old.Committed>>10, s.Old.Used>>10, old.Start, old.End, c.old.End)
	space(" the", old, s.Old.Committed)
	printf(" Metaspace       used %dK, committed %dK, reserved %dK", meta.Used>>10, meta.Committed>>10, heap.MaxMetadata>>10)
}
