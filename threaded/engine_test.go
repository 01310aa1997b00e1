package threaded

import (
	"testing"
	"unsafe"
)

// The assembler writes closures itself, so it depends on how Go lays one out.
func TestClosuresAreLaidOutAsTheAssemblerWritesThem(t *testing.T) {
	var operands [16]word
	for i := range operands {
		operands[i] = word(i+1) << 48 // no address that Go's collector would follow
	}
	for index, p := range patterns {
		closure := unsafe.Slice((*word)(p.prototype(unsafe.Pointer(&operands)).address()), p.words)
		for i, got := range closure[1:] {
			if got != operands[i] {
				t.Fatalf("pattern %d: word %d of its operands is %#x, want %#x", index, i, got, operands[i])
			}
		}
	}
}

func TestQuotientMatchesDivision(t *testing.T) {
	for _, d := range []int32{2, 3, 7, 10, 64, 641, 1_000_000_007, 1 << 30, 1<<31 - 1} {
		for _, x := range []int32{0, 1, -1, d - 1, d, -d, 1 - d, 123456789, -987654321, 1<<31 - 1, -1 << 31} {
			if got := quotient(x, ^uint64(0)/uint64(d)+1); got != x/d {
				t.Errorf("%d / %d = %d, want %d", x, d, got, x/d)
			}
		}
	}
}
