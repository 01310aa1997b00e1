package jni

import (
	"debug/elf"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cabi"
)

// standIns has the folder of each JDK whose libjvm.so has one.
var standIns struct {
	mu      sync.Mutex
	folders []string
}

// loadStandIn comes before any library is opened. The goroutine must be locked to its thread.
func loadStandIn(jdkFolder string) error {
	standIns.mu.Lock()
	defer standIns.mu.Unlock()
	if slices.Contains(standIns.folders, jdkFolder) {
		return nil
	}
	if standIns.folders == nil {
		const allCategories = 6 // LC_ALL, which java takes from the environment as it starts
		cabi.WithText("", func(inherited uintptr) { cabi.Named("setlocale").Call(allCategories, inherited) })
	}
	functions, err := libjvmFunctions(jdkFolder)
	if err == nil {
		err = cabi.StandIn{Name: "libjvm.so", Version: "SUNWprivate_1.1", Functions: functions}.Load()
	}
	if err != nil {
		return fmt.Errorf("fastjvm cannot make its stand-in for libjvm.so: %w", err)
	}
	standIns.folders = append(standIns.folders, jdkFolder)
	return nil
}

func libjvmFunctions(jdkFolder string) (functions map[string]uintptr, err error) {
	functions = map[string]uintptr{"JVM_FindLibraryEntry": cabi.LibraryFunction("dlsym")}
	for _, name := range []string{"printf", "fprintf", "snprintf", "vfprintf", "vsnprintf"} {
		functions["jio_"+name] = cabi.LibraryFunction(name)
	}
	handlers := map[string]func(*cabi.Incoming) int32{
		"JNI_GetCreatedJavaVMs":        getCreatedJavaVMs,
		"JNI_GetDefaultJavaVMInitArgs": getDefaultJavaVMInitArgs,
		"JNI_CreateJavaVM":             func(*cabi.Incoming) int32 { return statusExists },
		"JVM_IsStaticallyLinked":       func(*cabi.Incoming) int32 { return 0 },
	}
	for _, name := range hotSpotFunctions(jdkFolder) {
		if handlers[name] == nil && functions[name] == 0 {
			handlers[name] = func(in *cabi.Incoming) int32 { return failFor(in, name) }
		}
	}
	for name, handler := range handlers {
		if functions[name], err = cabi.NewEntry(func(in *cabi.Incoming) { in.Results.Integers[0] = uint64(handler(in)) }); err != nil {
			return nil, err
		}
	}
	return functions, nil
}

// hotSpotFunctions returns the names of HotSpot's private interface, which libraries bind though they may never call them.
// It has those that libjava.so needs even if the JDK has been stripped of its VM.
func hotSpotFunctions(jdkFolder string) (names []string) {
	for _, library := range []string{"server/libjvm.so", libjava} {
		file, err := elf.Open(filepath.Join(jdkFolder, library))
		if err != nil {
			continue
		}
		symbols, _ := file.DynamicSymbols() // the dynamic linker will name any that is missed
		_ = file.Close()                    // it has only been read
		for _, symbol := range symbols {
			if strings.HasPrefix(symbol.Name, "JVM_") || symbol.Name == "AsyncGetCallTrace" {
				names = append(names, symbol.Name)
			}
		}
	}
	return names
}

// failFor halts the caller's VM, or all if that is not known. It does not return.
func failFor(in *cabi.Incoming, name string) int32 {
	for j := range vmsOf(in) {
		cause := "a library has called " + name + ", which is private to HotSpot, and which fastjvm does not have"
		if t := j.host.Caller(in); t != nil {
			j.host.VM.FailInC(cause, t.Thread)
			t.Serve(func() {}) // which unwinds it, so that a call from Go returns
		} else {
			j.host.VM.FailInC(cause, nil)
		}
	}
	stayForever()
	return statusError
}

func getCreatedJavaVMs(in *cabi.Incoming) int32 {
	all, capacity := vmsOf(in), int(int32(in.Integers[1]))
	for i, javaVM := range slices.Collect(maps.Values(all)) {
		if in.Integers[0] != 0 && i < capacity {
			cArray[uintptr](uintptr(in.Integers[0]), capacity)[i] = javaVM.address()
		}
	}
	if count := (*int32)(cabi.Pointer(uintptr(in.Integers[2]))); count != nil {
		*count = int32(len(all))
	}
	return statusOK
}

func getDefaultJavaVMInitArgs(in *cabi.Incoming) int32 {
	version := *(*int32)(cabi.Pointer(uintptr(in.Integers[0])))
	for j := range vmsOf(in) {
		if version != version1_1 && j.supports(version) {
			return statusOK
		}
	}
	return statusError
}
