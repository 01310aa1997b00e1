package amd64

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/arch/x86/x86asm"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// decode returns the instructions of some code.
func decode(t *testing.T, code []byte) (instructions []x86asm.Inst) {
	t.Helper()
	for rest := code; len(rest) > 0; {
		in, err := x86asm.Decode(rest, 64)
		if err != nil || in.Op == 0 {
			t.Fatalf("% x cannot be decoded: %v", code, err)
		}
		instructions, rest = append(instructions, in), rest[in.Len:]
	}
	return instructions
}

// canonical gives what has several decoded forms only one.
func canonical(arg x86asm.Arg) x86asm.Arg {
	m, isMemory := arg.(x86asm.Mem)
	if !isMemory {
		return arg
	}
	if m.Index == 0 {
		m.Scale = 0
	}
	m.Disp = int64(int32(m.Disp))
	return m
}

// decoded returns what the decoder should make of an operand.
func decoded(o Operand, s Size) x86asm.Arg {
	switch {
	case o.IsFloat():
		return x86asm.X0 + x86asm.Reg(o.Base-xmm0)
	case o.IsRegister() && s == Bits8 && o.Base >= rsp:
		return x86asm.SPB + x86asm.Reg(o.Base-rsp)
	case o.IsRegister():
		return [...]x86asm.Reg{x86asm.AL, x86asm.AX, x86asm.EAX, x86asm.RAX}[s] + x86asm.Reg(o.Base)
	case o.IsImmediate():
		return x86asm.Imm(o.Value)
	}
	m := x86asm.Mem{Disp: int64(o.Value)}
	if o.Base != None {
		m.Base = x86asm.RAX + x86asm.Reg(o.Base)
	}
	if o.Index != None {
		m.Index, m.Scale = x86asm.RAX+x86asm.Reg(o.Index), 1<<o.Scale
	}
	return m
}

// A checker compares what its assembler has written with one instruction, and starts over.
type checker struct {
	*testing.T
	assembler
}

func (c *checker) expect(op x86asm.Op, args ...x86asm.Arg) x86asm.Inst {
	c.Helper()
	c.Link()
	all := decode(c.T, c.Code)
	got := all[0].Args
	for i := range got {
		got[i] = canonical(got[i])
	}
	var want x86asm.Args
	copy(want[:], args)
	if len(all) != 1 || all[0].Op != op || got != want {
		c.Fatalf("% x is %v, want %v %v", c.Code, all, op, args)
	}
	c.Reset()
	return all[0]
}

// expectSized also checks the width of an access to memory, which no register may show.
func (c *checker) expectSized(s Size, op x86asm.Op, args ...x86asm.Arg) {
	c.Helper()
	if in := c.expect(op, args...); in.MemBytes != 0 && in.MemBytes != 1<<s {
		c.Fatalf("%v accesses %d bytes, want %d", in, in.MemBytes, 1<<s)
	}
}

var edgeNumbers = []int32{0, 1, -1, 127, 128, -128, -129, 0x1234567, math.MaxInt32, math.MinInt32}

// allAddresses has each base with each index, scale and size of displacement. RSP cannot be an index.
func allAddresses() (all []Operand) {
	for base := None; base <= r15; base++ {
		for index := None; index <= r15; index++ {
			for shift := range uint8(4) {
				for _, displacement := range edgeNumbers {
					if index != rsp && (index != None || shift == 0) {
						all = append(all, Indexed(base, index, shift, displacement))
					}
				}
			}
		}
	}
	return all
}

// somePlaces returns the 16 registers from first on, and as many addresses.
func somePlaces(random *rand.Rand, addresses []Operand, first Register) (places []Operand) {
	for r := range Register(16) {
		places = append(places, Direct(first+r), addresses[random.IntN(len(addresses))])
	}
	return places
}

func TestEveryAddress(t *testing.T) {
	c := checker{T: t}
	for i, address := range allAddresses() {
		for _, s := range []Size{Bits32, Bits64} {
			r := Register(i % 16)
			c.op(load, s, r, address)
			c.expectSized(s, x86asm.MOV, decoded(Direct(r), s), decoded(address, s))
		}
	}
}

