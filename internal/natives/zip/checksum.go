package zip

import (
	"hash/crc32"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A checksum adds data to a sum.
type checksum func(sum uint32, data []byte) uint32

func updateCRC32(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// CRC32's names end in 0, and Adler32's do not.
func (update checksum) natives() rt.Natives {
	return rt.Natives{
		"update":            rt.Func2(update.addByte),
		"updateBytes":       rt.Func4(update.addArray),
		"updateBytes0":      rt.Func4(update.addArray),
		"updateByteBuffer":  rt.Func4(update.addBuffer),
		"updateByteBuffer0": rt.Func4(update.addBuffer),
	}
}

// everyByte spares addByte an allocation.
var everyByte = func() (bytes [256]byte) {
	for i := range bytes {
		bytes[i] = byte(i)
	}
	return bytes
}()

func (update checksum) addByte(_ *rt.Thread, sum, value int32) (int32, error) {
	return int32(update(uint32(sum), everyByte[byte(value):][:1])), nil
}

func (update checksum) addArray(_ *rt.Thread, sum int32, array rt.Handle, offset, length int32) (int32, error) {
	return int32(update(uint32(sum), inArray(array, offset, length))), nil
}

func (update checksum) addBuffer(_ *rt.Thread, sum int32, address int64, offset, length int32) (int32, error) {
	err := memory.Guard(func() { sum = int32(update(uint32(sum), inBuffer(address+int64(offset), length))) })
	return sum, err
}
