package rt

import (
	"bytes"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// LocksLoosely reports whether m might exit a monitor that it has not entered, or end while it holds one (JVMS §2.11.10).
// It is false for what compilers write: each object stays in a local from monitorenter to monitorexit,
// these nest alike on every path, and a handler for any exception covers what lies between.
func LocksLoosely(m *loader.Method) bool {
	code := &m.Code
	if m.Class.Trusted || bytes.IndexByte(code.Bytes, byte(classfile.Monitorenter)) < 0 && bytes.IndexByte(code.Bytes, byte(classfile.Monitorexit)) < 0 {
		return false
	}
	b := balance{Code: code, joins: map[int]*nesting{}, outermost: &nesting{}}
	locks := false
	for bci, in := range classfile.Instructions(code.Bytes) {
		locks = locks || in.Op == classfile.Monitorenter || in.Op == classfile.Monitorexit
		for target := range in.Targets(code.Bytes, bci) {
			b.joins[target] = nil
		}
	}
	for _, h := range code.Handlers {
		b.joins[int(h.Target)] = nil
	}
	return locks && !b.holds()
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
	*classfile.Code
	outermost *nesting
	// joins has every place that a jump or an exception leads to, with nil until it is reached.
	joins   map[int]*nesting
	pending []int
	work    int
}

func (b *balance) holds() bool {
	b.reach(0, b.outermost)
	for i := 0; i < len(b.pending); i++ {
		if !b.follow(b.pending[i]) {
			return false
		}
	}
	return true
}

// reach reports whether a path agrees with those that came before it.
func (b *balance) reach(bci int, held *nesting) bool {
	if b.joins[bci] == nil {
		b.joins[bci], b.pending = held, append(b.pending, bci)
	}
	return b.joins[bci] == held
}

// follow checks the code from one join to the next.
func (b *balance) follow(bci int) bool {
	const unknown = -1
	// top is the local that is known to equal the top of the operand stack.
	held, top, previous := b.joins[bci], unknown, classfile.Nop
	for b.work < maxBalanceWork {
		in := classfile.Decode(b.Bytes, bci)
		if !neverThrows(in.Op) && !b.reachHandlers(bci, held) || b.overwrites(in, held) {
			return false
		}
		switch {
		case in.Op == classfile.Monitorenter && top != unknown:
			held = held.enter(top)
		case in.Op == classfile.Monitorexit && held != b.outermost && held.local == top:
			held = held.outer
		case in.Op == classfile.Monitorenter, in.Op == classfile.Monitorexit, isReturn(in.Op) && held != b.outermost:
			return false
		}
		if top = unknown; in.Op == classfile.Aload || in.Op == classfile.Astore && previous == classfile.Dup {
			top = in.A
		}
		for target := range in.Targets(b.Bytes, bci) {
			if !b.reach(target, held) {
				return false
			}
		}
		if !in.Op.FallsThrough() {
			return true
		}
		if _, isJoin := b.joins[in.Next]; isJoin {
			return b.reach(in.Next, held)
		}
		bci, previous = in.Next, in.Op
	}
	return false
}

// reachHandlers reports whether an exception at bci keeps the balance.
func (b *balance) reachHandlers(bci int, held *nesting) bool {
	for _, h := range b.Handlers {
		if b.work++; !h.Covers(bci) {
			continue
		}
		if agrees := b.reach(int(h.Target), held); !agrees || h.CatchType == 0 {
			return agrees
		}
	}
	return held == b.outermost
}

func (b *balance) overwrites(in classfile.Instruction, held *nesting) bool {
	for slots := in.Stores().Slots(); slots > 0 && held != b.outermost; held = held.outer {
		if b.work++; in.A <= held.local && held.local < in.A+slots {
			return true
		}
	}
	return false
}

func isReturn(op classfile.Opcode) bool { return op >= classfile.Ireturn && op <= classfile.Return }

// neverThrows errs towards false. A monitorexit that passes the proof cannot throw.
func neverThrows(op classfile.Opcode) bool {
	return op <= classfile.Sipush || op >= classfile.Iload && op <= classfile.Aload || op >= classfile.Istore && op <= classfile.Astore ||
		op.IsShuffle() || op.IsConditional() || op == classfile.Goto || op == classfile.Monitorexit || isReturn(op)
}
