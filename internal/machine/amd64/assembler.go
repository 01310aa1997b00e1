package amd64

import (
	"math"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
)

// An assembler encodes instructions, as volume 2 of Intel's Software Developer's Manual has them.
type assembler struct {
	Buffer
	has Backend
}

// short is the form of a distance in one byte.
const short = Word + 1

func (a *assembler) Link() bool {
	return a.Resolve(func(r Reference, distance int32) bool {
		if !fitsIn8(distance) {
			panic("a hop cannot reach its label")
		}
		a.Code[r.At] = byte(distance)
		return true
	})
}

func fitsIn8(n int32) bool { return n == int32(int8(n)) }

func (a *assembler) raw(bytes string) { a.Code = append(a.Code, bytes...) }

func (a *assembler) bytes(bytes ...byte) { a.Code = append(a.Code, bytes...) }

// extensions returns the bits of a REX prefix that lead to the upper eight registers.
func extensions(reg Register, rm Operand) (bits byte) {
	high := func(r Register) byte { return byte(max(r, 0)) >> 3 & 1 }
	if rm.Kind == InMemory {
		bits = high(rm.Index) << 1
	}
	return bits | high(reg)<<2 | high(rm.Base)
}

// op writes an instruction with a ModRM byte.
func (a *assembler) op(code opcode, s Size, reg Register, rm Operand) {
	a.opWith(code, s, reg, rm, 0, 0)
}

// opWith is op for an instruction that ends in a number of that many bytes.
func (a *assembler) opWith(code opcode, s Size, reg Register, rm Operand, n int32, bytes int) {
	const rex, rexW = 0x40, 0x48
	if s == Bits16 {
		a.bytes(0x66)
	}
	if prefix := byte(code >> 24); prefix != 0 {
		a.bytes(prefix)
	}
	switch bits := extensions(reg, rm); {
	case s == Bits64:
		a.bytes(rexW | bits)
	// Without a prefix, the low bytes of RSP to RDI would mean AH to BH.
	case bits != 0, s == Bits8 && (reg >= rsp || rm.IsRegister() && rm.Base >= rsp):
		a.bytes(rex | bits)
	}
	for _, escape := range [...]byte{byte(code >> 16), byte(code >> 8)} {
		if escape != 0 {
			a.bytes(escape)
		}
	}
	a.bytes(byte(code))
	a.modRM(reg, rm, bytes)
	a.Number(int64(n), bytes)
}

// vex writes an instruction with a VEX prefix, which names a third register.
func (a *assembler) vex(code opcode, s Size, reg, third Register, rm Operand) {
	const threeBytes = 0xC4
	opcodeMap := byte(1)
	if code>>16&0xFF != 0 {
		opcodeMap = 2 + byte(code>>9)&1 // 0F38 or 0F3A
	}
	last := ^byte(third) & 15 << 3
	switch code >> 24 {
	case 0x66:
		last |= 1
	case 0xF3:
		last |= 2
	case 0xF2:
		last |= 3
	}
	switch s {
	case Bits64:
		last |= 1 << 7
	case Bits256:
		last |= 1 << 2
	}
	a.bytes(threeBytes, ^extensions(reg, rm)<<5|opcodeMap, last, byte(code))
	a.modRM(reg, rm, 0)
}

// modRM writes the bytes that name the operands. trailing is how many more the instruction has.
func (a *assembler) modRM(reg Register, rm Operand, trailing int) {
	// The codes of RSP and RBP have second meanings.
	const hasSIB, noIndex, noBase = 4, 4, 5
	field, base, index := byte(reg&7)<<3, byte(rm.Base&7), byte(rm.Index&7)
	if rm.Index == None {
		index = noIndex
	}
	switch {
	case rm.Kind == InInstruction:
		panic("a number stands where a register or memory must")
	case rm.Kind == InRegister:
		a.bytes(3<<6 | field | base)
		return
	case rm.Kind == AtLabel:
		a.bytes(field | noBase)
		a.Distance(Label(rm.Value), a.Offset()+4+int32(trailing))
		return
	case rm.Base == None:
		a.bytes(field|hasSIB, rm.Scale<<6|index<<3|noBase)
		a.Number(int64(rm.Value), 4)
		return
	}
	mode, bytes := byte(2), 4
	if rm.Value == 0 && base != noBase {
		mode, bytes = 0, 0
	} else if fitsIn8(rm.Value) {
		mode, bytes = 1, 1
	}
	if rm.Index == None && base != hasSIB {
		a.bytes(mode<<6 | field | base)
	} else {
		a.bytes(mode<<6|field|hasSIB, rm.Scale<<6|index<<3|base)
	}
	a.Number(int64(rm.Value), bytes)
}

