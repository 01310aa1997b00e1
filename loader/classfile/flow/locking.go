package flow

import (
	"bytes"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// HasUnstructuredLocking reports whether verified code might exit a monitor that it has not entered, or end while it holds one
// (JVMS §2.11.10). It is false for what compilers write: each object stays in a local from monitorenter to monitorexit,
// these nest alike on every path, and a handler for any exception covers what lies between.
func HasUnstructuredLocking(code *classfile.Code) bool {
	if !usesMonitors(code.Bytes) {
		return false
	}
	g := New(code)
	b := balance{Graph: g, outermost: &nesting{}, entries: make([]*nesting, len(g.Blocks)), pending: g.NewWorklist()}
	return !b.holds()
}

func usesMonitors(code []byte) bool {
	if bytes.IndexByte(code, byte(classfile.Monitorenter)) < 0 && bytes.IndexByte(code, byte(classfile.Monitorexit)) < 0 {
		return false // most methods are decided without decoding them
	}
	for _, in := range classfile.Instructions(code) {
		if in.Op == classfile.Monitorenter || in.Op == classfile.Monitorexit {
			return true
		}
	}
	return false
}

// maxBalanceWork bounds the handlers and locks that one proof looks at.
const maxBalanceWork = 1 << 22

// A nesting is the monitors that are held, by the local of each. They are interned.
type nesting struct {
	local int
	outer *nesting
	inner map[int]*nesting
}

func (n *nesting) enter(local int) *nesting {
	if n.inner == nil {
		n.inner = map[int]*nesting{}
	}
	if n.inner[local] == nil {
		n.inner[local] = &nesting{local: local, outer: n}
	}
	return n.inner[local]
}

// A balance is an attempt to prove that a method's locking is structured.
type balance struct {
	*Graph
	outermost *nesting
	// entries has what is held at the start of each block, or nil until it is reached.
	entries []*nesting
	pending Worklist
	work    int
}

func (b *balance) holds() bool {
	b.reach(0, b.outermost)
	for block := range b.pending.Drain {
		if !b.follow(block) {
			return false
		}
	}
	return true
}

// reach reports whether a path agrees with those that came before it.
func (b *balance) reach(block int, held *nesting) bool {
	if b.entries[block] == nil {
		b.entries[block] = held
		b.pending.Add(block)
	}
	return b.entries[block] == held
}

// follow checks a block, and those after it that nothing else leads to.
func (b *balance) follow(block int) bool {
	const unknown = -1
	// top is the local that is known to equal the top of the operand stack.
	held, top, previous := b.entries[block], unknown, classfile.Nop
	for ; b.work < maxBalanceWork; block++ {
		for bci, in := range b.Instructions(block) {
			if !neverThrows(in.Op) && !b.reachHandlers(bci, held) || b.overwrites(in, held) {
				return false
			}
			switch {
			case in.Op == classfile.Monitorenter && top != unknown:
				held = held.enter(top)
			case in.Op == classfile.Monitorexit && held != b.outermost && held.local == top:
				held = held.outer
			case in.Op == classfile.Monitorenter, in.Op == classfile.Monitorexit, in.Op.IsReturn() && held != b.outermost:
				return false
			}
			top = unknown
			if in.Op == classfile.Aload || in.Op == classfile.Astore && previous == classfile.Dup {
				top = in.A
			}
			previous = in.Op
		}
		goesOn := false
		for _, next := range b.Blocks[block].Successors {
			if !b.Blocks[next].IsTarget {
				goesOn = true
			} else if !b.reach(next, held) {
				return false
			}
		}
		if !goesOn {
			return true
		}
	}
	return false
}

// reachHandlers reports whether an exception at bci keeps the balance.
func (b *balance) reachHandlers(bci int, held *nesting) bool {
	for _, h := range b.Code.Handlers {
		b.work++
		if !h.Covers(bci) {
			continue
		}
		if agrees := b.reach(b.BlockOf(int(h.Target)), held); !agrees || h.CatchType == 0 {
			return agrees
		}
	}
	return held == b.outermost
}

func (b *balance) overwrites(in classfile.Instruction, held *nesting) bool {
	for slots := in.Stores().Slots(); slots > 0 && held != b.outermost; held = held.outer {
		b.work++
		if in.A <= held.local && held.local < in.A+slots {
			return true
		}
	}
	return false
}

// neverThrows errs towards false. A monitorexit that passes the proof cannot throw.
func neverThrows(op classfile.Opcode) bool {
	movesValues := op == classfile.Nop || op.IsLiteral() || op.IsLoad() || op.IsStore() || op.IsShuffle()
	return movesValues || op.IsConditional() || op == classfile.Goto || op == classfile.Monitorexit || op.IsReturn()
}
