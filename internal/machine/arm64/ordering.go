package arm64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file implements asm.Ordering. A load-acquire never passes an earlier store-release, so those two are sequentially
// consistent, and agree with Go's atomics, which closures use.

func (a *assembler) LoadAcquire(t classfile.Type, to Register, from Operand) {
	loaded := to
	if to >= Float0 {
		loaded = value
	}
	a.two(ldar.accessing(Size(t.Shift())), loaded, a.addressIn(from))
	if isSigned(t) || loaded != to {
		a.LoadAs(t, to, Direct(loaded))
	}
}

func (a *assembler) StoreInOrder(order ssa.Order, t classfile.Type, to, from Operand) {
	if order == ssa.Plain {
		a.StoreAs(t, to, from)
		return
	}
	s := Size(t.Shift())
	stored := a.inRegister(s, from, value)
	a.two(stlr.accessing(s), stored, a.addressIn(to))
}

func (a *assembler) Fence(order ssa.Order) {
	if order == ssa.Plain {
		a.write(dmbIshld)
	} else {
		a.write(dmbIsh)
	}
}

func (a *assembler) CompareAndSwap(s Size, place Operand, replacement Register) {
	at := a.addressIn(place)
	if a.has.LSE {
		a.Load(s, value, Direct(Result))
		a.three(casal.accessing(s), replacement, at, value)
		a.Compare(s, Direct(value), Direct(Result))
		return
	}
	differs := a.NewLabel()
	a.exclusively(s, at, func() Register {
		a.Compare(s, Direct(value), Direct(Result))
		a.Jump(NotEqual, differs)
		return replacement
	})
	a.Bind(differs)
}

func (a *assembler) Exchange(s Size, place Operand) {
	a.update(swpal, s, place, func() Register { return Result })
}

func (a *assembler) ExchangeAndAdd(s Size, place Operand) {
	a.update(ldaddal, s, place, func() Register {
		a.three(add.in(s), Scratch, value, Result)
		return Scratch
	})
}

func (a *assembler) update(atomic opcode, s Size, place Operand, replacement func() Register) {
	at := a.addressIn(place)
	if a.has.LSE {
		a.three(atomic.accessing(s), Result, at, Result)
		return
	}
	if at == Scratch {
		a.Load(Bits64, address, Direct(at))
		at = address
	}
	a.exclusively(s, at, replacement)
	a.Load(s, Result, Direct(value))
}

// exclusively loads value and stores a replacement, until no other processor has come between the two.
func (a *assembler) exclusively(s Size, at Register, replacement func() Register) {
	const hasFailed = spare
	again := a.Here()
	a.two(ldaxr.accessing(s), value, at)
	a.three(stlxr.accessing(s), replacement(), at, hasFailed)
	a.jumpOn(cbnz, Bits32, hasFailed, again)
}
