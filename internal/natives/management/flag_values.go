package management

import (
	"cmp"
	"iter"
	"math"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// An origin is the name of a VMOption.Origin.
type origin string

const (
	byDefault    origin = "DEFAULT"
	byErgonomics origin = "ERGONOMIC"
	byOption     origin = "VM_CREATION"
	byFile       origin = "CONFIG_FILE"
	byBean       origin = "MANAGEMENT"
)

const nullMessagesFlag = "ShowCodeDetailsInExceptionMessages"

// A flag is one of HotSpot's, with its value in this VM.
type flag struct {
	vmflag.Flag
	value  vmflag.Value
	origin origin
}

// flagValues holds the flags of one VM.
type flagValues struct {
	// options and properties are those that the VM was started with.
	options    []string
	properties map[string]string

	mu sync.Mutex // it is not held across a safepoint
	// changed has the flags that differ from vmflag's table. It is nil until Java first asks.
	changed map[string]flag
}

// visible returns those of the flags that HotSpot would show.
func (values *flagValues) visible(vm *rt.VM, flags iter.Seq[vmflag.Flag]) (shown []flag) {
	values.lock(vm)
	defer values.mu.Unlock()
	shows := map[vmflag.Category]bool{vmflag.Product: true, vmflag.Manageable: true,
		vmflag.Diagnostic:   values.get("UnlockDiagnosticVMOptions").value.On,
		vmflag.Experimental: values.get("UnlockExperimentalVMOptions").value.On}
	for f := range flags {
		if shows[f.Category] || strings.HasPrefix(f.Name, "Unlock") {
			shown = append(shown, values.get(f.Name))
		}
	}
	return shown
}

func (values *flagValues) lock(vm *rt.VM) {
	values.mu.Lock()
	if values.changed == nil {
		values.changed = map[string]flag{}
		values.readOptions()
		values.readVM(vm)
	}
}

func (values *flagValues) get(name string) flag {
	if f, isChanged := values.changed[name]; isChanged {
		return f
	}
	f, _ := vmflag.Find(name)
	return flag{f, f.Default(), byDefault}
}

func (values *flagValues) readOptions() {
	inFile := true // the settings of -XX:Flags come first, and have no -XX:
	for _, option := range values.options {
		settings, from := vmflag.SettingsOf(option), byOption
		inFile = inFile && settings == nil
		if inFile {
			settings, from = []string{option}, byFile
		}
		for _, setting := range settings {
			if f, value, err := vmflag.ParseSetting(setting); err == nil {
				values.changed[f.Name] = flag{f, f.After(values.changed[f.Name].value, value), from}
			}
		}
	}
}

// readVM takes what the VM has settled for itself.
func (values *flagValues) readVM(vm *rt.VM) {
	// A fact holds whatever was asked for, since libraries work out the sizes of objects from these.
	fact := func(name string, value vmflag.Value, from origin) {
		f := values.get(name)
		if f.origin == byDefault {
			f.origin = from
		}
		values.changed[name] = flag{f.Flag, value, f.origin}
	}
	unlessGiven := func(name string, value vmflag.Value, from origin) {
		if values.get(name).origin == byDefault {
			fact(name, value, from)
		}
	}
	number := func(n uint64) vmflag.Value { return vmflag.Value{Int: int64(n), Size: n} }
	on, sizing := vmflag.Value{On: true}, vm.Collector.Sizing()

	fact("MaxHeapSize", number(sizing.MaxSize), byErgonomics)
	fact("InitialHeapSize", number(sizing.InitialSize), byErgonomics)
	fact("ThreadStackSize", number(vm.StackSize>>10), byDefault)
	fact("ObjectAlignmentInBytes", number(heap.Alignment), byDefault)
	fact("UseCompressedOops", on, byErgonomics)
	fact("UseCompressedClassPointers", on, byDefault)
	fact("CompactStrings", on, byDefault)

	directMemory, _ := vmflag.ParseSize(values.properties["sun.nio.MaxDirectMemorySize"]) // 0 means as much as the heap
	unlessGiven("MaxDirectMemorySize", number(directMemory), byDefault)
	unlessGiven("SoftMaxHeapSize", number(sizing.MaxSize), byErgonomics)
	unlessGiven("NewSize", number(sizing.MinNursery), byErgonomics)
	unlessGiven("MaxNewSize", number(sizing.MaxNursery), byErgonomics)
	unlessGiven("MaxGCPauseMillis", number(uint64(sizing.PauseGoal.Milliseconds())), byDefault)
	unlessGiven("ParallelGCThreads", number(uint64(sizing.Workers)), byDefault)
	unlessGiven("MaxMetaspaceSize", number(cmp.Or(vm.Tuning.MaxMetadata, math.MaxUint64)), byDefault)
	unlessGiven("MaxJavaStackTraceDepth", number(uint64(vm.Tuning.Depth())), byDefault)
	unlessGiven(nullMessagesFlag, vmflag.Value{On: !vm.Tuning.NoNullMessages}, byDefault)
	if code, _ := codeUsage(vm); code.Max != 0 {
		unlessGiven("ReservedCodeCacheSize", number(code.Max), byErgonomics)
	}
	if !values.choosesAnotherCollector() {
		unlessGiven("UseSerialGC", on, byErgonomics)
	}
}

func (values *flagValues) choosesAnotherCollector() bool {
	for _, collector := range []string{"Parallel", "G1", "Z", "Shenandoah", "Epsilon"} {
		if values.get("Use" + collector + "GC").value.On {
			return true
		}
	}
	return false
}

// set changes a manageable flag.
func (values *flagValues) set(t *rt.Thread, name string, value vmflag.Value) error {
	values.lock(t.VM)
	problem := values.check(name, value)
	if problem == "" {
		values.changed[name] = flag{values.get(name).Flag, value, byBean}
	}
	values.mu.Unlock()
	if problem != "" {
		return rt.Errorf(rt.IllegalArgumentException, "%s error: %s", name, problem)
	}
	t.StopTheWorld(func() { obey(&t.VM.Tuning, name, value) })
	return nil
}

// obey gives a manageable flag its effect, if it has one. The world is stopped.
func obey(tuning *rt.Tuning, name string, value vmflag.Value) {
	switch name {
	case nullMessagesFlag:
		tuning.NoNullMessages = !value.On
	case "HeapDumpOnOutOfMemoryError":
		tuning.HeapDump.OnOutOfMemory = value.On
	case "HeapDumpPath":
		tuning.HeapDump.Path = value.Text
	case "HeapDumpGzipLevel":
		tuning.HeapDump.GzipLevel = int(value.Size)
	}
}

// check returns HotSpot's words for a value that it refuses, or "".
func (values *flagValues) check(name string, value vmflag.Value) (problem string) {
	n, size := value.Size, func(name string) uint64 { return values.get(name).value.Size }
	switch {
	case name == "HeapDumpGzipLevel" && n > 9:
		return "must have value in range [0...9]"
	case strings.HasSuffix(name, "HeapFreeRatio") && n > 100:
		return "must have value in range [0...100]"
	case name == "G1PeriodicGCSystemLoadThreshold" && (value.Double < 0 || value.Double > math.MaxUint64):
		return "must have value in range [0.000...184467" // HotSpot cuts its message there
	case name == "MinHeapFreeRatio" && n > size("MaxHeapFreeRatio"),
		name == "MaxHeapFreeRatio" && n < size("MinHeapFreeRatio"),
		name == "SoftMaxHeapSize" && n > size("MaxHeapSize"):
		return "value violates its flag's constraint."
	}
	return ""
}
