package sampling

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/prof"
)

// Threads adds the present stack of every thread to a profile, virtual ones too. Unlike a sample, it stops the world.
func Threads(vm *rt.VM, into *prof.Recorder) {
	vm.StopFromOutside(rt.Unlogged, func(*rt.Thread) {
		var stack rt.Stack
		for _, t := range vm.Threads() {
			if t.Object() == heap.Null {
				continue
			}
			stack = t.AppendStack(stack[:0])
			if len(stack) == 0 {
				stack = append(stack, prof.Frame{Work: prof.Runtime})
			}
			state := "runnable"
			if t.Status() != threadstate.Runnable {
				state = whileSafe(t.Status())
			}
			into.Add(stack, prof.Labels{Thread: t.Name(), State: state}, 1)
		}
	})
}
