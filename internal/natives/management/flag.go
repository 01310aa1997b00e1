package management

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const flagClass = "com/sun/management/internal/Flag"

// A flag is a fact about fastjvm under the name of HotSpot's option for it. None can be changed.
type flag struct {
	name  string
	value any
	// option is the short way to set it, if there is one.
	option string
}

// flagsOf returns the flags that libraries ask for, mostly to estimate the sizes of objects.
func flagsOf(vm *rt.VM, properties map[string]string) []flag {
	directMemory, _ := strconv.ParseInt(properties["sun.nio.MaxDirectMemorySize"], 10, 64) // 0 means as much as the heap
	return []flag{
		{"MaxHeapSize", vm.Collector.Stats().Total.Max, "-Xmx"},
		{"InitialHeapSize", vm.Collector.InitialStats().Total.Committed, "-Xms"},
		{"ThreadStackSize", vm.StackSize >> 10, "-Xss"},
		{name: "MaxDirectMemorySize", value: directMemory},
		{name: "ObjectAlignmentInBytes", value: heap.Alignment},
		{name: "MaxJavaStackTraceDepth", value: rt.MaxTraceDepth},
		{name: "UseCompressedOops", value: true},
		{name: "UseCompressedClassPointers", value: true},
		{name: "CompactStrings", value: true},
		{name: "UseSerialGC", value: true},
		{name: "UseParallelGC", value: false},
		{name: "UseG1GC", value: false},
		{name: "UseZGC", value: false},
		{name: "UseShenandoahGC", value: false},
		{name: "HeapDumpOnOutOfMemoryError", value: false},
	}
}

func flagNatives(options []string, properties map[string]string) rt.Natives {
	return rt.Natives{
		"initialize":           rt.Nothing(),
		"getInternalFlagCount": figure(func(t *rt.Thread) int32 { return int32(len(flagsOf(t.VM, properties))) }),
		"getFlags": rt.Func2(func(t *rt.Thread, names, results rt.Handle) (int32, error) {
			flags := flagsOf(t.VM, properties)
			if !names.IsNull() { // Java asks for all or for one
				flags = slices.DeleteFunc(flags, func(f flag) bool { return f.name != names.Element(0).Name() })
			}
			for i, f := range flags {
				object, err := f.newObject(t, options)
				if err != nil {
					return 0, err
				}
				results.SetElement(int32(i), object)
			}
			return int32(len(flags)), nil
		}),
	}
}

// newObject gives the value as text, since Java looks at its type only to change it.
func (f flag) newObject(t *rt.Thread, options []string) (rt.Handle, error) {
	const originType = "com/sun/management/VMOption$Origin"
	name := "DEFAULT"
	if f.option != "" && slices.ContainsFunc(options, func(option string) bool {
		return strings.HasPrefix(option, f.option) || strings.HasPrefix(option, "-XX:"+f.name+"=")
	}) {
		name = "VM_CREATION"
	}
	origin, err := t.HoldResult(t.CallStatic(originType, "valueOf", "(Ljava/lang/String;)L"+originType+";", name))
	if err != nil {
		return rt.Handle{}, err
	}
	const writable, external = false, true
	return t.New(flagClass, "(Ljava/lang/String;Ljava/lang/Object;ZZL"+originType+";)V", f.name, fmt.Sprint(f.value), writable, external, origin)
}

func refuseHeapDump(*rt.Thread) error {
	return rt.Errorf(rt.UnsupportedOperationException, "fastjvm cannot write a heap dump")
}
