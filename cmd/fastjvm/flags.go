package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// A flag is one of HotSpot's -XX options that has an effect.
type flag struct {
	name string
	kind vmflag.Kind
	// initial is the default as it would be written, and meaning says what the flag does.
	initial, meaning string
	// set applies a value of the flag's kind, or says why it cannot.
	set func(c *command, v vmflag.Value) error
}

// effectiveFlags is the table of the flags that fastjvm obeys. The rest that vmflag knows are ignored.
func effectiveFlags() []flag {
	return []flag{
		onOff("IgnoreUnrecognizedVMOptions", false, "skip unknown options", func(c *command, on bool) { c.ignoreUnrecognized = on }),

		size("InitialHeapSize", "0", "-Xms", func(c *command, n uint64) { c.config.Heap.InitialSize = n }),
		size("MaxHeapSize", "0", "-Xmx", func(c *command, n uint64) { c.config.Heap.MaxSize = n }),
		size("NewSize", "0", "the nursery's first and least size", func(c *command, n uint64) { c.config.Heap.MinNursery = n }),
		size("MaxNewSize", "0", "the nursery's largest size", func(c *command, n uint64) { c.config.Heap.MaxNursery = n }),
		whole("NewRatio", 2, 1, math.MaxInt64, "the old space in nurseries", func(c *command, n int) {
			c.config.Heap.NewRatio = uint64(n)
		}),
		whole("SurvivorRatio", 8, 1, math.MaxInt64, "eden in survivor spaces", func(c *command, n int) {
			c.config.Heap.SurvivorRatio = uint64(n)
		}),
		whole("MaxTenuringThreshold", 15, 0, 16, "the most collections that an object stays young", func(c *command, n int) {
			c.config.Heap.PromoteBy = n + 1
		}),
		whole("ParallelGCThreads", 0, 0, math.MaxUint32, "the workers of a large collection; 0 is by the processors",
			func(c *command, n int) { c.config.Heap.Workers = n }),
		onOff("VerifyAfterGC", false, "check the whole heap after each collection", func(c *command, on bool) {
			c.config.Heap.Verify = on
		}),
		whole("MaxGCPauseMillis", 20, 1, math.MaxInt64, "the goal for pauses in a heap of 128 MiB or more", func(c *command, n int) {
			c.config.Heap.PauseGoal = time.Duration(min(n, math.MaxInt32)) * time.Millisecond
		}),
		onOff("UseSerialGC", false, "have no pause goal and no concurrent cycles", func(c *command, on bool) {
			c.config.Heap.StopsTheWorld = c.config.Heap.StopsTheWorld || on
		}),
		onOff("UseParallelGC", false, "the same", func(c *command, on bool) {
			c.config.Heap.StopsTheWorld = c.config.Heap.StopsTheWorld || on
		}),
		whole("InitiatingHeapOccupancyPercent", 45, 0, 100, "0 runs one cycle after another; others do nothing", func(c *command, n int) {
			c.config.Heap.CyclesAlways = n == 0
		}),
		onOff("VerifyDuringGC", false, "mark again at the end of each cycle, and halt if an object was missed", func(c *command, on bool) {
			c.config.Heap.VerifyMarks = on
		}),
		whole("ThreadStackSize", 1024, 0, maxStack>>10, "-Xss in KiB", func(c *command, n int) { c.config.StackSize = uint64(n) << 10 }),
		size("MaxRAM", "0", "the memory that the percentages are of", func(c *command, n uint64) { c.config.Heap.Memory = n }),
		percentage("MaxRAMPercentage", "25", "the default of -Xmx", func(c *command, p float64) { c.config.Heap.MaxPercent = p }),
		percentage("MinRAMPercentage", "50", "the same, if under 125 MiB", func(c *command, p float64) { c.config.Heap.SmallPercent = p }),
		whole("MinRAMFraction", 2, 1, math.MaxInt32, "MinRAMPercentage as a divisor", func(c *command, n int) {
			c.config.Heap.SmallPercent = 100 / float64(n)
		}),
		percentage("InitialRAMPercentage", "0", "the default of -Xms", func(c *command, p float64) { c.config.Heap.InitialPercent = p }),
		whole("MaxRAMFraction", 4, 1, math.MaxInt32, "MaxRAMPercentage as a divisor", func(c *command, n int) {
			c.config.Heap.MaxPercent = 100 / float64(n)
		}),
		size("MaxDirectMemorySize", "0", "the limit on direct buffers, instead of -Xmx", func(c *command, n uint64) {
			c.config.Properties["sun.nio.MaxDirectMemorySize"] = strconv.FormatUint(min(n, math.MaxInt64), 10)
		}),
		size("MaxMetaspaceSize", "0", "the limit on loaded classes; 0 is none", func(c *command, n uint64) { c.config.MaxMetadata = n }),
		onOff("DisableExplicitGC", false, "ignore System.gc", func(c *command, on bool) { c.config.IgnoreExplicitGC = on }),
		onOff("PrintGC", false, "-Xlog:gc", func(c *command, on bool) { c.logs.printGC = on }),
		onOff("PrintGCDetails", false, "-Xlog:gc*", func(c *command, on bool) { c.logs.printGCDetails = on }),
		onOff("PrintCompilation", false, "list the methods and loops that are optimized", func(c *command, on bool) {
			c.config.Tiers.Compilations = nil
			if on {
				c.config.Tiers.Compilations = os.Stdout
			}
		}),
		whole("TieredStopAtLevel", 4, 0, 4, "0 makes no machine code", func(c *command, n int) { c.config.Tiers.Compiler.Off = n == 0 }),
		onOff("BackgroundCompilation", true, "off, as by -Xbatch, a thread waits for its machine code", func(c *command, on bool) {
			c.config.Tiers.Compiler.Batch = !on
		}),
		{"ReservedCodeCacheSize", vmflag.Size, "0", "the limit on machine code, instead of 240m", func(c *command, v vmflag.Value) error {
			c.config.Tiers.Compiler.CacheSize = int(v.Size)
			return tier.CheckCacheSize(v.Size)
		}},
		{"CompileCommand", vmflag.String, "", "exclude, dontinline or print, and a method; quiet", addCompileCommands},
		onOff("PrintConcurrentLocks", false, "a thread dump lists owned synchronizers", func(c *command, on bool) {
			c.printConcurrentLocks = on
		}),
		onOff("PrintFlagsFinal", false, "list these flags with their values", func(c *command, on bool) { c.printFlags = on }),

		onOff("HeapDumpOnOutOfMemoryError", false, "write a heap dump when out of memory", func(c *command, on bool) {
			c.config.HeapDump.OnOutOfMemory = on
		}),
		{"HeapDumpPath", vmflag.String, "", "its file or folder; %p is the pid", func(c *command, v vmflag.Value) error {
			c.config.HeapDump.Path = v.Text
			return nil
		}},
		whole("HeapDumpGzipLevel", 0, 0, 9, "its compression; 0 is none", func(c *command, n int) { c.config.HeapDump.GzipLevel = n }),
		onOff("ExitOnOutOfMemoryError", false, "exit with 3 when out of memory", func(c *command, on bool) { c.outOfMemory.exit = on }),
		onOff("CrashOnOutOfMemoryError", false, "exit with 134 then", func(c *command, on bool) { c.outOfMemory.crash = on }),
		{"OnOutOfMemoryError", vmflag.String, "", "shell commands to run then; %p is the pid", func(c *command, v vmflag.Value) error {
			c.outOfMemory.commands = append(c.outOfMemory.commands, strings.Split(v.Text, ";")...)
			return nil
		}},

		onOff(verifyLocal, false, "verify the JDK's classes, and all others", func(c *command, on bool) {
			c.verifiesLocal = on
			c.chooseVerification()
		}),
		onOff(verifyRemote, true, "verify the classes that are not the JDK's", func(c *command, on bool) {
			c.trustsRemote = !on
			c.chooseVerification()
		}),

		onOff("EnableContended", true, "pad the fields that are marked @Contended", func(c *command, on bool) {
			c.config.Contention.Ignored = !on
		}),
		onOff("RestrictContended", true, "only in the JDK's classes", func(c *command, on bool) { c.config.Contention.Unrestricted = !on }),
		whole("ContendedPaddingWidth", 128, 0, 8192, "by this many bytes", func(c *command, n int) {
			c.config.Contention.Padding = uint32(n)
			c.config.Contention.Ignored = c.config.Contention.Ignored || n == 0
		}),

		whole("MaxJavaStackTraceDepth", 1024, 0, math.MaxInt32/2, "the most frames in a stack trace; 0 is all", func(c *command, n int) {
			c.config.TraceDepth = cmp.Or(n, math.MaxInt32)
		}),
		onOff("StackTraceInThrowable", true, "record stack traces", func(c *command, on bool) { c.config.NoStackTraces = !on }),
		onOff("ShowHiddenFrames", false, "stack traces show the frames of lambdas and method handles", func(c *command, on bool) {
			c.config.ShowHiddenFrames = on
		}),
		onOff("ShowCodeDetailsInExceptionMessages", true, "say what was null", func(c *command, on bool) { c.config.NoNullMessages = !on }),
		whole("ActiveProcessorCount", -1, math.MinInt32, math.MaxInt32, "Runtime.availableProcessors, if positive",
			func(c *command, n int) { c.config.Processors = n }),
		whole("AutoBoxCacheMax", 127, 0, math.MaxInt32, "the largest Integer that valueOf shares", func(c *command, n int) {
			c.config.Properties["java.lang.Integer.IntegerCache.high"] = strconv.Itoa(n)
		}),
		onOff("UsePerfData", true, "publish counters for jps and jstat", func(c *command, on bool) { c.tools.hasNoPerfData = !on }),
		onOff("PerfDisableSharedMem", false, "keep them private", func(c *command, on bool) { c.tools.hasPrivatePerfData = on }),
		whole("PerfDataSamplingInterval", 50, 10, math.MaxInt32, "the milliseconds between their updates", func(c *command, n int) {
			c.tools.samplingInterval = time.Duration(n) * time.Millisecond
		}),
		onOff("ManagementServer", false, "start the JMX agent", func(c *command, on bool) { c.config.ManagementAgent = on }),
		onOff("DisableAttachMechanism", false, "no tool may attach", func(c *command, on bool) { c.tools.refusesAttach = on }),
		onOff("StartAttachListener", false, "listen for tools without waiting for their signal", func(c *command, on bool) {
			c.tools.listensAtOnce = on
		}),
		onOff("EnableDynamicAgentLoading", true, "a tool may load an agent; if given, without a warning", func(c *command, on bool) {
			c.tools.RefusesAgents, c.tools.ExpectsAgents = !on, on
		}),
		onOff("ReduceSignalUsage", false, "-Xrs: a signal ends the process without shutdown hooks", func(c *command, on bool) {
			c.config.Signals = nil
			if !on {
				c.config.Signals = &processSignals{}
			}
		}),
	}
}

