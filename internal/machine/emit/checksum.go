package emit

import (
	"hash/crc32"
	"math"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// crcOfByte is CRC32.update for one byte. Java keeps the complement of the register.
func (n natives) crcOfByte() {
	const sum, index = Arg0, Arg1
	var table [len(crc32.Table{}) / 2]uint64
	for i := range table {
		table[i] = uint64(crc32.IEEETable[2*i+1])<<32 | uint64(crc32.IEEETable[2*i])
	}
	n.Arithmetic(Xor, Bits32, Direct(sum), Immediate(-1))
	n.Arithmetic(Xor, Bits32, Direct(index), Direct(sum))
	n.Arithmetic(And, Bits32, Direct(index), Immediate(math.MaxUint8))
	n.shiftBy(Shr, Bits32, sum, 8)
	n.LoadAddress(Bits64, Result, n.constant(table[:]...))
	n.Arithmetic(Xor, Bits32, Direct(sum), Indexed(Result, index, 2, 0))
	n.Arithmetic(Xor, Bits32, Direct(sum), Immediate(-1))
	n.LoadValue(Result, Direct(sum), ssa.Int)
	n.Return()
}
