package arm64

import (
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/javatest/goldenfile"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// spell decodes code with x/arch. Only the atomic instructions of ARMv8.1, which that lacks, are left to Decode.
func spell(t *testing.T, code []byte) (lines []string) {
	t.Helper()
	for offset := 0; offset < len(code); offset += instructionSize {
		in, err := arm64asm.Decode(code[offset:])
		text := strings.TrimSpace(arm64asm.GNUSyntax(in))
		if err != nil {
			text = Backend{}.Decode(code, offset).Text
		}
		if strings.HasPrefix(text, ".inst") {
			t.Fatalf("%s cannot be decoded", text)
		}
		lines = append(lines, text)
	}
	return lines
}

const v1, v2, v3 = Float0 + 1, Float0 + 2, Float0 + 3

// forms returns a function that writes each form of instruction, by name.
func forms() map[string]func(a *assembler) {
	all := map[string]func(a *assembler){
		"linkage": func(a *assembler) {
			a.SaveReturnAddress()
			a.ReturnFromFrame()
			a.LeaveForGo(3)
			a.ComeBackFromGo()
			a.JumpIfGoAsksToYield(a.Here())
			a.HoldReturnAddress()
			a.ReturnToHeld()
			a.ReturnToGo()
		},
		"jumps": func(a *assembler) {
			start, end := a.Here(), a.NewLabel()
			for f := range Always + 1 {
				if f < NotNegative+1 || f >= Less {
					a.Jump(f, start)
				}
			}
			a.Nest(func() { a.Call(end) })
			a.jumpOn(cbz, Bits64, Arg0, end)
			a.JumpTo(At(Scratch, 8))
			a.CallTo(Direct(Temp0))
			a.LoadAddress(Bits64, Arg0, end.Memory())
			a.Load(Bits8, Arg0, end.Memory())
			a.Load(Bits32, Arg0, end.Memory())
			a.LoadValue(v1, end.Memory(), ssa.Double)
			a.LoadVector(vectorSize, v1, end.Memory())
			a.Trap()
			a.Align(128)
			a.Bind(end)
		},
		"others": func(a *assembler) {
			a.LoadNumber(Result, 0x1234_0000_5678)
			a.LoadNumber(Result, -0x1235)
			a.Prefetch(At(Arg0, 64))
			a.SignExtend(Result, Direct(Arg0))
			a.SignExtend(Result, At(Arg0, 4))
			a.MultiplyWide(Arg1, Result, Arg0)
			a.Set(Less, Result)
			a.Compute(nil, &emit.Instruction{Value: &ssa.Value{Op: ssa.Noise}})
			a.Fence(ssa.Plain)
			a.Fence(ssa.Release)
			a.Widen(At(Arg0, 0), Direct(Result))
			a.Narrow(At(Arg0, 0), At(Arg1, 0), At(Arg2, 0), a.Here())
			a.UpperHalf(16, v1, v2)
		},
		"remainder": (*assembler).Remainder,
		"formulas": func(a *assembler) {
			for op := formula.Add; op <= formula.SquareRoot; op++ {
				a.Formula(op, Float0, [...]Operand{Direct(v1), Direct(v2), Direct(v3)})
			}
		},
	}
	for hit := range Ends + 1 {
		size := map[Hit]Size{Char: Bits16}[hit]
		all[fmt.Sprint("scan ", hit)] = func(a *assembler) {
			a.Scan(Search{For: hit, X: Arg0, Y: Arg1, Count: Arg2, First: At(Arg3, 0), Last: At(Arg3, 9), Size: size})
		}
	}
	for _, t := range "ZBCSIJFD" {
		all["access "+string(t)] = func(a *assembler) { writeAccesses(a, classfile.Type(t)) }
	}
	for _, t := range []ssa.Type{ssa.Int, ssa.Long} {
		all[fmt.Sprint("integers ", t.Bits())] = func(a *assembler) { writeIntegers(a, SizeOf(t)) }
	}
	for _, t := range []ssa.Type{ssa.Float, ssa.Double} {
		all[fmt.Sprint("floats ", t.Bits())] = func(a *assembler) { writeFloats(a, t) }
	}
	for _, l := range []Lanes{
		{Type: ssa.Int, Size: Bits8}, {Type: ssa.Int, Size: Bits16}, {Type: ssa.Int, Size: Bits32}, {Type: ssa.Long, Size: Bits64},
		{Type: ssa.Float, Size: Bits32}, {Type: ssa.Double, Size: Bits64},
	} {
		l.Count = vectorSize >> l.Size
		all[fmt.Sprint("lanes ", l.Count, map[bool]string{true: " floats"}[l.Type.IsFloat()])] = func(a *assembler) { writeLanes(a, l) }
	}
	return all
}

func writeAccesses(a *assembler, t classfile.Type) {
	r := Result
	if ssa.TypeOf(t).IsFloat() {
		r = v1
	}
	for _, m := range []Operand{At(Arg0, 16), At(Arg0, -8), Indexed(Arg0, Arg1, t.Shift(), 0)} {
		a.LoadAs(t, r, m)
		a.StoreAs(t, m, Direct(r))
	}
	a.LoadAs(t, r, Direct(Arg0))
	a.LoadAcquire(t, r, At(Arg0, 0))
	a.StoreInOrder(ssa.Volatile, t, At(Arg0, 8), Direct(r))
}

func writeIntegers(a *assembler, s Size) {
	for op := ssa.Add; op <= ssa.Compare3; op++ {
		if op < ssa.Sqrt || op >= ssa.BitCount && op <= ssa.ReverseBytes || op == ssa.Compare3 {
			a.integerOperation(op, s, Result, Arg0, Direct(Arg1))
		}
	}
	for _, op := range []ssa.Op{ssa.Add, ssa.Sub, ssa.Mul, ssa.And, ssa.Or, ssa.Xor, ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft} {
		a.integerOperation(op, s, Result, Arg0, Immediate(7))
	}
	a.integerOperation(ssa.Mul, s, Result, Arg0, Immediate(9))
	for _, op := range []Operation{Add, AddWithCarry, Sub, And} {
		a.Arithmetic(op, s, Direct(Result), Direct(Arg0))
	}
	a.Arithmetic(Add, s, At(Arg0, 0), Immediate(-4096))
	a.Compare(s, Direct(Arg0), Immediate(-1))
	a.Test(s, Direct(Arg0), Immediate(5))
	for _, a.has.LSE = range []bool{false, true} {
		a.CompareAndSwap(s, At(Arg0, 0), Arg1)
		a.Exchange(s, At(Arg0, 0))
		a.ExchangeAndAdd(s, At(Scratch, 0))
	}
}

func writeFloats(a *assembler, t ssa.Type) {
	x := &ssa.Value{Type: t}
	args := []regalloc.Location{{Value: x, Register: v1}, {Value: x, Register: v2}, {Value: x, Register: v3}}
	for _, op := range []ssa.Op{ssa.Add, ssa.Sub, ssa.Mul, ssa.Div, ssa.Min, ssa.Max, ssa.Neg, ssa.Abs, ssa.Sqrt, ssa.Floor, ssa.Ceil,
		ssa.FusedMultiplyAdd} {
		a.floatOperation(&emit.Instruction{Value: &ssa.Value{Op: op, Type: t, Args: []*ssa.Value{x}}, Args: args, Result: Float0})
	}
	a.CompareFloats(ssa.NotEqual, v1, v2, t)
	a.convert(Float0, v1, ssa.Float+ssa.Double-t, t)
	for _, integer := range []ssa.Type{ssa.Int, ssa.Long} {
		a.convert(Result, v1, integer, t)
		a.convert(v1, Result, t, integer)
	}
	a.LoadValue(Result, Direct(v1), t)
	a.LoadValue(v1, Direct(v2), t)
}

func writeLanes(a *assembler, l Lanes) {
	a.Broadcast(l, v1, Arg0)
	ops := []ssa.Op{ssa.Add, ssa.Sub, ssa.And, ssa.Or, ssa.Xor}
	switch {
	case l.Type.IsFloat():
		ops = []ssa.Op{ssa.Add, ssa.Sub, ssa.Mul, ssa.Div, ssa.Sqrt}
		a.ConvertLanes(l, ssa.Int, v1, v2)
	case l.Size == Bits32:
		ops = append(ops, ssa.Mul, ssa.Min, ssa.Max, ssa.Abs)
		a.LoadLanes(l, classfile.Byte, v1, At(Arg0, 0))
		a.LoadLanes(l, classfile.Char, v1, At(Arg0, 0))
	}
	for _, op := range ops {
		a.Combine(op, l, v1, v2, v3)
	}
	if l.Type == ssa.Double {
		a.ConvertLanes(l, ssa.Float, v1, v2)
	} else if l.Size >= Bits32 && !l.Type.IsFloat() {
		for _, op := range []ssa.Op{ssa.Shl, ssa.Shr, ssa.Ushr} {
			a.ShiftLanes(op, l, v1, v2, 3)
		}
	}
}

func TestEveryForm(t *testing.T) {
	texts := map[string]string{}
	for name, write := range forms() {
		var a assembler
		write(&a)
		a.Link()
		texts[strings.ReplaceAll(name, " ", "_")+".txt"] = strings.Join(spell(t, a.Code), "\n") + "\n"
	}
	goldenfile.Check(t, "testdata/forms", texts)
}

// No opcode may be added without a form that has all its bits.
func TestFormsHaveEveryOpcode(t *testing.T) {
	var a assembler
	for _, write := range forms() {
		write(&a)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "opcode.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		spec, isConstant := node.(*ast.ValueSpec)
		if !isConstant || len(spec.Names) != 1 {
			continue
		}
		if literal, isNumber := spec.Values[0].(*ast.BasicLit); isNumber && !hasBits(a.Code, literal.Value) {
			t.Errorf("no form has %s", spec.Names[0])
		}
	}
}

func hasBits(code []byte, number string) bool {
	const class = 0x1E000000
	wanted, _ := strconv.ParseUint(number, 0, 32)
	for ; len(code) > 0; code = code[instructionSize:] {
		if uint64(binary.LittleEndian.Uint32(code))&(wanted|class) == wanted {
			return true
		}
	}
	return false
}

// The words are the GNU assembler's.
func TestAtomicsOfLSE(t *testing.T) {
	a := assembler{has: Backend{LSE: true}}
	for _, s := range []Size{Bits32, Bits64} {
		a.three(casal.accessing(s), Arg1, Arg0, value)
		a.Exchange(s, At(Arg0, 0))
		a.ExchangeAndAdd(s, At(Arg0, 0))
	}
	for i, want := range []uint32{0x88F1FC22, 0xB8E08020, 0xB8E00020, 0xC8F1FC22, 0xF8E08020, 0xF8E00020} {
		if got := binary.LittleEndian.Uint32(a.Code[i*instructionSize:]); got != want {
			t.Errorf("instruction %d is %#x, want %#x", i, got, want)
		}
	}
}

// A calculator runs the decoded instructions that work out numbers and addresses. It has X0 to X30.
type calculator struct {
	*testing.T
	x        [31]uint64
	accessed uint64
}

func (c *calculator) operand(words []string) (n uint64) {
	switch word := words[0]; {
	case word[0] == '#':
		n, _ = strconv.ParseUint(strings.TrimPrefix(word[1:], "-"), 0, 64)
		if word[1] == '-' {
			n = -n
		}
	case word[1] != 'z':
		number, _ := strconv.Atoi(word[1:])
		n = c.x[number]
	}
	if len(words) == 3 && words[1] == "lsl" {
		n <<= c.operand(words[2:])
	}
	return n
}

func (c *calculator) run(code []byte) {
	for _, line := range spell(c.T, code) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,[]", r) })
		number, _ := strconv.Atoi(words[1][1:])
		to := &c.x[number]
		switch op := words[0]; {
		case op == "mov" || op == "movz":
			*to = c.operand(words[2:])
		case op == "movn":
			*to = ^c.operand(words[2:])
		case op == "movk":
			*to = *to&^c.operand(append([]string{"#0xffff"}, words[3:]...)) | c.operand(words[2:])
		case op == "orr":
			*to = c.operand(words[2:3]) | c.operand(words[3:])
		case op == "add":
			*to = c.operand(words[2:3]) + c.operand(words[3:])
		case op == "sub":
			*to = c.operand(words[2:3]) - c.operand(words[3:])
		case strings.HasPrefix(op, "ld") && len(words) == 3:
			c.accessed = c.operand(words[2:])
		case strings.HasPrefix(op, "ld"):
			c.accessed = c.operand(words[2:3]) + c.operand(words[3:])
		default:
			c.Fatalf("%s works out nothing", line)
		}
		if words[1][0] == 'w' {
			*to = uint64(uint32(*to))
		}
	}
}

