// Package threaddump describes a VM's threads, locks and memory in the words of HotSpot's thread dump, which analysers read.
//
// It runs no Java code and makes no object, so it works while every thread is blocked and while the heap is full.
package threaddump

import (
	"fmt"
	"math"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A dump is text in the making. The world is stopped throughout.
type dump struct {
	t    *rt.Thread
	text []byte
}

// Take returns a dump of the VM with that name. Listing the synchronizers that each thread owns costs a walk of the heap.
func Take(t *rt.Thread, vmName string, synchronizers bool) []byte {
	defer t.Release(t.Held())
	d := &dump{t: t}
	t.StopTheWorld(func() {
		d.line("%s\nFull thread dump %s:\n", time.Now().Format(time.DateTime), vmName)
		request := inspect.SnapshotRequest{MaxDepth: math.MaxInt, Monitors: true, Released: true, Synchronizers: synchronizers}
		threads := inspect.Snapshot(t, request)
		for _, s := range threads {
			d.heading(s)
			d.stack(s)
			d.line("")
			if synchronizers {
				d.synchronizers(s)
			}
		}
		d.line("JNI global refs: 0, weak refs: 0\n") // analysers take this for the end of the threads
		d.deadlocks(threads)
		d.dataAreas(threads)
	})
	return d.text
}

func (d *dump) line(format string, args ...any) {
	d.text = append(fmt.Appendf(d.text, format, args...), '\n')
}

// heading gives the thread's stack as its tid. A goroutine has no system thread of its own, so nid repeats the Java id.
func (d *dump) heading(s *inspect.ThreadSnapshot) {
	daemon := ""
	if s.Thread.IsDaemon() {
		daemon = " daemon"
	}
	activity, state := describeStatus(s.Status)
	stack := s.Thread.StackUsage()
	d.line("%s #%d%s prio=%d os_prio=0 tid=0x%016x nid=0x%x %s  [0x%016x]",
		nameOf(s.Object), s.ID, daemon, s.Priority, stack.Start, s.ID, activity, stack.Start+stack.Used)
	d.line("   java.lang.Thread.State: %s", state)
}

func describeStatus(status threadstate.Status) (activity, state string) {
	switch status {
	case threadstate.Sleeping:
		return "waiting on condition", "TIMED_WAITING (sleeping)"
	case threadstate.Waiting:
		return "in Object.wait()", "WAITING (on object monitor)"
	case threadstate.WaitingTimed:
		return "in Object.wait()", "TIMED_WAITING (on object monitor)"
	case threadstate.Parked:
		return "waiting on condition", "WAITING (parking)"
	case threadstate.ParkedTimed:
		return "waiting on condition", "TIMED_WAITING (parking)"
	case threadstate.BlockedOnLock:
		return "waiting for monitor entry", "BLOCKED (on object monitor)"
	case threadstate.Terminated:
		return "runnable", "TERMINATED"
	default:
		return "runnable", "RUNNABLE"
	}
}

func nameOf(thread rt.Handle) string {
	return `"` + classfile.Printable(thread.Get("name").Name()) + `"`
}

// stack lists the innermost frames, as many as a stack trace would have, and their locks.
func (d *dump) stack(s *inspect.ThreadSnapshot) {
	monitors := s.Monitors
	for depth, entry := range s.Trace[:min(len(s.Trace), d.t.VM.Tuning.Depth())] {
		d.line("\tat %s", describeFrame(entry.Method(), entry.BCI()))
		if depth == 0 && !s.Lock.IsNull() {
			d.lock(obstacle(s), s.Lock)
		}
		for ; len(monitors) > 0 && monitors[0].Depth == depth; monitors = monitors[1:] {
			d.lock("locked", monitors[0].Object)
		}
	}
	for _, held := range monitors {
		d.lock("locked", held.Object)
	}
}

func obstacle(s *inspect.ThreadSnapshot) string {
	switch top := s.Trace[0].Method(); {
	case isParked(s):
		return "parking to wait for "
	case s.Status != threadstate.BlockedOnLock:
		return "waiting on"
	case top.IsNative() && top.Class.Super == nil:
		return "waiting to re-lock in wait()"
	default:
		return "waiting to lock"
	}
}

func isParked(s *inspect.ThreadSnapshot) bool {
	return s.Status == threadstate.Parked || s.Status == threadstate.ParkedTimed
}

func describeFrame(m *loader.Method, bci int) string {
	place := m.SourceFile()
	switch line := m.Line(bci); {
	case m.IsNative():
		place = "Native Method"
	case place == "":
		place = "Unknown Source"
	case line >= 0:
		place = fmt.Sprintf("%s:%d", place, line)
	}
	if module := m.Class.Module; module.Version != "" {
		place = module.Name + "@" + module.Version + "/" + place
	} else if module.IsNamed() {
		place = module.Name + "/" + place
	}
	return classfile.Printable(fmt.Sprintf("%v.%s(%s)", m.Class, m.Name, place))
}

func (d *dump) lock(verb string, object rt.Handle) {
	class := object.Class().String()
	if object.Class() == d.t.VM.Known.Class {
		class += " for " + object.Mirrored().String()
	}
	d.line("\t- %s <%s> (a %s)", verb, addressOf(object), classfile.Printable(class))
}

func addressOf(object rt.Handle) string { return fmt.Sprintf("0x%016x", object.Ref().Address()) }

func classOf(object rt.Handle) string { return classfile.Printable(object.Class().String()) }

func (d *dump) synchronizers(s *inspect.ThreadSnapshot) {
	d.line("   Locked ownable synchronizers:")
	for _, owned := range s.Synchronizers {
		d.line("\t- <%s> (a %s)", addressOf(owned), classOf(owned))
	}
	if len(s.Synchronizers) == 0 {
		d.line("\t- None")
	}
	d.line("")
}

func (d *dump) deadlocks(threads []*inspect.ThreadSnapshot) {
	byObject := map[heap.Ref]*inspect.ThreadSnapshot{}
	for _, s := range threads {
		byObject[s.Object.Ref()] = s
	}
	chains := inspect.Deadlocks(d.t, true)
	for _, chain := range chains {
		d.line("\nFound one Java-level deadlock:\n=============================")
		for _, thread := range chain {
			s := byObject[thread.Ref()]
			d.line("%s:", nameOf(thread))
			if isParked(s) {
				d.line("  waiting for ownable synchronizer %s, (a %s),", addressOf(s.Lock), classOf(s.Lock))
			} else {
				d.line("  waiting to lock monitor %s (object %[1]s, a %[2]s),", addressOf(s.Lock), classOf(s.Lock))
			}
			d.line("  which is held by %s\n", nameOf(s.LockOwner))
		}
		d.line("Java stack information for the threads listed above:\n===================================================")
		for _, thread := range chain {
			d.line("%s:", nameOf(thread))
			d.stack(byObject[thread.Ref()])
		}
	}
	if len(chains) == 1 {
		d.line("\nFound 1 deadlock.\n")
	} else if len(chains) > 1 {
		d.line("\nFound %d deadlocks.\n", len(chains))
	}
}

// dataAreas gives the sizes of the run-time data areas (JVMS §2.5).
func (d *dump) dataAreas(threads []*inspect.ThreadSnapshot) {
	d.t.VM.Collector.DescribeHeap(d.line)
	var used, reserved uintptr
	for _, s := range threads {
		stack := s.Thread.StackUsage()
		used, reserved = used+stack.Used, reserved+stack.Size
	}
	d.line(" Translated code used %dK", d.t.VM.Heap().WordsUsed()>>10)
	d.line(" Thread stacks   used %dK, reserved %dK, threads %d\n", (used+1023)>>10, reserved>>10, len(threads))
}