func TestInstructionsWithTwoOperands(t *testing.T) {
	type form struct {
		code opcode
		s    Size
		want x86asm.Op
		// reg and rm are the first register of each operand's kind, and rmSize is the size of the second operand.
		reg, rm Register
		rmSize  Size
		isStore bool
	}
	forms := []form{
		{storeByte, Bits8, x86asm.MOV, rax, rax, Bits8, true},
		{store, Bits16, x86asm.MOV, rax, rax, Bits16, true},
		{signExtend32, Bits64, x86asm.MOVSXD, rax, rax, Bits32, false},
		{signExtend16, Bits32, x86asm.MOVSX, rax, rax, Bits16, false},
		{zeroExtend16, Bits32, x86asm.MOVZX, rax, rax, Bits16, false},
		{signExtend8, Bits8, x86asm.MOVSX, rax, rax, Bits8, false},
		{zeroExtend8, Bits8, x86asm.MOVZX, rax, rax, Bits8, false},
		{loadVector, Bits32, x86asm.MOVUPS, xmm0, xmm0, 0, false},
		{storeVector, Bits32, x86asm.MOVUPS, xmm0, xmm0, 0, true},
		{copyVector, Bits32, x86asm.MOVAPS, xmm0, xmm0, 0, false},
		{andVector, Bits32, x86asm.ANDPS, xmm0, xmm0, 0, false},
		{xorVector, Bits32, x86asm.XORPS, xmm0, xmm0, 0, false},
	}
	for i, s := range []Size{Bits32, Bits64} {
		for code, want := range map[opcode]x86asm.Op{
			load: x86asm.MOV, multiply: x86asm.IMUL, popcnt: x86asm.POPCNT, tzcnt: x86asm.TZCNT, lzcnt: x86asm.LZCNT,
		} {
			forms = append(forms, form{code, s, want, rax, rax, s, false})
		}
		for code, want := range map[opcode]x86asm.Op{
			store: x86asm.MOV, test: x86asm.TEST, exchange: x86asm.XCHG, compareAndSwap: x86asm.CMPXCHG, exchangeAndAdd: x86asm.XADD,
		} {
			forms = append(forms, form{code, s, want, rax, rax, s, true})
		}
		real := [...]ssa.Type{ssa.Float, ssa.Double}[i]
		for op, want := range map[scalar][2]x86asm.Op{
			loadScalar: {x86asm.MOVSS, x86asm.MOVSD_XMM}, squareRoot: {x86asm.SQRTSS, x86asm.SQRTSD},
			addScalar: {x86asm.ADDSS, x86asm.ADDSD}, subtractScalar: {x86asm.SUBSS, x86asm.SUBSD},
			multiplyScalar: {x86asm.MULSS, x86asm.MULSD}, divideScalar: {x86asm.DIVSS, x86asm.DIVSD},
			otherPrecision: {x86asm.CVTSS2SD, x86asm.CVTSD2SS},
		} {
			forms = append(forms, form{op.of(real), Bits32, want[i], xmm0, xmm0, 0, false})
		}
		pick := func(narrow, wide x86asm.Op) x86asm.Op { return [...]x86asm.Op{narrow, wide}[i] }
		forms = append(forms,
			form{storeScalar.of(real), Bits32, pick(x86asm.MOVSS, x86asm.MOVSD_XMM), xmm0, xmm0, 0, true},
			form{compareUnordered(real), Bits32, pick(x86asm.UCOMISS, x86asm.UCOMISD), xmm0, xmm0, 0, false},
			form{integerToXMM, s, pick(x86asm.MOVD, x86asm.MOVQ), xmm0, rax, s, false},
			form{xmmToInteger, s, pick(x86asm.MOVD, x86asm.MOVQ), xmm0, rax, s, true},
			form{fromInteger.of(ssa.Float), s, x86asm.CVTSI2SS, xmm0, rax, s, false},
			form{fromInteger.of(ssa.Double), s, x86asm.CVTSI2SD, xmm0, rax, s, false},
			form{truncate.of(ssa.Float), s, x86asm.CVTTSS2SI, rax, xmm0, 0, false},
			form{truncate.of(ssa.Double), s, x86asm.CVTTSD2SI, rax, xmm0, 0, false})
	}
	c, addresses := checker{T: t}, allAddresses()
	for _, f := range forms {
		regSize := f.s
		if f.s == Bits8 && !f.isStore { // an extension
			regSize = Bits32
		}
		for _, rm := range somePlaces(rand.New(rand.NewPCG(uint64(f.code), uint64(f.s))), addresses, f.rm) {
			for r := f.reg; r < f.reg+16; r++ {
				c.op(f.code, f.s, r, rm)
				first, second := decoded(Direct(r), regSize), decoded(rm, f.rmSize)
				if f.isStore {
					first, second = second, first
				}
				c.expect(f.want, first, second)
			}
		}
	}
}

