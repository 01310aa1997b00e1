package arm64

import (
	"encoding/binary"
	"math"
	"math/bits"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
)

const instructionSize = 4

// An assembler encodes instructions.
type assembler struct {
	Buffer
	has Backend
	// veneers has the offset of the one for each address in FarJumps.
	veneers map[uintptr]int32
}

func numberOf(r Register) opcode {
	if r >= Float0 {
		return opcode(r - Float0)
	}
	return opcode(numbers[r])
}

func (a *assembler) write(in opcode) { a.Code = binary.LittleEndian.AppendUint32(a.Code, uint32(in)) }

func (a *assembler) one(op opcode, d Register) { a.write(op | numberOf(d)) }

func (a *assembler) two(op opcode, d, n Register) { a.one(op|numberOf(n)<<5, d) }

func (a *assembler) three(op opcode, d, n, m Register) { a.two(op|numberOf(m)<<16, d, n) }

func (a *assembler) four(op opcode, d, n, m, addend Register) {
	a.three(op|numberOf(addend)<<10, d, n, m)
}

// shifted is three with the last register shifted left.
func (a *assembler) shifted(op opcode, d, n, m Register, count uint8) {
	a.three(op|opcode(count)<<10, d, n, m)
}

// bitField writes sbfm or ubfm, which rotate right and keep the bits up to a highest.
func (a *assembler) bitField(op opcode, s Size, d, n Register, rotation, highest int32) {
	a.two(op.in(s).of(s)|opcode(rotation)<<16|opcode(highest)<<10, d, n)
}

// sumField returns the bits with which a sum or a difference holds a number.
func sumField(n int64) (field opcode, fits bool) {
	const limit, isShifted = 1 << 12, 1 << 22
	switch {
	case n >= 0 && n < limit:
		return opcode(n) << 10, true
	case n > 0 && n%limit == 0 && n < limit*limit:
		return isShifted | opcode(n/limit)<<10, true
	}
	return 0, false
}

// maskField returns the bits with which a logical instruction holds a mask: a rotated run of ones, repeated in equal parts.
func maskField(s Size, mask uint64) (field opcode, fits bool) {
	if s != Bits64 {
		mask = mask<<32 | mask&math.MaxUint32
	}
	if mask == 0 || mask == math.MaxUint64 {
		return 0, false
	}
	period := 64
	for period > 2 && bits.RotateLeft64(mask, period/2) == mask {
		period /= 2
	}
	start := bits.TrailingZeros64(mask &^ bits.RotateLeft64(mask, 1))
	run := bits.RotateLeft64(mask, -start)
	ones := bits.TrailingZeros64(^run)
	if bits.OnesCount64(mask) != ones*64/period {
		return 0, false
	}
	length, rotation := -2*period&63|(ones-1), -start&(period-1)
	return opcode(period/64)<<22 | opcode(rotation)<<16 | opcode(length)<<10, true
}

// withConstant writes one of the eight basic operations with a number, and reports false if that cannot hold it.
func (a *assembler) withConstant(op opcode, s Size, to, x Register, n int64) bool {
	var field opcode
	var fits bool
	switch {
	case op&isSum == 0:
		field, fits = maskField(s, uint64(n))
		op += withMask
	case n < 0:
		field, fits = sumField(-n)
		op = op ^ subtracts + withNumber
	default:
		field, fits = sumField(n)
		op += withNumber
	}
	if fits {
		a.two(op.in(s)|field, to, x)
	}
	return fits
}

// operate writes one of the eight basic operations.
func (a *assembler) operate(op opcode, s Size, to, x Register, y Operand) {
	if !y.IsImmediate() || !a.withConstant(op, s, to, x, int64(y.Value)) {
		a.three(op.in(s), to, x, a.inRegister(s, y, spare))
	}
}

// addNumber leaves the flags alone. Either register may be the stack pointer if the number is below 1<<24.
func (a *assembler) addNumber(s Size, to, x Register, n int32) {
	const low, limit = 1 << 12, 1 << 24
	switch {
	case a.withConstant(add, s, to, x, int64(n)):
	case n > -limit && n < limit:
		a.withConstant(add, s, to, x, int64(n-n%low))
		a.withConstant(add, s, to, to, int64(n%low))
	default:
		a.operate(add, s, to, x, Immediate(n))
	}
}

func (a *assembler) LoadNumber(to Register, n int64) {
	s, parts := Bits64, 4
	if n>>32 == 0 {
		s, parts = Bits32, 2
	}
	count := func(part uint16) (found int) {
		for i := range parts {
			if uint16(n>>(16*i)) == part {
				found++
			}
		}
		return found
	}
	// The first instruction fills the other parts with zeros or with ones.
	op, filler := movz, uint16(0)
	if count(math.MaxUint16) > count(0) {
		op, filler = movn, math.MaxUint16
	}
	if count(filler) < parts-1 && a.withConstant(orr, s, to, zero, n) {
		return
	}
	for i := range parts {
		part := uint16(n >> (16 * i))
		if part == filler && (op == movk || i < parts-1) {
			continue
		}
		if op == movn {
			part = ^part
		}
		if part == 0 && op != movk { // the number is all filler
			i = 0
		}
		a.one(op.in(s)|opcode(i)<<21|opcode(part)<<5, to)
		op = movk
	}
}

func (a *assembler) Align(to int) {
	for len(a.Code)&(to-1) != 0 {
		a.write(nop)
	}
}

func (a *assembler) Trap() { a.write(brk) }
