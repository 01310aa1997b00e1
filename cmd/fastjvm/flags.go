package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A flag is one of HotSpot's -XX options.
type flag struct {
	name string
	kind flagKind
	// initial is the default as it would be written, and meaning says what the flag does.
	initial, meaning string
	// set applies a value of the flag's kind, or says why it cannot. It is nil if the flag has no effect.
	set func(c *command, v flagValue) error
}

// A flagKind is the type of a flag's value.
type flagKind string

const (
	boolFlag   flagKind = "bool"
	intFlag    flagKind = "int"
	sizeFlag   flagKind = "size" // a whole number that is not negative
	doubleFlag flagKind = "double"
	stringFlag flagKind = "string"
)

// A flagValue has its text, and the field for the flag's kind.
type flagValue struct {
	text   string
	on     bool
	int    int64
	size   uint64
	double float64
}

// effectiveFlags is the table of the flags that fastjvm obeys. A row here overrides inert.txt.
func effectiveFlags() []flag {
	return []flag{
		onOff("IgnoreUnrecognizedVMOptions", false, "skip unknown options", func(c *command, on bool) { c.ignoreUnrecognized = on }),

		size("InitialHeapSize", "0", "-Xms", func(c *command, n uint64) { c.config.InitialHeap = n }),
		size("MaxHeapSize", "0", "-Xmx", func(c *command, n uint64) { c.config.MaxHeap = n }),
		size("NewSize", "0", "the nursery's first and least size", func(c *command, n uint64) { c.config.MinNursery = n }),
		size("MaxNewSize", "0", "the nursery's largest size", func(c *command, n uint64) { c.config.MaxNursery = n }),
		whole("NewRatio", 2, 1, math.MaxInt64, "the old space in nurseries", func(c *command, n int) { c.config.NewRatio = uint64(n) }),
		whole("SurvivorRatio", 8, 1, math.MaxInt64, "eden in survivor spaces", func(c *command, n int) { c.config.SurvivorRatio = uint64(n) }),
		whole("MaxTenuringThreshold", 15, 0, 16, "the most collections that an object stays young", func(c *command, n int) { c.config.PromoteBy = n + 1 }),
		whole("ParallelGCThreads", 0, 0, math.MaxUint32, "the workers of a large young collection; 0 is by the processors", func(c *command, n int) { c.config.GCWorkers = n }),
		onOff("VerifyAfterGC", false, "check the whole heap after each collection", func(c *command, on bool) { c.config.VerifyAfterGC = on }),
		whole("ThreadStackSize", 1024, 0, maxStack>>10, "-Xss in KiB", func(c *command, n int) { c.config.Stack = uint64(n) << 10 }),
		size("MaxRAM", "0", "the memory that the percentages are of", func(c *command, n uint64) { c.config.Memory = n }),
		percentage("MaxRAMPercentage", "25", "the default of -Xmx", func(c *command, p float64) { c.config.MaxHeapPercent = p }),
		percentage("MinRAMPercentage", "50", "the same, if under 125 MiB", func(c *command, p float64) { c.config.SmallHeapPercent = p }),
		whole("MinRAMFraction", 2, 1, math.MaxInt32, "MinRAMPercentage as a divisor", func(c *command, n int) {
			c.config.SmallHeapPercent = 100 / float64(n)
		}),
		percentage("InitialRAMPercentage", "0", "the default of -Xms", func(c *command, p float64) { c.config.InitialHeapPercent = p }),
		whole("MaxRAMFraction", 4, 1, math.MaxInt32, "MaxRAMPercentage as a divisor", func(c *command, n int) { c.config.MaxHeapPercent = 100 / float64(n) }),
		size("MaxDirectMemorySize", "0", "the limit on direct buffers, instead of -Xmx", func(c *command, n uint64) {
			c.config.Properties["sun.nio.MaxDirectMemorySize"] = strconv.FormatUint(min(n, math.MaxInt64), 10)
		}),
		size("MaxMetaspaceSize", "0", "the limit on loaded classes; 0 is none", func(c *command, n uint64) { c.config.MaxMetaspace = n }),
		onOff("DisableExplicitGC", false, "ignore System.gc", func(c *command, on bool) { c.config.IgnoreExplicitGC = on }),
		onOff("PrintGC", false, "-Xlog:gc", func(c *command, on bool) { c.logs.printGC = on }),
		onOff("PrintGCDetails", false, "-Xlog:gc*", func(c *command, on bool) { c.logs.printGCDetails = on }),
		onOff("PrintCompilation", false, "list the methods and loops that are optimized", func(c *command, on bool) {
			if c.config.Compilations = nil; on {
				c.config.Compilations = os.Stdout
			}
		}),
		onOff("PrintConcurrentLocks", false, "a thread dump lists owned synchronizers", func(c *command, on bool) { c.printConcurrentLocks = on }),
		onOff("PrintFlagsFinal", false, "list these flags with their values", func(c *command, on bool) { c.printFlags = on }),

		onOff("ExitOnOutOfMemoryError", false, "exit with 3 once the heap is exhausted", func(c *command, on bool) { c.outOfMemory.exit = on }),
		onOff("CrashOnOutOfMemoryError", false, "exit with 134 once the heap is exhausted", func(c *command, on bool) { c.outOfMemory.crash = on }),
		{"OnOutOfMemoryError", stringFlag, "", "shell commands to run then; %p is the process id", func(c *command, v flagValue) error {
			c.outOfMemory.commands = append(c.outOfMemory.commands, strings.Split(v.text, ";")...)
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

		onOff("EnableContended", true, "pad the fields that are marked @Contended", func(c *command, on bool) { c.config.Contention.Ignored = !on }),
		onOff("RestrictContended", true, "only in the JDK's classes", func(c *command, on bool) { c.config.Contention.Unrestricted = !on }),
		whole("ContendedPaddingWidth", 128, 0, 8192, "by this many bytes", func(c *command, n int) {
			c.config.Contention.Padding = uint32(n)
			c.config.Contention.Ignored = c.config.Contention.Ignored || n == 0
		}),

		whole("MaxJavaStackTraceDepth", 1024, 0, math.MaxInt32/2, "the most frames in a stack trace; 0 is all", func(c *command, n int) {
			c.config.MaxTraceDepth = cmp.Or(n, math.MaxInt32)
		}),
		onOff("StackTraceInThrowable", true, "record stack traces", func(c *command, on bool) { c.config.NoStackTraces = !on }),
		onOff("ShowCodeDetailsInExceptionMessages", true, "say what was null", func(c *command, on bool) { c.config.NoNullMessages = !on }),
		whole("ActiveProcessorCount", -1, math.MinInt32, math.MaxInt32, "Runtime.availableProcessors, if positive", func(c *command, n int) { c.config.Processors = n }),
		whole("AutoBoxCacheMax", 127, 0, math.MaxInt32, "the largest Integer that valueOf shares", func(c *command, n int) {
			c.config.Properties["java.lang.Integer.IntegerCache.high"] = strconv.Itoa(n)
		}),
		onOff("ReduceSignalUsage", false, "-Xrs: a signal ends the process without shutdown hooks", func(c *command, on bool) {
			if c.config.Signals = nil; !on {
				c.config.Signals = &processSignals{}
			}
		}),
	}
}

func onOff(name string, initial bool, meaning string, set func(*command, bool)) flag {
	return flag{name, boolFlag, strconv.FormatBool(initial), meaning, func(c *command, v flagValue) error {
		set(c, v.on)
		return nil
	}}
}

func size(name, initial, meaning string, set func(*command, uint64)) flag {
	return flag{name, sizeFlag, initial, meaning, func(c *command, v flagValue) error {
		set(c, v.size)
		return nil
	}}
}

func whole(name string, initial int, least, most int64, meaning string, set func(*command, int)) flag {
	return flag{name, intFlag, strconv.Itoa(initial), meaning, func(c *command, v flagValue) error {
		if v.int < least || v.int > most {
			return fmt.Errorf("give a number from %d to %d", least, most)
		}
		set(c, int(v.int))
		return nil
	}}
}

func percentage(name, initial, meaning string, set func(*command, float64)) flag {
	return flag{name, doubleFlag, initial, meaning, func(c *command, v flagValue) error {
		if v.double < 0 || v.double > 100 {
			return errors.New("give a number from 0 to 100")
		}
		set(c, v.double)
		return nil
	}}
}

// inertTable lists what fastjvm accepts and ignores. Each line is a comment, or a kind and names of that kind.
//
//go:embed inert.txt
var inertTable string

// inertKind returns the word that starts the line of inertTable with the name, or "".
func inertKind(name string) string {
	for line := range strings.Lines(inertTable) {
		if !strings.Contains(line, name) {
			continue
		}
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" && slices.Contains(words[1:], name) {
			return words[0]
		}
	}
	return ""
}

const optionKind = "option" // of the names in inertTable that are not -XX flags

func isInertOption(option string) bool { return inertKind(option) == optionKind }

func findFlag(name string) (f flag, found bool) {
	for _, f := range effectiveFlags() {
		if f.name == name {
			return f, true
		}
	}
	kind := inertKind(name)
	return flag{name: name, kind: flagKind(kind)}, kind != "" && kind != optionKind
}

// setFlag applies +Name, -Name or Name=value.
func (c *command) setFlag(setting string) error {
	text, on := strings.CutPrefix(setting, "+")
	if !on {
		text = strings.TrimPrefix(setting, "-")
	}
	hasSign := text != setting
	name, value, hasValue := strings.Cut(text, "=")
	f, found := findFlag(strings.TrimSuffix(name, ":"))
	switch {
	case !found:
		return unrecognizedError(fmt.Sprintf("Unrecognized VM option '%s'; fastjvm --help-extra lists the flags", text))
	case f.kind == boolFlag && (!hasSign || hasValue):
		return badFlag("Missing +/- setting for", text, fmt.Errorf("write -XX:+%s or -XX:-%[1]s", f.name))
	case f.kind != boolFlag && hasSign:
		return badFlag("Unexpected +/- setting in", text, fmt.Errorf("write -XX:%s=VALUE", f.name))
	}
	v, ok := f.kind.parse(value)
	v.on = on
	var err error
	if !ok || !hasSign && !hasValue {
		err = fmt.Errorf("give a value of type %s after =", f.kind)
	} else if f.set != nil {
		err = f.set(c, v)
	}
	if err != nil {
		return badFlag("Improperly specified", text, err)
	}
	c.flagValues[f.name] = v
	return nil
}

// badFlag words a problem as HotSpot does.
func badFlag(problem, text string, remedy error) error {
	return fmt.Errorf("%s VM option '%s'; %w", problem, text, remedy)
}

func (k flagKind) parse(text string) (v flagValue, ok bool) {
	v.text = text
	switch k {
	case sizeFlag:
		v.size, ok = parseSize(text)
	case intFlag:
		digits, negative := strings.CutPrefix(text, "-")
		n, isNumber := parseSize(digits)
		if v.int, ok = int64(n), isNumber && n <= math.MaxInt64; negative {
			v.int = -v.int
		}
	case doubleFlag:
		var err error
		v.double, err = strconv.ParseFloat(text, 64)
		ok = err == nil && !math.IsNaN(v.double)
	default:
		ok = true
	}
	return v, ok
}
