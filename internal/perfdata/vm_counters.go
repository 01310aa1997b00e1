package perfdata

import (
	"cmp"
	"encoding/binary"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file has the VM's own counters, under the names of HotSpot's serial collector. One that fastjvm does not measure is left
// out, and jstat shows a dash.

// The counters by which a tool knows what it has found.
const (
	VMName       = "java.property.java.vm.name"
	Capabilities = "sun.rt.jvmCapabilities"
	// Attachable starts the capabilities of a VM that tools may attach to.
	Attachable = "1"
)

const (
	maxFactLength  = 1024
	maxCauseLength = 80
	noCause        = "No GC"
)

// addFacts adds the counters that never change. Any that finds no room counts as overflow.
func (c *Counters) addFacts(vm *rt.VM, what Publication) {
	text := func(name, value string) {
		_, _ = c.Add(Entry{name, Text, Constant}, append([]byte(value[:min(len(value), maxFactLength)]), 0))
	}
	number := func(name string, units Units, value int64) {
		_, _ = c.Add(Entry{name, units, Constant}, binary.LittleEndian.AppendUint64(nil, uint64(value)))
	}
	capabilities := strings.Repeat("0", 64)
	if what.IsAttachable {
		capabilities = Attachable + capabilities[len(Attachable):]
	}
	text(Capabilities, capabilities)
	text("sun.rt.javaCommand", what.Properties["sun.java.command"])
	text("java.rt.vmArgs", strings.Join(what.Options, " "))
	text("java.rt.vmFlags", "")
	for _, key := range []string{"java.vm.name", "java.vm.vendor", "java.vm.version", "java.vm.info", "java.vm.specification.name",
		"java.vm.specification.vendor", "java.vm.specification.version", "java.version", "java.home", "java.class.path",
		"java.library.path"} {
		text("java.property."+key, what.Properties[key])
	}
	number("sun.os.hrt.frequency", Hertz, int64(time.Second))
	number("sun.rt.createVmBeginTime", None, c.start.UnixMilli())
	number("sun.rt.createVmEndTime", None, time.Now().UnixMilli())
	number("sun.rt.vmInitDoneTime", None, time.Now().UnixMilli())
	// jstat adds these to the counts of other classes.
	number("java.cls.sharedLoadedClasses", Events, 0)
	number("java.cls.sharedUnloadedClasses", Events, 0)

	sizing := vm.Collector.Sizing()
	text("sun.gc.cause", noCause) // no reading is taken during a collection
	text("sun.gc.policy.name", "Copy:MSC")
	number("sun.gc.policy.collectors", None, 3)
	number("sun.gc.policy.generations", None, 2)
	number("sun.gc.policy.maxTenuringThreshold", None, int64(sizing.PromoteBy-1))
	text("sun.gc.collector.0.name", "Copy")
	text("sun.gc.collector.1.name", "MSC")
	text("sun.gc.collector.2.name", "Concurrent cycle pauses")
	text(young+"name", "new")
	number(young+"spaces", None, 3)
	number(young+"minCapacity", Bytes, int64(sizing.MinNursery))
	text(young+"space.0.name", "eden")
	text(young+"space.1.name", "s0")
	text(young+"space.2.name", "s1")
	text(old+"name", "old")
	number(old+"spaces", None, 1)
	number(old+"minCapacity", Bytes, int64(vm.Collector.InitialStats().Old.Committed))
	text(old+"space.0.name", "old")
	number("sun.gc.metaspace.minCapacity", Bytes, 0)
	number("sun.gc.metaspace.maxCapacity", Bytes, int64(cmp.Or(vm.Tuning.MaxMetadata, heap.MaxMetadata)))
}

const young, old = "sun.gc.generation.0.", "sun.gc.generation.1."

// A reading is the figures of a VM at one moment.
type reading struct {
	gc.Stats
	uptime, compileTime          time.Duration
	lastYoung, lastFull          gc.Pause
	loaded, unloaded             int64
	threads                      rt.ThreadCounts
	compiled, failed, notEntrant int64
}

// A compiler is an rt.Engine that optimizes methods.
type compiler interface {
	CompileTime() time.Duration
	CompileCounts() (made, failed, withdrawn int64)
}

func read(vm *rt.VM) *reading {
	r := &reading{Stats: vm.Collector.Stats(), loaded: vm.Classes.ClassCount(), unloaded: vm.Classes.UnloadedCount()}
	r.uptime, r.threads = time.Since(vm.Collector.Start()), vm.ThreadCounts()
	lastYoung, lastFull := vm.Collector.LastPause(gc.YoungPause), vm.Collector.LastPause(gc.FullPause)
	r.lastYoung, r.lastFull = *cmp.Or(lastYoung, &r.lastYoung), *cmp.Or(lastFull, &r.lastFull)
	if c, optimizes := vm.Engine.(compiler); optimizes {
		r.compileTime = c.CompileTime()
		r.compiled, r.failed, r.notEntrant = c.CompileCounts()
	}
	return r
}

func (r reading) hasFiguresOf(other *reading) bool {
	r.uptime = other.uptime
	return r == *other
}

func (r *reading) lastCause() string {
	if r.lastYoung.End > r.lastFull.End {
		return string(r.lastYoung.Cause)
	}
	return cmp.Or(string(r.lastFull.Cause), noCause)
}

// survivors returns the usage of one of the two spaces, which change places at each young collection.
func (r *reading) survivors(space int64) gc.Usage {
	usage := gc.Usage{Committed: r.Survivor.Committed / 2, Max: r.Survivor.Max / 2}
	if r.YoungCount%2 == space {
		usage.Used = r.Survivor.Used
	}
	return usage
}

// A gauge is a counter that follows the readings.
type gauge struct {
	memory []byte
	// One of these is set.
	number func(*reading) int64
	text   func(*reading) string
}

func (g gauge) store(r *reading) {
	if g.text == nil {
		storeLong(g.memory, g.number(r))
		return
	}
	length := copy(g.memory[:len(g.memory)-1], g.text(r))
	clear(g.memory[length:])
}

func (c *Counters) addGauges() (gauges []gauge) {
	add := func(name string, units Units, variability Variability, value func(*reading) int64) {
		if memory, err := c.Add(Entry{name, units, variability}, make([]byte, 8)); err == nil {
			gauges = append(gauges, gauge{memory: memory, number: value})
		}
	}
	size := func(name string, bytes func(*reading) uint64) {
		add(name, Bytes, Variable, func(r *reading) int64 { return int64(bytes(r)) })
	}
	space := func(name string, usage func(*reading) gc.Usage) {
		size(name+"used", func(r *reading) uint64 { return usage(r).Used })
		size(name+"capacity", func(r *reading) uint64 { return usage(r).Committed })
		size(name+"maxCapacity", func(r *reading) uint64 { return usage(r).Max })
	}
	elapsed := func(name string, duration func(*reading) time.Duration) {
		add(name, Ticks, Monotonic, func(r *reading) int64 { return int64(duration(r)) })
	}
	count := func(name string, events func(*reading) int64) { add(name, Events, Monotonic, events) }

	elapsed("sun.os.hrt.ticks", func(r *reading) time.Duration { return r.uptime })
	space(young+"space.0.", func(r *reading) gc.Usage { return r.Eden })
	space(young+"space.1.", func(r *reading) gc.Usage { return r.survivors(0) })
	space(young+"space.2.", func(r *reading) gc.Usage { return r.survivors(1) })
	size(young+"capacity", func(r *reading) uint64 { return r.Eden.Committed + r.Survivor.Committed })
	size(young+"maxCapacity", func(r *reading) uint64 { return r.Eden.Max + r.Survivor.Max })
	space(old+"space.0.", func(r *reading) gc.Usage { return r.Old })
	size(old+"capacity", func(r *reading) uint64 { return r.Old.Committed })
	size(old+"maxCapacity", func(r *reading) uint64 { return r.Old.Max })
	size("sun.gc.metaspace.used", func(r *reading) uint64 { return r.Metadata })
	size("sun.gc.metaspace.capacity", func(r *reading) uint64 { return r.Metadata })

	count("sun.gc.collector.0.invocations", func(r *reading) int64 { return r.YoungCount })
	elapsed("sun.gc.collector.0.time", func(r *reading) time.Duration { return r.YoungTime })
	elapsed("sun.gc.collector.0.lastEntryTime", func(r *reading) time.Duration { return r.lastYoung.Start })
	elapsed("sun.gc.collector.0.lastExitTime", func(r *reading) time.Duration { return r.lastYoung.End })
	count("sun.gc.collector.1.invocations", func(r *reading) int64 { return r.FullCount })
	elapsed("sun.gc.collector.1.time", func(r *reading) time.Duration { return r.FullTime })
	elapsed("sun.gc.collector.1.lastEntryTime", func(r *reading) time.Duration { return r.lastFull.Start })
	elapsed("sun.gc.collector.1.lastExitTime", func(r *reading) time.Duration { return r.lastFull.End })
	count("sun.gc.collector.2.invocations", func(r *reading) int64 { return r.RemarkCount })
	elapsed("sun.gc.collector.2.time", func(r *reading) time.Duration { return r.RemarkTime })
	if memory, err := c.Add(Entry{"sun.gc.lastCause", Text, Variable}, make([]byte, maxCauseLength+1)); err == nil {
		gauges = append(gauges, gauge{memory: memory, text: (*reading).lastCause})
	}

	count("java.cls.loadedClasses", func(r *reading) int64 { return r.loaded })
	count("java.cls.unloadedClasses", func(r *reading) int64 { return r.unloaded })
	count("java.threads.started", func(r *reading) int64 { return int64(r.threads.Started) })
	add("java.threads.live", None, Variable, func(r *reading) int64 { return int64(r.threads.Live - r.threads.Virtual) })
	add("java.threads.daemon", None, Variable, func(r *reading) int64 { return int64(r.threads.Daemon - r.threads.Virtual) })
	add("java.threads.livePeak", None, Variable, func(r *reading) int64 { return int64(r.threads.Peak) })
	elapsed("java.ci.totalTime", func(r *reading) time.Duration { return r.compileTime })
	count("sun.ci.totalCompiles", func(r *reading) int64 { return r.compiled })
	count("sun.ci.totalBailouts", func(r *reading) int64 { return r.failed })
	count("sun.ci.totalInvalidates", func(r *reading) int64 { return r.notEntrant })
	return gauges
}