func addCompileCommands(c *command, v vmflag.Value) error {
	for line := range strings.Lines(v.Text) {
		if err := c.compileCommands.Add(line); err != nil {
			return err
		}
	}
	return nil
}

func onOff(name string, initial bool, meaning string, set func(*command, bool)) flag {
	return flag{name, vmflag.Bool, strconv.FormatBool(initial), meaning, func(c *command, v vmflag.Value) error {
		set(c, v.On)
		return nil
	}}
}

func size(name, initial, meaning string, set func(*command, uint64)) flag {
	return flag{name, vmflag.Size, initial, meaning, func(c *command, v vmflag.Value) error {
		set(c, v.Size)
		return nil
	}}
}

func whole(name string, initial int, least, most int64, meaning string, set func(*command, int)) flag {
	return flag{name, vmflag.Int, strconv.Itoa(initial), meaning, func(c *command, v vmflag.Value) error {
		if v.Int < least || v.Int > most {
			return fmt.Errorf("give a number from %d to %d", least, most)
		}
		set(c, int(v.Int))
		return nil
	}}
}

func percentage(name, initial, meaning string, set func(*command, float64)) flag {
	return flag{name, vmflag.Double, initial, meaning, func(c *command, v vmflag.Value) error {
		if v.Double < 0 || v.Double > 100 {
			return errors.New("give a number from 0 to 100")
		}
		set(c, v.Double)
		return nil
	}}
}

// effectiveFlag returns the row of a flag that fastjvm obeys.
func effectiveFlag(name string) (f flag, found bool) {
	for _, f := range effectiveFlags() {
		if f.name == name {
			return f, true
		}
	}
	return f, false
}

// setFlag applies +Name, -Name or Name=value.
func (c *command) setFlag(setting string) error {
	known, v, err := vmflag.ParseSetting(setting)
	if _, unknown := errors.AsType[vmflag.UnknownError](err); unknown {
		return unrecognizedError(err.Error() + "; fastjvm --help-extra lists the flags")
	}
	f, hasEffect := effectiveFlag(known.Name)
	if err != nil || !hasEffect {
		return err
	}
	if err := f.set(c, v); err != nil {
		return vmflag.Improper(setting, err)
	}
	c.flagValues[f.name] = known.After(c.flagValues[f.name], v)
	return nil
}