// allMasks has every number that a logical instruction can hold.
func allMasks() (masks []uint64) {
	for period := 2; period <= 64; period *= 2 {
		for ones := 1; ones < period; ones++ {
			for rotation := range period {
				var mask uint64
				for at := 0; at < 64; at += period {
					mask |= (1<<ones - 1) << at
				}
				masks = append(masks, bits.RotateLeft64(mask, rotation))
			}
		}
	}
	return masks
}

func TestNumbers(t *testing.T) {
	random, numbers := rand.New(rand.NewPCG(1, 2)), allMasks()
	for _, mask := range numbers {
		if _, fits := maskField(Bits64, mask); !fits {
			t.Fatalf("%#x is taken for no mask", mask)
		}
	}
	for range 5000 {
		var n uint64
		for range 4 {
			n = n<<16 | [...]uint64{0, math.MaxUint16, random.Uint64N(1 << 16)}[random.IntN(3)]
		}
		numbers = append(numbers, n, numbers[random.IntN(len(numbers))]^1<<random.IntN(64))
	}
	for _, whole := range numbers {
		for _, n := range []uint64{whole, whole >> 32} {
			var a assembler
			a.LoadNumber(Result, int64(n))
			c := calculator{T: t, x: [31]uint64{random.Uint64()}}
			c.run(a.Code)
			if c.x[0] != n {
				t.Fatalf("%q gives %#x, want %#x", spell(t, a.Code), c.x[0], n)
			}
		}
	}
}

