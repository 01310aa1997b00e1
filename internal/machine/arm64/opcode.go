package arm64

import . "github.com/fastjvm/fastjvm/internal/machine/asm"

// An opcode is an instruction whose fields are all zero, in its form for 32 bits, for floats or for bytes.
// They are from section C4 of the Arm Architecture Reference Manual for A-profile.
type opcode uint32

// These take a register that may be shifted. With their bit for a number, they take that.
const (
	add  opcode = 0x0B000000
	adds opcode = 0x2B000000
	sub  opcode = 0x4B000000
	subs opcode = 0x6B000000
	and  opcode = 0x0A000000
	orr  opcode = 0x2A000000
	eor  opcode = 0x4A000000
	ands opcode = 0x6A000000

	isSum, subtracts     opcode = 1 << 24, 1 << 30
	withNumber, withMask opcode = 0x06000000, 0x08000000
)

// These take three registers, and those after the gap two.
const (
	adc          opcode = 0x1A000000
	udiv         opcode = 0x1AC00800
	sdiv         opcode = 0x1AC00C00
	lslv         opcode = 0x1AC02000
	lsrv         opcode = 0x1AC02400
	asrv         opcode = 0x1AC02800
	rorv         opcode = 0x1AC02C00
	mul          opcode = 0x1B007C00
	smull        opcode = 0x9B207C00
	umull        opcode = 0x9BA07C00
	smulh        opcode = 0x9B407C00
	umulh        opcode = 0x9BC07C00
	subsExtended opcode = 0x6B206000 // whose first operand may be the stack pointer

	rbit  opcode = 0x5AC00000
	clz   opcode = 0x5AC01000
	rev32 opcode = 0x5AC00800
	rev64 opcode = 0xDAC00C00
)

// These have a fourth register, a condition, a field of bits or 16 of them.
const (
	msub  opcode = 0x1B008000
	csel  opcode = 0x1A800000
	csinc opcode = 0x1A800400
	csneg opcode = 0x5A800400
	sbfm  opcode = 0x13000000
	ubfm  opcode = 0x53000000
	extr  opcode = 0x13800000
	movn  opcode = 0x12800000
	movz  opcode = 0x52800000
	movk  opcode = 0x72800000
)

// Jumps, and instructions without operands.
const (
	b        opcode = 0x14000000
	bl       opcode = 0x94000000
	bCond    opcode = 0x54000000
	cbz      opcode = 0x34000000
	cbnz     opcode = 0x35000000
	adr      opcode = 0x10000000
	br       opcode = 0xD61F0000
	blr      opcode = 0xD63F0000
	ret      opcode = 0xD65F0000
	nop      opcode = 0xD503201F
	brk      opcode = 0xD4200000
	dmbIsh   opcode = 0xD5033BBF
	dmbIshld opcode = 0xD50339BF
	mrsTimer opcode = 0xD53BE040 // CNTVCT_EL0
)

// Accesses to memory. The size goes in the top two bits.
const (
	str       opcode = 0x38000000
	ldr       opcode = 0x38400000
	ldrSigned opcode = 0x38C00000 // to 32 bits
	ldrsw     opcode = 0x38800000
	prfm      opcode = 0x38800000
	literal   opcode = 0x18000000
	ofFloat   opcode = 1 << 26

	ldar    opcode = 0x08DFFC00
	stlr    opcode = 0x089FFC00
	ldaxr   opcode = 0x085FFC00
	stlxr   opcode = 0x0800FC00
	casal   opcode = 0x08E0FC00
	swpal   opcode = 0x38E08000
	ldaddal opcode = 0x38E00000
)

// Operations on one float.
const (
	fmul      opcode = 0x1E200800
	fdiv      opcode = 0x1E201800
	fadd      opcode = 0x1E202800
	fsub      opcode = 0x1E203800
	fmax      opcode = 0x1E204800
	fmin      opcode = 0x1E205800
	fabs      opcode = 0x1E20C000
	fneg      opcode = 0x1E214000
	fsqrt     opcode = 0x1E21C000
	frintp    opcode = 0x1E24C000
	frintm    opcode = 0x1E254000
	toDouble  opcode = 0x1E22C000
	toFloat   opcode = 0x1E624000
	fcmp      opcode = 0x1E202000
	fccmp     opcode = 0x1E200400
	fmadd     opcode = 0x1F000000
	fmsub     opcode = 0x1F008000
	fnmsub    opcode = 0x1F208000
	scvtf     opcode = 0x1E220000
	fcvtzs    opcode = 0x1E380000
	fmovOut   opcode = 0x1E260000
	fmovIn    opcode = 0x1E270000
	forDouble opcode = 1 << 22
)

// Operations on vectors of 128 bits. Those after the gap read or write only 64.
const (
	addLanes   opcode = 0x4E208400
	subLanes   opcode = 0x6E208400
	mulLanes   opcode = 0x4E209C00
	sminLanes  opcode = 0x4E206C00
	smaxLanes  opcode = 0x4E206400
	absLanes   opcode = 0x4E20B800
	cmeq       opcode = 0x6E208C00
	cmltZero   opcode = 0x4E20A800
	umaxp      opcode = 0x6E20A400
	andVector  opcode = 0x4E201C00
	orrVector  opcode = 0x4EA01C00
	eorVector  opcode = 0x6E201C00
	notVector  opcode = 0x6E205800
	faddLanes  opcode = 0x4E20D400
	fsubLanes  opcode = 0x4EA0D400
	fmulLanes  opcode = 0x6E20DC00
	fdivLanes  opcode = 0x6E20FC00
	fsqrtLanes opcode = 0x6EA1F800
	scvtfLanes opcode = 0x4E21D800
	dup        opcode = 0x4E000C00
	shlLanes   opcode = 0x4F005400
	ushrLanes  opcode = 0x6F000400
	sshrLanes  opcode = 0x4F000400
	ext        opcode = 0x6E000000

	fcvtl opcode = 0x0E617800
	sshll opcode = 0x0F00A400
	ushll opcode = 0x2F00A400
	shrn  opcode = 0x0F008400
	xtn   opcode = 0x0E212800
	cnt   opcode = 0x0E205800
	addv  opcode = 0x0E31B800
)

// in returns the form of an operation on integers for a size.
func (op opcode) in(s Size) opcode {
	if s == Bits64 {
		return op | 1<<31
	}
	return op
}

// of returns the form of an operation on floats for a size.
func (op opcode) of(s Size) opcode {
	if s == Bits64 {
		return op | forDouble
	}
	return op
}

// accessing returns the form of an access to memory for a size.
func (op opcode) accessing(s Size) opcode {
	if s == Bits128 {
		return op | 1<<23
	}
	return op | opcode(s)<<30
}

// onLanes returns the form of an operation on integer lanes of a size.
func (op opcode) onLanes(s Size) opcode { return op | opcode(s)<<22 }

// conditions has the code of each flag.
var conditions = [...]opcode{
	Equal: 0, NotEqual: 1, AboveOrEqual: 2, Below: 3, Negative: 4, NotNegative: 5, Overflow: 6, NoOverflow: 7,
	Above: 8, BelowOrEqual: 9, GreaterOrEqual: 10, Less: 11, Greater: 12, LessOrEqual: 13,
}

// when adds the condition to an instruction that chooses or compares.
func (op opcode) when(f Flag) opcode { return op | conditions[f]<<12 }
