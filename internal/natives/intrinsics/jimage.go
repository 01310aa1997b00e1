package intrinsics

import (
	"bytes"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// imageBuffers reads the direct buffers through which the library sees an image. Text outside ASCII is declined.
type imageBuffers struct{ array, address, limit field }

func newImageBuffers() *imageBuffers {
	return &imageBuffers{field{name: "hb"}, field{name: "address"}, field{name: "limit"}}
}

func imageStringsIntrinsics() rt.Natives {
	b := newImageBuffers()
	return rt.Natives{
		"unmaskedHashCode(Ljava/lang/String;I)I":                                  rt.Func2(hashImageName),
		"stringFromByteBuffer(Ljava/nio/ByteBuffer;I)Ljava/lang/String;":          rt.Func2(b.newString),
		"stringFromByteBufferMatches(Ljava/nio/ByteBuffer;ILjava/lang/String;I)I": rt.Func4(b.match),
	}
}

func imageLocationIntrinsics() rt.Natives {
	return rt.Natives{"decompress(Ljava/nio/ByteBuffer;I)[J": rt.Func2(newImageBuffers().readAttributes)}
}

// read gives use the bytes from offset on, and declines unless that returns true.
func (b *imageBuffers) read(t *rt.Thread, buffer rt.Handle, offset int32, use func(data []byte) bool) error {
	if buffer.IsNull() || !b.array.get(t, buffer).IsNull() {
		return rt.ErrDeclined
	}
	address := *primitive[int64](t, buffer, &b.address)
	limit := *primitive[int32](t, buffer, &b.limit)
	ok := false
	if offset < 0 || offset >= limit || memory.Guard(func() { ok = use(memory.Bytes(address, int(limit))[offset:]) }) != nil || !ok {
		return rt.ErrDeclined
	}
	return nil
}

func hashImageName(t *rt.Thread, s rt.Handle, seed int32) (int32, error) {
	const fnvPrime = 0x01000193
	name, ok := latin1Of(t, s)
	if !ok || !isASCII(name) || bytes.IndexByte(name, 0) >= 0 {
		return 0, rt.ErrDeclined
	}
	for _, c := range name {
		seed = seed*fnvPrime ^ int32(c)
	}
	return seed, nil
}

func (b *imageBuffers) newString(t *rt.Thread, buffer rt.Handle, offset int32) (rt.Handle, error) {
	name := make([]byte, 0, 128)
	err := b.read(t, buffer, offset, func(data []byte) bool {
		end := bytes.IndexByte(data, 0)
		name = append(name, data[:max(end, 0)]...)
		return end >= 0 && isASCII(name)
	})
	if err != nil {
		return buffer, err
	}
	s, err := t.AllocateString(len(name), rt.Latin1)
	if err == nil {
		copy(textOf(t, s).data, name)
	}
	return s, err
}

// match returns the length of the image's string if s has it at an index, and otherwise -1.
func (b *imageBuffers) match(t *rt.Thread, buffer rt.Handle, offset int32, s rt.Handle, index int32) (length int32, err error) {
	name, ok := latin1Of(t, s)
	if !ok || index < 0 || int(index) > len(name) {
		return 0, rt.ErrDeclined
	}
	err = b.read(t, buffer, offset, func(data []byte) bool {
		end := bytes.IndexByte(data, 0)
		length = -1
		if end >= 0 && vector.CountEqual(data[:end], name[index:]) == end {
			length = int32(end)
		}
		return end >= 0 && isASCII(data[:end])
	})
	return length, err
}

// readAttributes reads up to kind 0. An attribute is a byte with its kind and size, and then a big-endian number.
func (b *imageBuffers) readAttributes(t *rt.Thread, buffer rt.Handle, offset int32) (rt.Handle, error) {
	var attributes [8]int64
	err := b.read(t, buffer, offset, func(data []byte) bool {
		for len(data) > 0 && data[0]>>3 != 0 {
			kind, end, value := int(data[0]>>3), 2+int(data[0]&7), int64(0)
			if kind >= len(attributes) || end > len(data) {
				return false
			}
			for _, c := range data[1:end] {
				value = value<<8 | int64(c)
			}
			attributes[kind], data = value, data[end:]
		}
		return true
	})
	if err != nil {
		return buffer, err
	}
	return rt.NewArrayFrom(t, classfile.Long, attributes[:])
}
