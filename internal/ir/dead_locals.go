package ir

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// maxForgetfulLocals bounds the cost of an analysis of liveness.
const maxForgetfulLocals = 512

// ForgetDeadLocals clears the locals that the caller's thread will not read again, and reports whether any held an object.
// Optimized code never keeps those. The class library's frames are left alone, since the VM reads some of their locals.
func ForgetDeadLocals(t *rt.Thread) (forgot bool) {
	dead := map[*rt.Site][]int32{}
	for f, site := range t.Frames() {
		m := site.Scope.Method
		if site.Scope.Body.Inferred == nil || m.Class.Loader.IsBoot() || m.Locals > maxForgetfulLocals {
			continue
		}
		if _, known := dead[site]; !known {
			dead[site] = DeadLocals(m, int(site.BCI))
		}
		for _, local := range dead[site] {
			forgot = forgot || *f.RefSlot(local) != heap.Null
			*f.RefSlot(local) = heap.Null
		}
	}
	return forgot
}

// DeadLocals returns locals that hold a reference at bci, which nothing in that block or after it reads.
func DeadLocals(m *loader.Method, bci int) (dead []int32) {
	g := analyzeRefs(m)
	block := g.BlockOf(bci)
	// An operand from an earlier block may not have been loaded from its local yet.
	if g.entries[block].size != len(g.locals) {
		return nil
	}
	monitor := int32(flow.NoMonitor)
	if m.IsSynchronized() {
		monitor = m.Locals - 1
	}
	used := flow.NewSlotSet(m.Locals)
	used.AddAll(g.Liveness(m.Locals, monitor).At(g.Blocks[block].Start))
	g.AddStored(block, used)
	refs := g.refsBefore(bci, false)
	for local := range m.Locals {
		if refs.Has(local) && !used.Has(local) {
			dead = append(dead, local)
		}
	}
	return dead
}
