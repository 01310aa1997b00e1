package intrinsics

import (
	"hash/crc32"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func crc32cIntrinsics() rt.Natives {
	table := crc32.MakeTable(crc32.Castagnoli)
	// Java keeps the register, and Go its complement.
	update := func(crc int32, data []byte) int32 { return ^int32(crc32.Update(^uint32(crc), table, data)) }
	return rt.Natives{
		"updateBytes(I[BII)I": rt.Func4(func(_ *rt.Thread, crc int32, array rt.Handle, start, end int32) (int32, error) {
			data, ok := between[byte](array, start, end)
			if !ok {
				return 0, rt.ErrDeclined
			}
			return update(crc, data), nil
		}),
		"updateDirectByteBuffer(IJII)I": rt.Func4(func(_ *rt.Thread, crc int32, address int64, start, end int32) (int32, error) {
			if end < start || memory.Guard(func() { crc = update(crc, memory.Bytes(address+int64(start), int(end)-int(start))) }) != nil {
				return 0, rt.ErrDeclined
			}
			return crc, nil
		}),
	}
}