func TestAddresses(t *testing.T) {
	const heapStart, other, index = 0x7F00_0000_0000, 0x1234_0000, 0x5678
	displacements := []int32{heap.MetadataOffset, heap.MetadataOffset - 8, heap.MetadataOffset + 70_000, heap.CardsOffset, heap.DecksOffset}
	for _, n := range []int32{0, 1, 8, 255, 256, 257, 4095, 4096, 4097, 32760, 32768, 65520, 1<<24 - 1, 1 << 24, 1<<24 + 8, math.MaxInt32} {
		displacements = append(displacements, n, -n)
	}
	values := map[Register]uint64{None: 0, HeapBase: heapStart, Arg0: other, Arg1: index}
	for _, displacement := range displacements {
		for _, base := range []Register{HeapBase, Arg0, None} {
			for _, m := range []Operand{At(base, 0), Indexed(base, Arg1, 0, 0), Indexed(base, Arg1, 2, 0), Indexed(base, Arg1, 3, 0)} {
				for s := Bits8; s <= Bits128 && m != At(None, 0); s++ {
					var a assembler
					a.LoadAddress(Bits64, Arg2, m.Plus(displacement))
					a.access(ldr, s, map[bool]Register{true: Float0}[s == Bits128], m.Plus(displacement))
					c := calculator{T: t, x: [31]uint64{1: other, 2: index, 21: heapStart}}
					c.x[22], c.x[23] = heapStart+heap.MetadataOffset, heapStart+heap.CardsOffset
					c.run(a.Code)
					if want := values[m.Base] + values[m.Index]<<m.Scale + uint64(displacement); c.x[3] != want || c.accessed != want {
						t.Fatalf("%q gives %#x and reads %#x, want %#x", spell(t, a.Code), c.x[3], c.accessed, want)
					}
				}
			}
		}
	}
}

