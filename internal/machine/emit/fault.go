package emit

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// An access outside the heap may fault, which loses the registers. So the thread's top is set to its site beforehand.

func mayFault(access *ssa.Value) bool { return access.State != nil && !access.BaseIsNonNull }

func (e *Emitter) prepareForFault(in *Instruction) {
	if e.onlyFaults[in.Value.Block.Loop] == nil {
		e.recordTop(e.recorder.Site(in))
	}
	e.AllowFault()
}

// recordTop is rt.Thread.SetTop.
func (e *Emitter) recordTop(site *machine.Site) {
	e.LoadNumber(Scratch, addressOf(site))
	e.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderSiteOffset), Direct(Scratch))
	e.LoadAddress(Bits64, Scratch, e.slot(0))
	e.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderFrameOffset), Direct(Scratch))
}

// findOnlyFaults finds the loops that need the top set only at their entry and after a poll.
func (e *Emitter) findOnlyFaults() {
	clear(e.onlyFaults)
	for _, loop := range e.graph.Loops {
		var access *Instruction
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
func (e *Emitter) recordTopFor(loop *ssa.Loop) {
	if site := e.onlyFaults[loop]; site != nil {
		e.recordTop(site)
	}
}
