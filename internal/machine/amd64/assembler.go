package amd64

import (
	"encoding/binary"
	"math"
)

// An assembler encodes instructions, as volume 2 of Intel's Software Developer's Manual has them.
type assembler struct {
	code []byte
	// labels has the offset of each, or unbound.
	labels     []int32
	references []reference
}

// A label is a place in the code, which may be used before it is bound.
type label int32

const unbound = -1

// A reference is a distance to a label that is still to be filled in.
type reference struct {
	to label
	// at is where the distance goes, and from where it is measured.
	at, from int32
	isShort  bool
}

func (a *assembler) reset() {
	a.code, a.labels, a.references = a.code[:0], a.labels[:0], a.references[:0]
}

func (a *assembler) offset() int32 { return int32(len(a.code)) }

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, unbound)
	return label(len(a.labels) - 1)
}

func (a *assembler) bind(l label) { a.labels[l] = a.offset() }

func (a *assembler) here() label {
	l := a.newLabel()
	a.bind(l)
	return l
}

// link fills in the references.
func (a *assembler) link() {
	for _, r := range a.references {
		distance := a.labels[r.to] - r.from
		switch {
		case a.labels[r.to] == unbound || r.isShort && !fitsIn8(distance):
			panic("a jump cannot reach its label")
		case r.isShort:
			a.code[r.at] = byte(distance)
		default:
			binary.LittleEndian.PutUint32(a.code[r.at:], uint32(distance))
		}
	}
}

func (a *assembler) raw(bytes string) { a.code = append(a.code, bytes...) }

func (a *assembler) bytes(bytes ...byte) { a.code = append(a.code, bytes...) }

// number appends the low bytes of n.
func (a *assembler) number(n int64, bytes int) {
	a.code = binary.LittleEndian.AppendUint64(a.code, uint64(n))[:len(a.code)+bytes]
}

// distance appends 32 bits that say how far a label is from an offset.
func (a *assembler) distance(to label, from int32) {
	a.references = append(a.references, reference{to: to, at: a.offset(), from: from})
	a.number(0, 4)
}

// extensions returns the bits of a REX prefix that lead to the upper eight registers.
func extensions(reg register, rm operand) (bits byte) {
	high := func(r register) byte { return byte(max(r, 0)) >> 3 & 1 }
	if rm.kind == inMemory {
		bits = high(rm.index) << 1
	}
	return bits | high(reg)<<2 | high(rm.base)
}

// op writes an instruction with a ModRM byte.
func (a *assembler) op(code opcode, s size, reg register, rm operand) {
	a.opWith(code, s, reg, rm, 0, 0)
}

// opWith is op for an instruction that ends in a number of that many bytes.
func (a *assembler) opWith(code opcode, s size, reg register, rm operand, n int32, bytes int) {
	const rex, rexW = 0x40, 0x48
	if s == bits16 {
		a.bytes(0x66)
	}
	if prefix := byte(code >> 24); prefix != 0 {
		a.bytes(prefix)
	}
	switch bits := extensions(reg, rm); {
	case s == bits64:
		a.bytes(rexW | bits)
	// Without a prefix, the low bytes of RSP to RDI would mean AH to BH.
	case bits != 0, s == bits8 && (reg >= rsp || rm.isRegister() && rm.base >= rsp):
		a.bytes(rex | bits)
	}
	for _, escape := range [...]byte{byte(code >> 16), byte(code >> 8)} {
		if escape != 0 {
			a.bytes(escape)
		}
	}
	a.bytes(byte(code))
	a.modRM(reg, rm, bytes)
	a.number(int64(n), bytes)
}

// vex writes an instruction with a VEX prefix, which names a third register.
func (a *assembler) vex(code opcode, s size, reg, third register, rm operand) {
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
	case bits64:
		last |= 1 << 7
	case bits256:
		last |= 1 << 2
	}
	a.bytes(threeBytes, ^extensions(reg, rm)<<5|opcodeMap, last, byte(code))
	a.modRM(reg, rm, 0)
}

// modRM writes the bytes that name the operands. trailing is how many more the instruction has.
func (a *assembler) modRM(reg register, rm operand, trailing int) {
	// The codes of RSP and RBP have second meanings.
	const hasSIB, noIndex, noBase = 4, 4, 5
	field, base, index := byte(reg&7)<<3, byte(rm.base&7), byte(rm.index&7)
	if rm.index == none {
		index = noIndex
	}
	switch {
	case rm.kind == inInstruction:
		panic("a number stands where a register or memory must")
	case rm.kind == inRegister:
		a.bytes(3<<6 | field | base)
		return
	case rm.kind == atLabel:
		a.bytes(field | noBase)
		a.distance(label(rm.value), a.offset()+4+int32(trailing))
		return
	case rm.base == none:
		a.bytes(field|hasSIB, rm.shift<<6|index<<3|noBase)
		a.number(int64(rm.value), 4)
		return
	}
	mode, bytes := byte(2), 4
	if rm.value == 0 && base != noBase {
		mode, bytes = 0, 0
	} else if fitsIn8(rm.value) {
		mode, bytes = 1, 1
	}
	if rm.index == none && base != hasSIB {
		a.bytes(mode<<6 | field | base)
	} else {
		a.bytes(mode<<6|field|hasSIB, rm.shift<<6|index<<3|base)
	}
	a.number(int64(rm.value), bytes)
}

