package intrinsics

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding"
	"encoding/binary"
	"hash"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Go does not export its compression functions, which use the processor's instructions. But a hash can be saved and restored,
// in a format that Go keeps stable: a tag, then the words of the state. So a digest's state is lent to one for each block.
type resumable interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// A compressor is a hash and room for its saved form.
type compressor struct {
	resumable
	blank, saved []byte
}

func newCompressorPool(newHash func() hash.Hash) *sync.Pool {
	return &sync.Pool{New: func() any {
		c := &compressor{resumable: newHash().(resumable)}
		c.blank, _ = c.AppendBinary(nil) // if this fails, so does compress
		return c
	}}
}

// compress takes a state, which stands at an offset in the saved form, through one block.
func compress[T uint32 | uint64](pool *sync.Pool, state []T, offset int, order binary.ByteOrder, block []byte) (err error) {
	c := pool.Get().(*compressor)
	defer pool.Put(c)
	c.saved = append(c.saved[:0], c.blank...)
	if _, err = binary.Encode(c.saved[min(offset, len(c.saved)):], order, state); err != nil || c.UnmarshalBinary(c.saved) != nil {
		return rt.ErrDeclined
	}
	if _, err = c.Write(block); err != nil {
		return rt.ErrDeclined
	}
	if c.saved, err = c.AppendBinary(c.saved[:0]); err != nil {
		return rt.ErrDeclined
	}
	_, err = binary.Decode(c.saved[offset:], order, state)
	return err
}

const tagSize = len("sha\x01")

func md5Intrinsics() rt.Natives    { return digest[uint32](md5.New, 4, md5.BlockSize) }
func sha1Intrinsics() rt.Natives   { return digest[uint32](sha1.New, 5, sha1.BlockSize) }
func sha256Intrinsics() rt.Natives { return digest[uint32](sha256.New, 8, sha256.BlockSize) }
func sha512Intrinsics() rt.Natives { return digest[uint64](sha512.New, 8, sha512.BlockSize) }

func digest[T uint32 | uint64](newHash func() hash.Hash, words, blockSize int32) rt.Natives {
	pool, stateField := newCompressorPool(newHash), &field{name: "state"}
	return rt.Natives{"implCompress0([BI)V": rt.Proc3(func(t *rt.Thread, digest, input rt.Handle, offset int32) error {
		state, stateOK := span[T](stateField.get(t, digest), 0, words)
		block, blockOK := span[byte](input, offset, blockSize)
		if !stateOK || !blockOK {
			return rt.ErrDeclined
		}
		return compress(pool, state, tagSize, binary.BigEndian, block)
	})}
}

// Absorbing a block of zeros only permutes the state, which is saved after the tag and the rate.
func sha3Intrinsics() rt.Natives {
	pool, zeros := newCompressorPool(func() hash.Hash { return sha3.New256() }), make([]byte, sha3.New256().BlockSize())
	permute := func(t *rt.Thread, array rt.Handle) error {
		const lanes = 25
		if array.IsNull() {
			return rt.ErrDeclined
		}
		state, _ := bytesOf(t, array.Ref())
		if len(state) < 8*lanes {
			return rt.ErrDeclined
		}
		return compress(pool, unsafe.Slice((*uint64)(unsafe.Pointer(&state[0])), lanes), tagSize+1, binary.LittleEndian, zeros)
	}
	stateField := &field{name: "state"} // longs, or the same as bytes
	return rt.Natives{
		"keccak([J)V": rt.Proc1(permute),
		"keccak()V":   rt.Proc1(func(t *rt.Thread, digest rt.Handle) error { return permute(t, stateField.get(t, digest)) }),
	}
}