// inOpcode writes an instruction whose register is in the low bits of its last opcode byte.
func (a *assembler) inOpcode(code opcode, s Size, r Register) {
	if s == Bits64 {
		a.bytes(0x48 | byte(r>>3))
	} else if r >= r8 {
		a.bytes(0x41)
	}
	if code > math.MaxUint8 {
		a.bytes(byte(code >> 8))
	}
	a.bytes(byte(code) | byte(r&7))
}

func (a *assembler) LoadNumber(r Register, n int64) {
	switch {
	case n == int64(uint32(n)):
		a.inOpcode(0xB8, Bits32, r)
		a.Number(n, 4)
	case FitsIn32(n):
		a.storeNumber(Bits64, Direct(r), int32(n))
	default:
		a.inOpcode(0xB8, Bits64, r)
		a.Number(n, 8)
	}
}

func (a *assembler) storeNumber(s Size, to Operand, n int32) {
	if s == Bits8 {
		a.opWith(0xC6, s, 0, to, n, 1)
	} else {
		a.opWith(0xC7, s, 0, to, n, 1<<min(s, Bits32))
	}
}

func (a *assembler) Arithmetic(op Operation, s Size, to, from Operand) {
	switch {
	case from.IsImmediate() && s == Bits8:
		a.opWith(0x80, s, Register(op), to, from.Value, 1)
	case from.IsImmediate() && fitsIn8(from.Value):
		a.opWith(0x83, s, Register(op), to, from.Value, 1)
	case from.IsImmediate():
		a.opWith(0x81, s, Register(op), to, from.Value, 4)
	case to.IsRegister():
		a.op(opcode(op)<<3|3, s, to.Base, from)
	default:
		a.op(opcode(op)<<3|1, s, from.Base, to)
	}
}

func (a *assembler) testBits(s Size, x Operand, mask int32) {
	if mask >= 0 && mask <= math.MaxInt8 {
		a.opWith(0xF6, Bits8, 0, x, mask, 1)
	} else {
		a.opWith(0xF7, s, 0, x, mask, 4)
	}
}

func (a *assembler) multiplyBy(s Size, to Register, x Operand, n int32) {
	if fitsIn8(n) {
		a.opWith(0x6B, s, to, x, n, 1)
	} else {
		a.opWith(0x69, s, to, x, n, 4)
	}
}

func (a *assembler) unary(op unary, s Size, x Operand) { a.op(opcode(op>>4), s, Register(op&7), x) }

func (a *assembler) shiftBy(op Shift, s Size, r Register, count int32) {
	a.opWith(0xC1, s, Register(op), Direct(r), count, 1)
}

func (a *assembler) shiftByCL(op Shift, s Size, r Register) { a.op(0xD3, s, Register(op), Direct(r)) }

func (a *assembler) swapBytes(s Size, r Register) { a.inOpcode(0x0FC8, s, r) }

// set writes 1 or 0 to the low byte of a register.
func (a *assembler) set(f Flag, r Register) { a.op(0x0F90|opcode(f), Bits8, 0, Direct(r)) }

func (a *assembler) moveIf(f Flag, s Size, to Register, from Operand) {
	a.op(0x0F40|opcode(f), s, to, from)
}

func (a *assembler) Jump(f Flag, to Label) {
	const shortSize = 2
	switch {
	case a.OffsetOf(to) != Unbound && fitsIn8(a.OffsetOf(to)-a.Offset()-shortSize):
		a.Hop(f, to)
		return
	case f == Always:
		a.bytes(jumpOpcode)
	default:
		a.bytes(0x0F, 0x80|byte(f))
	}
	a.Distance(to, a.Offset()+4)
}

func (a *assembler) Hop(f Flag, to Label) {
	if f == Always {
		a.bytes(0xEB, 0)
	} else {
		a.bytes(0x70|byte(f), 0)
	}
	a.Refer(Reference{To: to, At: a.Offset() - 1, From: a.Offset(), Form: short})
}

const callOpcode, jumpOpcode = 0xE8, 0xE9

func (a *assembler) Call(to Label) {
	a.bytes(callOpcode)
	a.Distance(to, a.Offset()+4)
}

// nops are the instructions of each length that Intel recommends for doing nothing.
var nops = [...]string{
	1: "\x90",
	2: "\x66\x90",
	3: "\x0F\x1F\x00",
	4: "\x0F\x1F\x40\x00",
	5: "\x0F\x1F\x44\x00\x00",
	6: "\x66\x0F\x1F\x44\x00\x00",
	7: "\x0F\x1F\x80\x00\x00\x00\x00",
	8: "\x0F\x1F\x84\x00\x00\x00\x00\x00",
}

func (a *assembler) Align(to int) {
	for gap := -len(a.Code) & (to - 1); gap > 0; gap = -len(a.Code) & (to - 1) {
		a.raw(nops[min(gap, len(nops)-1)])
	}
}
