package amd64

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// An access outside the heap may fault, which loses the registers. So the thread's top is set to its site beforehand.

func mayFault(access *ssa.Value) bool { return access.State != nil && !access.BaseIsNonNull }

// recordTop is rt.Thread.SetTop.
func (e *emitter) recordTop(site *machine.Site) {
	e.loadNumber(scratch, addressOf(site))
	e.op(store, bits64, scratch, at(thread, rt.TopOffset+rt.HeaderSiteOffset))
	e.op(lea, bits64, scratch, e.slot(0))
	e.op(store, bits64, scratch, at(thread, rt.TopOffset+rt.HeaderFrameOffset))
}

// findOnlyFaults finds the loops that need the top set only at their entry and after a poll.
func (e *emitter) findOnlyFaults() {
	clear(e.onlyFaults)
	for _, loop := range e.graph.Loops {
		var access *instruction
		setters := 0
		for _, b := range loop.Blocks {
			code := e.allocator.Blocks[b.Index].Instructions
			for i := range code {
				v := code[i].Value
				if v != nil && hasSite(v) && v.Op != ssa.Poll {
					access = &code[i]
					setters++
				}
			}
		}
		if setters == 1 && !loop.HasInner && access.Value.Op.IsRawAccess() && mayFault(access.Value) {
			e.onlyFaults[loop] = e.recorder.Site(access)
		}
	}
}

// recordTopFor sets the top for a loop's only access, if it has one.
func (e *emitter) recordTopFor(loop *ssa.Loop) {
	if site := e.onlyFaults[loop]; site != nil {
		e.recordTop(site)
	}
}