func TestArithmetic(t *testing.T) {
	c := checker{T: t}
	for _, place := range somePlaces(rand.New(rand.NewPCG(1, 2)), allAddresses(), rax) {
		for op, want := range map[Operation]x86asm.Op{
			Add: x86asm.ADD, Or: x86asm.OR, And: x86asm.AND, Sub: x86asm.SUB, Xor: x86asm.XOR, cmp: x86asm.CMP,
		} {
			c.Arithmetic(op, Bits8, place, Immediate(5))
			c.expectSized(Bits8, want, decoded(place, Bits8), x86asm.Imm(5))
			for _, s := range []Size{Bits32, Bits64} {
				for _, n := range edgeNumbers {
					c.Arithmetic(op, s, place, Immediate(n))
					c.expectSized(s, want, decoded(place, s), x86asm.Imm(n))
				}
				for r := range Register(16) {
					c.Arithmetic(op, s, place, Direct(r))
					c.expect(want, decoded(place, s), decoded(Direct(r), s))
					c.Arithmetic(op, s, Direct(r), place)
					c.expect(want, decoded(Direct(r), s), decoded(place, s))
				}
			}
		}
	}
}

func TestInstructionsWithOnePlace(t *testing.T) {
	c := checker{T: t}
	for _, place := range somePlaces(rand.New(rand.NewPCG(3, 4)), allAddresses(), rax) {
		for s := Bits8; s <= Bits64; s++ {
			c.storeNumber(s, place, 100)
			c.expectSized(s, x86asm.MOV, decoded(place, s), x86asm.Imm(100))
		}
		for op, want := range map[unary]x86asm.Op{callIndirect: x86asm.CALL, jumpIndirect: x86asm.JMP, push: x86asm.PUSH, pop: x86asm.POP} {
			c.unary(op, Bits32, place)
			c.expect(want, decoded(place, Bits64))
		}
		for _, s := range []Size{Bits32, Bits64} {
			for op, want := range map[unary]x86asm.Op{
				not: x86asm.NOT, negate: x86asm.NEG, multiplyWide: x86asm.IMUL, divide: x86asm.IDIV,
				multiplyUnsigned: x86asm.MUL, divideUnsigned: x86asm.DIV,
			} {
				c.unary(op, s, place)
				c.expectSized(s, want, decoded(place, s))
			}
			for _, n := range edgeNumbers {
				c.multiplyBy(s, r9, place, n)
				c.expect(x86asm.IMUL, decoded(Direct(r9), s), decoded(place, s), x86asm.Imm(n))
				tested := s
				if n >= 0 && n <= math.MaxInt8 {
					tested = Bits8
				}
				c.testBits(s, place, n)
				c.expectSized(tested, x86asm.TEST, decoded(place, tested), x86asm.Imm(n))
			}
		}
	}
}

func TestInstructionsWithOneRegister(t *testing.T) {
	c := checker{T: t}
	for r := range Register(16) {
		for _, s := range []Size{Bits32, Bits64} {
			for op, want := range map[Shift]x86asm.Op{Rol: x86asm.ROL, Shl: x86asm.SHL, Shr: x86asm.SHR, Sar: x86asm.SAR} {
				c.shiftBy(op, s, r, 31)
				c.expect(want, decoded(Direct(r), s), x86asm.Imm(31))
				c.shiftByCL(op, s, r)
				c.expect(want, decoded(Direct(r), s), x86asm.CL)
			}
			c.swapBytes(s, r)
			c.expect(x86asm.BSWAP, decoded(Direct(r), s))
		}
		for _, n := range []int64{0, 1, math.MaxInt32, math.MaxInt32 + 1, math.MaxUint32} {
			c.LoadNumber(r, n)
			c.expect(x86asm.MOV, decoded(Direct(r), Bits32), x86asm.Imm(int32(n)))
		}
		for _, n := range []int64{-1, math.MinInt32, math.MinInt32 - 1, math.MaxUint32 + 1, math.MinInt64} {
			c.LoadNumber(r, n)
			c.expect(x86asm.MOV, decoded(Direct(r), Bits64), x86asm.Imm(n))
		}
		c.opWith(roundDouble, Bits32, xmm0+r, Direct(FloatScratch-r), 9, 1)
		c.expect(x86asm.ROUNDSD, x86asm.X0+x86asm.Reg(r), x86asm.X15-x86asm.Reg(r), x86asm.Imm(9))
	}
}

func TestConditions(t *testing.T) {
	c := checker{T: t}
	for f, want := range map[Flag]string{
		Overflow: "O", Below: "B", AboveOrEqual: "AE", Equal: "E", NotEqual: "NE", BelowOrEqual: "BE", Above: "A", Negative: "S",
		parity: "P", noParity: "NP", Less: "L", GreaterOrEqual: "GE", LessOrEqual: "LE", Greater: "G",
	} {
		c.Reset()
		start, end := c.Here(), c.NewLabel()
		c.set(f, rsi)
		c.moveIf(f, Bits64, r9, Direct(rcx))
		c.Jump(f, start)
		c.Jump(f, end)
		c.Bind(end)
		c.Link()
		var got []string
		for _, in := range decode(t, c.Code) {
			got = append(got, in.String())
		}
		if text := strings.Join(got, "; "); text != strings.ReplaceAll("SET? SIB; CMOV? R9, RCX; J? .-10; J? .+0", "?", want) {
			t.Errorf("the condition %s gives %s", want, text)
		}
	}
}

