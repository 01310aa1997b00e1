package rt

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/prof"
)

// eventProfiles are the profiles that threads add to as things happen. They change only while the world is stopped.
type eventProfiles struct {
	memory []*prof.Memory
	mutex  []*prof.Mutex
}

// stopFromOutside calls do with the world stopped, unless the VM has halted. Any goroutine that is not a running thread may call it.
func (vm *VM) stopFromOutside(why Operation, do func(*Thread)) {
	vm.fromOutside(func(t *Thread) { t.StopFor(why, func() { do(t) }) })
}

// fromOutside calls do as a thread that has no stack, and waits for that or for a halt.
func (vm *VM) fromOutside(do func(*Thread)) {
	done := make(chan struct{})
	go vm.Guard(func() { // a halt ends the goroutine
		defer close(done)
		t := &Thread{Memory: vm.Heap().Memory, VM: vm} // in no table, so the program cannot tell
		t.becomeRunning()
		do(t)
	})
	select {
	case <-done:
	case <-vm.Halted(): // after a fault, the world may never stop
	}
}

// ProfileMemory samples allocations until the VM halts or stop is called.
func (vm *VM) ProfileMemory(into *prof.Memory) (stop func()) {
	change := func(profiles []*prof.Memory) {
		vm.profiles.memory = profiles
		for _, t := range vm.Threads() {
			t.drawSampleMarks()
		}
	}
	vm.stopFromOutside(Unlogged, func(*Thread) { change(append(vm.profiles.memory, into)) })
	return func() {
		vm.stopFromOutside(CollectFully, func(t *Thread) {
			t.collectForProfile()
			into.Finish()
			change(slices.DeleteFunc(vm.profiles.memory, func(p *prof.Memory) bool { return p == into }))
		})
	}
}

// CountInUse collects the heap to bring a profile's in-use figures up to date, unless it has ended.
func (vm *VM) CountInUse(p *prof.Memory) {
	vm.stopFromOutside(CollectFully, func(t *Thread) {
		if slices.Contains(vm.profiles.memory, p) {
			t.collectForProfile()
			p.CountInUse()
		}
	})
}

func (t *Thread) collectForProfile() {
	t.collect(func() { t.VM.Collector.CollectFully(roots{t.VM}, gc.HeapInspection) })
}

// ProfileMutexes records waits for locks until the VM halts or stop is called.
func (vm *VM) ProfileMutexes(into *prof.Mutex) (stop func()) {
	vm.stopFromOutside(Unlogged, func(*Thread) { vm.profiles.mutex = append(vm.profiles.mutex, into) })
	return func() {
		vm.stopFromOutside(Unlogged, func(*Thread) {
			into.Finish()
			vm.profiles.mutex = slices.DeleteFunc(vm.profiles.mutex, func(p *prof.Mutex) bool { return p == into })
		})
	}
}

// finishProfiles takes the last figures as the VM halts. The world is stopped.
func (t *Thread) finishProfiles() {
	for _, p := range t.VM.profiles.mutex {
		p.Finish()
	}
	if len(t.VM.profiles.memory) > 0 {
		t.collectForProfile()
	}
	for _, p := range t.VM.profiles.memory {
		p.Finish()
	}
}

// eventStack returns the thread's frames, which are good until the next call.
func (t *Thread) eventStack() Stack {
	if t.eventFrames = t.AppendStack(t.eventFrames[:0]); len(t.eventFrames) == 0 {
		return Stack{{Work: prof.Runtime}}
	}
	return t.eventFrames
}

// classLabel spells a class as the source does, such as byte[]. Hidden classes with one name share a label.
func classLabel(c *loader.Class) string {
	if c.IsArray() {
		return classLabel(c.Component) + "[]"
	}
	name, _, _ := strings.Cut(c.String(), "/")
	return classfile.StandardText(name)
}

func (p *eventProfiles) sweep(visit func(*heap.Ref)) {
	for _, memory := range p.memory {
		memory.Sweep(visit)
	}
}

func (p *eventProfiles) noteExhaustion() {
	for _, memory := range p.memory {
		memory.NoteExhaustion()
	}
}
