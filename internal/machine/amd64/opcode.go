package amd64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// An opcode is a mandatory prefix, an escape of up to two bytes, and the opcode's own byte, from the top down.
type opcode uint32

// Opcodes with a register and a register or memory. The first is the destination, except in the stores and exchanges.
const (
	load           opcode = 0x8B
	store          opcode = 0x89
	storeByte      opcode = 0x88
	lea            opcode = 0x8D
	test           opcode = 0x85
	exchange       opcode = 0x87
	signExtend32   opcode = 0x63
	signExtend16   opcode = 0x0FBF
	signExtend8    opcode = 0x0FBE
	zeroExtend16   opcode = 0x0FB7
	zeroExtend8    opcode = 0x0FB6
	multiply       opcode = 0x0FAF
	compareAndSwap opcode = 0x0FB1
	exchangeAndAdd opcode = 0x0FC1
	lowestBit      opcode = 0x0FBC
	setBit         opcode = 0x0FAB
	popcnt         opcode = 0xF3_000FB8
	tzcnt          opcode = 0xF3_000FBC
	lzcnt          opcode = 0xF3_000FBD

	loadVector      opcode = 0x0F10
	storeVector     opcode = 0x0F11
	copyVector      opcode = 0x0F28
	andVector       opcode = 0x0F54
	orVector        opcode = 0x0F56
	xorVector       opcode = 0x0F57
	integerToXMM    opcode = 0x66_000F6E
	xmmToInteger    opcode = 0x66_000F7E
	equalBytes      opcode = 0x66_000F74
	equalChars      opcode = 0x66_000F75
	charsToBytes    opcode = 0x66_000F67
	bytesToChars    opcode = 0x66_0F3830
	testVector      opcode = 0x66_0F3817
	signsOfBytes    opcode = 0x66_000FD7
	shuffleInts     opcode = 0x66_000F70
	interleaveBytes opcode = 0x66_000F60
	roundDouble     opcode = 0x66_0F3A0B

	// These need a VEX prefix, and have a third operand.
	shlx        opcode = 0x66_0F38F7
	sarx        opcode = 0xF3_0F38F7
	shrx        opcode = 0xF2_0F38F7
	rorx        opcode = 0xF2_0F3AF0
	mulx        opcode = 0xF2_0F38F6
	fusedMulAdd opcode = 0x66_0F38A9
)

// prefetch has a hint in place of a register.
const (
	prefetch       opcode   = 0x0F18
	intoEveryLevel Register = 1
)

// A scalar is an operation on one float or one double.
type scalar opcode

const (
	loadScalar     scalar = 0x0F10
	storeScalar    scalar = 0x0F11
	fromInteger    scalar = 0x0F2A
	truncate       scalar = 0x0F2C
	squareRoot     scalar = 0x0F51
	addScalar      scalar = 0x0F58
	multiplyScalar scalar = 0x0F59
	otherPrecision scalar = 0x0F5A
	subtractScalar scalar = 0x0F5C
	minScalar      scalar = 0x0F5D
	maxScalar      scalar = 0x0F5F
	divideScalar   scalar = 0x0F5E
	maskIf         scalar = 0x0FC2
)

func (s scalar) of(t ssa.Type) opcode {
	if t.IsWide() {
		return 0xF2<<24 | opcode(s)
	}
	return 0xF3<<24 | opcode(s)
}

// packed returns the same operation on every lane of a vector.
func (s scalar) packed(t ssa.Type) opcode {
	if t.IsWide() {
		return 0x66<<24 | opcode(s)
	}
	return opcode(s)
}

// compareUnordered returns ucomiss or ucomisd.
func compareUnordered(t ssa.Type) opcode {
	if t.IsWide() {
		return 0x66_000F2E
	}
	return 0x0F2E
}

// cmp shares the forms of the operations.
const cmp Operation = 7

// A unary is an operation on one register or memory: an opcode, and then the digit that stands in for a register.
type unary uint16

const (
	not              unary = 0xF7_2
	negate           unary = 0xF7_3
	multiplyUnsigned unary = 0xF7_4
	multiplyWide     unary = 0xF7_5
	divideUnsigned   unary = 0xF7_6
	divide           unary = 0xF7_7
	callIndirect     unary = 0xFF_2
	jumpIndirect     unary = 0xFF_4
	push             unary = 0xFF_6
	pop              unary = 0x8F_0
	pushX87          unary = 0xDD_0
	popX87           unary = 0xDD_3
)

// These flags tell of NaN.
const parity, noParity Flag = 10, 11

// Instructions without operands, and a prefix.
const (
	lockPrefix = "\xF0"
	ret        = "\xC3"
	cdq        = "\x99"
	cqo        = "\x48\x99"
	rdtsc      = "\x0F\x31"
	trap       = "\xCC"
)