func TestFarCallsReachAcrossTheLargestCache(t *testing.T) {
	const stub = 0x7F00_8000_0000
	for distance, needsVeneer := range map[int64]bool{64: false, 128 << 20: false, 128<<20 + 64: true, 2 << 30: true, -2 << 30: true} {
		var a assembler
		a.CallFar(stub)
		a.Link()
		a.Relocate(uintptr(stub + distance))
		target := int64(Backend{}.Decode(a.Code, 0).Target)
		if !needsVeneer {
			if target != -distance {
				t.Errorf("a call over %d bytes goes %d", -distance, target)
			}
			continue
		}
		c, jump := calculator{T: t}, len(a.Code)-instructionSize
		c.run(a.Code[target:jump])
		if last := spell(t, a.Code[jump:])[0]; c.x[16] != stub || last != "br x16" {
			t.Errorf("a call over %d bytes is %q", -distance, spell(t, a.Code))
		}
	}
}

func TestCodeBeyondABranchsReachIsRefused(t *testing.T) {
	for distance, reaches := range map[int]bool{1<<20 - instructionSize: true, 1 << 20: false} {
		var a assembler
		end := a.NewLabel()
		a.Jump(Less, end)
		a.Code = append(a.Code, make([]byte, distance-instructionSize)...)
		a.Bind(end)
		if a.Link() != reaches || reaches && (Backend{}).Decode(a.Code, 0).Target != distance {
			t.Errorf("a branch over %d bytes is %q", distance, spell(t, a.Code[:instructionSize]))
		}
	}
}
