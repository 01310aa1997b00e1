package verify

import (
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// infer verifies a method by finding the types at the start of each block (JVMS §4.10.2).
// Code that cannot be reached need only meet the static constraints.
func (v *verifier) infer() {
	v.markInstructions()
	v.checkHandlerTable()
	v.findBlocks()
	v.clearFrames()
	v.enterMethod()
	v.merge(&v.frame, 0)
	for block := range v.pending.Drain {
		v.follow(v.graph.Blocks[block].Start)
	}
}

// revisit has the block that starts at bci followed again.
func (v *verifier) revisit(bci int) {
	const blocksPerStep = 256 // that a sweep of the worklist passes over
	v.spend(1 + len(v.pending)/blocksPerStep)
	v.pending.Add(v.graph.BlockOf(bci))
}

func (v *verifier) findBlocks() {
	v.callers, v.returns = map[int][]int{}, map[int]int{}
	for bci, in := range classfile.Instructions(v.code.Bytes) {
		v.bci = bci
		v.checkOperands(in)
		for target := range in.Targets(v.code.Bytes, bci) {
			if !v.isInstruction(target) {
				v.fail("Illegal target of jump or branch", "No instruction starts at %d", target)
			}
		}
		if in.Op == classfile.Jsr {
			v.callers[in.A] = append(v.callers[in.A], bci)
		}
	}
	v.graph = flow.New(v.code)
	v.pending = v.graph.NewWorklist()
}

// follow passes a block's types on to its successors.
func (v *verifier) follow(start int) {
	const stepsPerInstruction = 8
	code := v.code.Bytes
	v.resume(v.frames[start])
	for v.bci = start; ; {
		in := classfile.Decode(code, v.bci)
		v.spend(stepsPerInstruction)
		v.reachHandlers()
		switch in.Op {
		case classfile.Jsr:
			v.enterSubroutine(in.A)
		case classfile.Ret:
			v.leaveSubroutine(in.A)
		default:
			v.step(in)
		}
		if in.Op.FallsThrough() {
			v.checkNotEnd(in.Next)
		}
		for target := range in.Targets(code, v.bci) {
			v.merge(&v.frame, target)
		}
		if !in.Op.FallsThrough() {
			return
		}
		if next := &v.graph.Blocks[v.graph.BlockOf(in.Next)]; next.IsTarget && next.Start == in.Next {
			v.merge(&v.frame, in.Next)
			return
		}
		v.bci = in.Next
	}
}

func (v *verifier) checkNotEnd(next int) {
	if next == len(v.code.Bytes) {
		v.fail("Falling off the end of the code", "")
	}
}

// merge widens the frame at target so that it admits f.
func (v *verifier) merge(f *frame, target int) {
	old := v.frames[target]
	if old == nil {
		v.spend(stepsToKeep * (f.size() + 3*len(f.subroutines)))
		locals, stack := v.slotStore.keep(f.locals...), v.slotStore.keep(f.stack...)
		v.frames[target] = &v.frameStore.keep(frame{locals, stack, f.mustConstruct, slices.Clone(f.subroutines)})[0]
		v.revisit(target)
		return
	}
	v.spend(old.size())
	if len(f.stack) != len(old.stack) {
		v.fail(fmt.Sprintf("Inconsistent stack height %d != %d", len(f.stack), len(old.stack)), "")
	}
	changed := f.mustConstruct && !old.mustConstruct
	old.mustConstruct = old.mustConstruct || changed
	for i, t := range old.stack {
		joined := v.join(t, f.stack[i])
		if joined == top && t != f.stack[i] {
			v.clash("Mismatched stack types", f.stack[i], v.describe(t))
		}
		old.stack[i], changed = joined, changed || joined != t
	}
	for i, t := range old.locals {
		if other := f.local(i); other != t {
			old.locals[i] = v.join(t, other)
			changed = changed || old.locals[i] != t
		}
	}
	if v.mergeSubroutines(old, f) || changed {
		v.revisit(target)
	}
}
