package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A hashing is one use of Java's polynomial hash, h = 31*h + element, on a whole array.
type hashing struct {
	start uint32
	// An element has 1<<shift bytes, and the array's length is in units of 1<<unit.
	shift, unit uint8
	isSigned    bool
}

// hashings are those of the intrinsics from loader.Latin1Hash on.
var hashings = [...]hashing{
	{},
	{shift: 1},
	{start: 1, isSigned: true},
	{start: 1, shift: 1, unit: 1},
	{start: 1, shift: 1, unit: 1, isSigned: true},
	{start: 1, shift: 2, unit: 2},
}

// inverseOf31 times 31 is 1, in 32 bits.
const inverseOf31 = 0xBDEF7BDF

func power(base uint32, exponent int) uint32 {
	result := uint32(1)
	for range exponent {
		result *= base
	}
	return result
}

// hash takes a word at a time, and leaves a long array to Go, which uses vectors.
// The zeros that pad the array count as elements, and the factors that they bring are divided out at the end.
func (n natives) hash(h hashing) {
	const array, size, next, end, word, odd = Arg0, Arg2, Temp0, Arg3, Arg4, Temp1
	const maxSize = 256
	perWord, laneBits := 8>>h.shift, 8<<h.shift
	n.requireObjects(array)
	n.Load(Bits32, Temp2, field(array, heap.LengthOffset))
	n.Compare(Bits32, Direct(Temp2), Immediate(maxSize>>h.unit))
	n.Jump(Above, n.inGo)
	n.LoadAddress(Bits32, size, Indexed(None, Temp2, h.unit, 0))
	n.LoadAddress(Bits64, next, field(array, heap.ArrayBase))
	n.LoadAddress(Bits64, end, Indexed(next, size, 0, 0))
	n.LoadNumber(Result, int64(h.start))
	done := n.NewLabel()
	n.Compare(Bits32, Direct(size), Immediate(0))
	n.Jump(Equal, done)

	again := n.Here()
	n.Load(Bits64, word, At(next, 0))
	// Flipping its sign adds a bias to an element, which then cannot borrow from its neighbour.
	bias := uint32(0)
	if h.isSigned {
		n.Arithmetic(Xor, Bits64, Direct(word), n.constant(math.MaxUint64/(1<<laneBits-1)<<(laneBits-1)))
		for range perWord {
			bias = 31*bias + 1<<(laneBits-1)
		}
	}
	// Each step joins pairs of lanes into lanes of twice the width.
	for width := laneBits; width < 64; width *= 2 {
		n.LoadValue(odd, Direct(word), ssa.Long)
		n.shiftBy(Shr, Bits64, odd, int32(width))
		if width < 32 {
			evenLanes := n.constant(math.MaxUint64 / (1<<width + 1))
			n.Arithmetic(And, Bits64, Direct(odd), evenLanes)
			n.Arithmetic(And, Bits64, Direct(word), evenLanes)
		}
		n.Multiply(Bits64, word, Direct(word), Immediate(int32(power(31, width/laneBits))))
		n.LoadAddress(Bits64, word, Indexed(word, odd, 0, 0))
	}
	n.Multiply(Bits32, Result, Direct(Result), Immediate(int32(power(31, perWord))))
	n.LoadAddress(Bits32, Result, Indexed(Result, word, 0, -int32(bias)))
	n.Arithmetic(Add, Bits64, Direct(next), Immediate(8))
	n.Compare(Bits64, Direct(next), Direct(end))
	n.Jump(Below, again)

	var inverses [8]uint64
	for padding := range inverses {
		inverses[padding] = uint64(power(inverseOf31, padding>>h.shift))
	}
	n.Arithmetic(Sub, Bits32, Direct(next), Direct(end))
	n.LoadAddress(Bits64, end, n.constant(inverses[:]...))
	n.Multiply(Bits32, Result, Direct(Result), Indexed(end, next, 3, 0))
	n.Bind(done)
	n.Return()
}
