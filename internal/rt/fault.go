package rt

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// A Fault is a panic or a bad memory access in the VM's own code.
type Fault struct {
	Cause string
	// JavaStack is empty if the goroutine was no Java thread. Its top is the last place that the engine recorded.
	// GoStack is empty for a crash in a C library.
	JavaStack, GoStack string
}

// reportedFrames keeps the report of a deep recursion short.
const reportedFrames = 20

// Fault returns what halted the VM, or nil if that was no fault or the VM still runs.
func (vm *VM) Fault() *Fault { return vm.fault.Load() }

// Guard calls the body of a goroutine that is no Java thread, and halts the VM if it faults.
func (vm *VM) Guard(body func()) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			vm.fail(cause, "")
		}
	}()
	body()
}

// fail halts the VM from the deferred call that recovered cause. Nothing can be trusted
// any more, so it waits for no thread, and those that wait for the faulty one never end.
func (vm *VM) fail(cause any, javaStack string) {
	vm.haltFor(&Fault{Cause: fmt.Sprint(cause), JavaStack: javaStack, GoStack: goStack()})
}

// FailInC halts the VM for a crash in C, which has stopped a thread for good. That is nil if it is no Java thread.
func (vm *VM) FailInC(cause string, crashed *Thread) {
	fault := &Fault{Cause: cause}
	if crashed != nil {
		fault.JavaStack = crashed.describeStack()
	}
	vm.haltFor(fault)
}

func (vm *VM) haltFor(fault *Fault) {
	vm.halt.Do(func() {
		vm.fault.Store(fault)
		vm.halting.Store(true)
		vm.endLife()
	})
	for _, t := range vm.Threads() {
		t.stopRequested.Store(true)
		t.PollSoon()
	}
	vm.wakeAll()
}

// goStack returns the frames below the first panic, which take two lines each.
func goStack() string {
	stack := string(debug.Stack())
	lines := strings.SplitAfter(stack[strings.LastIndex(stack, "\npanic(")+1:], "\n")
	return strings.Join(lines[2:min(len(lines), 2+2*reportedFrames)], "")
}

// describeStack returns as much of the thread's stack as can still be read.
func (t *Thread) describeStack() (text string) {
	defer func() {
		if recover() != nil {
			text += "\t(the rest is damaged)\n"
		}
	}()
	for _, e := range t.Trace(nil, reportedFrames, nil) {
		text += fmt.Sprintf("\tat %v.%s (bytecode %d)\n", e.Method().Class, e.Method().Name, e.BCI())
	}
	return text
}