func TestLabelsAreReachedAtEveryDistance(t *testing.T) {
	for name, refer := range map[string]func(*assembler, Label){
		"jump":            func(a *assembler, l Label) { a.Jump(Always, l) },
		"branch":          func(a *assembler, l Label) { a.Jump(Less, l) },
		"call":            (*assembler).Call,
		"load":            func(a *assembler, l Label) { a.op(load, Bits64, r8, l.Memory()) },
		"short immediate": func(a *assembler, l Label) { a.Arithmetic(cmp, Bits32, l.Memory(), Immediate(1)) },
		"long immediate":  func(a *assembler, l Label) { a.Arithmetic(cmp, Bits32, l.Memory(), Immediate(1000)) },
	} {
		for gap := range 300 {
			var a assembler
			behind, ahead := a.Here(), a.NewLabel()
			a.raw(strings.Repeat(nops[1], gap))
			refer(&a, behind)
			refer(&a, ahead)
			a.raw(strings.Repeat(nops[1], gap))
			a.Bind(ahead)
			a.Link()
			all := decode(t, a.Code)
			backward, forward := all[gap], all[gap+1]
			if distanceIn(backward) != -gap-backward.Len || distanceIn(forward) != gap {
				t.Fatalf("a %s over %d bytes is %v backwards and %v forwards", name, gap, backward, forward)
			}
		}
	}
}

func distanceIn(in x86asm.Inst) int {
	for _, arg := range in.Args {
		switch arg := arg.(type) {
		case x86asm.Rel:
			return int(arg)
		case x86asm.Mem:
			if arg.Base == x86asm.RIP {
				return int(int32(arg.Disp))
			}
		}
	}
	return math.MinInt
}

func TestLabelOutOfReachIsAFault(t *testing.T) {
	for name, write := range map[string]func(*assembler, Label){
		"unbound": func(a *assembler, l Label) { a.Jump(Always, l) },
		"too far": func(a *assembler, l Label) {
			a.Hop(Always, l)
			a.raw(strings.Repeat(trap, math.MaxInt8+1))
			a.Bind(l)
		},
	} {
		t.Run(name, func(t *testing.T) {
			var a assembler
			write(&a, a.NewLabel())
			defer func() {
				if recover() == nil {
					t.Errorf("it was linked as % x", a.Code)
				}
			}()
			a.Link()
		})
	}
}

func TestAlignmentPadsWithNops(t *testing.T) {
	for start := 1; start <= 32; start++ {
		a := assembler{Buffer: Buffer{Code: make([]byte, start)}}
		a.Align(32)
		if len(a.Code) != 32 {
			t.Errorf("%d bytes were padded to %d", start, len(a.Code))
		}
		for _, in := range decode(t, a.Code[start:]) {
			if in.Op != x86asm.NOP {
				t.Errorf("the padding after %d bytes has %v", start, in)
			}
		}
	}
}

// The decoder does not know these. The prefix is C4, then the inverses of R, X and B with the map, then W, the inverse of
// the third register, L and the mandatory prefix (Intel's Software Developer's Manual, volume 2, section 2.3.5).
func TestVEX(t *testing.T) {
	for _, c := range []struct {
		code       opcode
		s          Size
		reg, third Register
		rm         Operand
		want       string
	}{
		{shlx, Bits32, rax, rcx, Direct(rdx), "c4e271f7c2"},
		{shlx, Bits64, r8, r15, Direct(r9), "c44281f7c1"},
		{sarx, Bits32, rsi, r10, At(rbp, -8), "c4e22af775f8"},
		{sarx, Bits64, r12, rax, At(r12, 0), "c442faf72424"},
		{shrx, Bits32, rdi, rbx, Indexed(r15, r8, 3, 12), "c48263f77cc70c"},
		{shrx, Bits64, rcx, rdi, Indexed(rax, r13, 2, 0), "c4a2c3f70ca8"},
		{fusedMulAdd, Bits32, xmm0, xmm0 + 1, Direct(xmm0 + 2), "c4e271a9c2"},
		{fusedMulAdd, Bits64, xmm0 + 14, xmm0 + 9, Direct(xmm0 + 15), "c442b1a9f7"},
	} {
		var a assembler
		a.vex(c.code, c.s, c.reg, c.third, c.rm)
		if want, _ := hex.DecodeString(c.want); !bytes.Equal(a.Code, want) {
			t.Errorf("%+v is encoded as %x", c, a.Code)
		}
	}
}
