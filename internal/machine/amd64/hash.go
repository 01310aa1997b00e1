package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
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
	const array, size, next, end, word, odd = rsi, rcx, rbx, r8, r9, r10
	const maxSize = 256
	perWord, laneBits := 8>>h.shift, 8<<h.shift
	n.requireObjects(array)
	n.op(load, bits32, r12, field(array, heap.LengthOffset))
	n.arithmetic(cmp, bits32, direct(r12), immediate(maxSize>>h.unit))
	n.jump(above, n.inGo)
	n.op(lea, bits32, size, indexed(none, r12, h.unit, 0))
	n.op(lea, bits64, next, field(array, heap.ArrayBase))
	n.op(lea, bits64, end, indexed(next, size, 0, 0))
	n.loadNumber(rax, int64(h.start))
	done := n.newLabel()
	n.op(test, bits32, size, direct(size))
	n.jump(equal, done)

	again := n.here()
	n.op(load, bits64, word, at(next, 0))
	// Flipping its sign adds a bias to an element, which then cannot borrow from its neighbour.
	bias := uint32(0)
	if h.isSigned {
		n.arithmetic(xor, bits64, direct(word), n.constant(math.MaxUint64/(1<<laneBits-1)<<(laneBits-1)))
		for range perWord {
			bias = 31*bias + 1<<(laneBits-1)
		}
	}
	// Each step joins pairs of lanes into lanes of twice the width.
	for width := laneBits; width < 64; width *= 2 {
		n.load(odd, direct(word), ssa.Long)
		n.shiftBy(shr, bits64, odd, int32(width))
		if width < 32 {
			evenLanes := n.constant(math.MaxUint64 / (1<<width + 1))
			n.arithmetic(and, bits64, direct(odd), evenLanes)
			n.arithmetic(and, bits64, direct(word), evenLanes)
		}
		n.multiplyBy(bits64, word, direct(word), int32(power(31, width/laneBits)))
		n.op(lea, bits64, word, indexed(word, odd, 0, 0))
	}
	n.multiplyBy(bits32, rax, direct(rax), int32(power(31, perWord)))
	n.op(lea, bits32, rax, indexed(rax, word, 0, -int32(bias)))
	n.arithmetic(add, bits64, direct(next), immediate(8))
	n.arithmetic(cmp, bits64, direct(next), direct(end))
	n.jump(below, again)

	var inverses [8]uint64
	for padding := range inverses {
		inverses[padding] = uint64(power(inverseOf31, padding>>h.shift))
	}
	n.arithmetic(sub, bits32, direct(next), direct(end))
	n.op(lea, bits64, end, n.constant(inverses[:]...))
	n.op(multiply, bits32, rax, indexed(end, next, 3, 0))
	n.bind(done)
	n.raw(ret)
}