// inOpcode writes an instruction whose register is in the low bits of its last opcode byte.
func (a *assembler) inOpcode(code opcode, s size, r register) {
	if s == bits64 {
		a.bytes(0x48 | byte(r>>3))
	} else if r >= r8 {
		a.bytes(0x41)
	}
	if code > math.MaxUint8 {
		a.bytes(byte(code >> 8))
	}
	a.bytes(byte(code) | byte(r&7))
}

// loadNumber leaves the flags alone.
func (a *assembler) loadNumber(r register, n int64) {
	switch {
	case n == int64(uint32(n)):
		a.inOpcode(0xB8, bits32, r)
		a.number(n, 4)
	case fitsIn32(n):
		a.storeNumber(bits64, direct(r), int32(n))
	default:
		a.inOpcode(0xB8, bits64, r)
		a.number(n, 8)
	}
}

func (a *assembler) storeNumber(s size, to operand, n int32) {
	if s == bits8 {
		a.opWith(0xC6, s, 0, to, n, 1)
	} else {
		a.opWith(0xC7, s, 0, to, n, 1<<min(s, bits32))
	}
}

// arithmetic combines from into to. One of them at most is memory, and bits8 is only for a number.
func (a *assembler) arithmetic(op arithmetic, s size, to, from operand) {
	switch {
	case from.isImmediate() && s == bits8:
		a.opWith(0x80, s, register(op), to, from.value, 1)
	case from.isImmediate() && fitsIn8(from.value):
		a.opWith(0x83, s, register(op), to, from.value, 1)
	case from.isImmediate():
		a.opWith(0x81, s, register(op), to, from.value, 4)
	case to.isRegister():
		a.op(opcode(op)<<3|3, s, to.base, from)
	default:
		a.op(opcode(op)<<3|1, s, from.base, to)
	}
}

func (a *assembler) testBits(s size, x operand, mask int32) {
	if mask >= 0 && mask <= math.MaxInt8 {
		a.opWith(0xF6, bits8, 0, x, mask, 1)
	} else {
		a.opWith(0xF7, s, 0, x, mask, 4)
	}
}

func (a *assembler) multiplyBy(s size, to register, x operand, n int32) {
	if fitsIn8(n) {
		a.opWith(0x6B, s, to, x, n, 1)
	} else {
		a.opWith(0x69, s, to, x, n, 4)
	}
}

func (a *assembler) unary(op unary, s size, x operand) { a.op(opcode(op>>4), s, register(op&7), x) }

func (a *assembler) shiftBy(op shift, s size, r register, count int32) {
	a.opWith(0xC1, s, register(op), direct(r), count, 1)
}

func (a *assembler) shiftByCL(op shift, s size, r register) { a.op(0xD3, s, register(op), direct(r)) }

func (a *assembler) swapBytes(s size, r register) { a.inOpcode(0x0FC8, s, r) }

// set writes 1 or 0 to the low byte of a register.
func (a *assembler) set(f flag, r register) { a.op(0x0F90|opcode(f), bits8, 0, direct(r)) }

func (a *assembler) moveIf(f flag, s size, to register, from operand) {
	a.op(0x0F40|opcode(f), s, to, from)
}

func (a *assembler) jump(f flag, to label) {
	const shortSize = 2
	switch {
	case a.labels[to] != unbound && fitsIn8(a.labels[to]-a.offset()-shortSize):
		a.hop(f, to)
		return
	case f == always:
		a.bytes(0xE9)
	default:
		a.bytes(0x0F, 0x80|byte(f))
	}
	a.distance(to, a.offset()+4)
}

// hop is jump for a label that is known to be within 127 bytes.
func (a *assembler) hop(f flag, to label) {
	if f == always {
		a.bytes(0xEB, 0)
	} else {
		a.bytes(0x70|byte(f), 0)
	}
	a.references = append(a.references, reference{to, a.offset() - 1, a.offset(), true})
}

const callOpcode = 0xE8

func (a *assembler) call(to label) {
	a.bytes(callOpcode)
	a.distance(to, a.offset()+4)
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

// align pads the code to a multiple of a power of two.
func (a *assembler) align(to int) {
	for gap := -len(a.code) & (to - 1); gap > 0; gap = -len(a.code) & (to - 1) {
		a.raw(nops[min(gap, len(nops)-1)])
	}
}
