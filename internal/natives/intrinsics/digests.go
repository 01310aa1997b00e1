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
	"math/bits"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Go does not export its compression functions, which use the processor's instructions. But a hash can be saved and restored,
// in a format that Go keeps stable: a tag, then the words of the state. So a digest's state is lent to one for each call.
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

// compress takes a state, which stands at an offset in the saved form, through whole blocks.
// transfer copies it to and from that form.
func compress(pool *sync.Pool, state []byte, offset int, transfer func(to, from []byte), blocks []byte) (err error) {
	c := pool.Get().(*compressor)
	defer pool.Put(c)
	if len(c.blank) < offset+len(state) {
		return rt.ErrDeclined
	}
	c.saved = append(c.saved[:0], c.blank...)
	transfer(c.saved[offset:], state)
	if c.UnmarshalBinary(c.saved) != nil {
		return rt.ErrDeclined
	}
	if _, err = c.Write(blocks); err != nil {
		return rt.ErrDeclined
	}
	if c.saved, err = c.AppendBinary(c.saved[:0]); err != nil {
		return rt.ErrDeclined
	}
	transfer(state, c.saved[offset:][:len(state)])
	return nil
}

func swapInts(to, from []byte) {
	for ; len(from) >= 8 && len(to) >= 8; to, from = to[8:], from[8:] {
		binary.BigEndian.PutUint64(to, bits.RotateLeft64(binary.NativeEndian.Uint64(from), 32))
	}
	if len(from) >= 4 {
		binary.BigEndian.PutUint32(to, binary.NativeEndian.Uint32(from))
	}
}

func swapLongs(to, from []byte) {
	for i := 0; i+8 <= len(from); i += 8 {
		binary.BigEndian.PutUint64(to[i:], binary.NativeEndian.Uint64(from[i:]))
	}
}

const tagSize = len("sha\x01")

// A digest is an algorithm whose state is saved as big-endian words.
type digest struct {
	pool                 *sync.Pool
	state                field
	stateSize, blockSize int
	swap                 func(to, from []byte)
}

func newDigest(newHash func() hash.Hash, stateSize, blockSize int, swap func(to, from []byte)) *digest {
	return &digest{pool: newCompressorPool(newHash), state: field{name: "state"}, stateSize: stateSize, blockSize: blockSize, swap: swap}
}

func newMD5() *digest    { return newDigest(md5.New, md5.Size, md5.BlockSize, swapInts) }
func newSHA1() *digest   { return newDigest(sha1.New, sha1.Size, sha1.BlockSize, swapInts) }
func newSHA256() *digest { return newDigest(sha256.New, sha256.Size, sha256.BlockSize, swapInts) }
func newSHA512() *digest { return newDigest(sha512.New, sha512.Size, sha512.BlockSize, swapLongs) }

func md5Intrinsics() rt.Natives    { return newMD5().intrinsics() }
func sha1Intrinsics() rt.Natives   { return newSHA1().intrinsics() }
func sha256Intrinsics() rt.Natives { return newSHA256().intrinsics() }
func sha512Intrinsics() rt.Natives { return newSHA512().intrinsics() }

func (d *digest) intrinsics() rt.Natives {
	return rt.Natives{"implCompress0([BI)V": rt.Proc3(func(t *rt.Thread, this, input rt.Handle, offset int32) error {
		return d.absorb(t, this, input, offset, int32(d.blockSize))
	})}
}

func (d *digest) absorb(t *rt.Thread, this, input rt.Handle, offset, length int32) error {
	array := d.state.get(t, this)
	blocks, ok := span[byte](input, offset, length)
	if !ok || array.IsNull() {
		return rt.ErrDeclined
	}
	state, _ := bytesOf(t, array.Ref())
	if len(state) != d.stateSize {
		return rt.ErrDeclined
	}
	return compress(d.pool, state, tagSize, d.swap, blocks)
}

func digestBaseIntrinsics() rt.Natives {
	byClass := map[string]*digest{
		"sun/security/provider/MD5":  newMD5(),
		"sun/security/provider/SHA":  newSHA1(),
		"sun/security/provider/SHA2": newSHA256(),
		"sun/security/provider/SHA5": newSHA512(),
	}
	// last is the greatest offset at which a block may start.
	absorbAll := func(t *rt.Thread, this, input rt.Handle, offset, last int32) (int32, error) {
		family, _, _ := strings.Cut(this.Class().Name, "$")
		d := byClass[family]
		if d == nil || offset < 0 || last < offset {
			return 0, rt.ErrDeclined
		}
		blockSize := int32(d.blockSize)
		length := ((last-offset)/blockSize + 1) * blockSize
		if _, ok := span[byte](input, offset, length); !ok {
			return 0, rt.ErrDeclined
		}
		// A piece is whole blocks. Whatever else absorb declines, it declines at the first.
		return offset + length, t.InPieces(length, func(done, count int32) error { return d.absorb(t, this, input, offset+done, count) })
	}
	return rt.Natives{"implCompressMultiBlock0([BII)I": rt.Func4(absorbAll)}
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
		return compress(pool, state[:8*lanes], tagSize+1, func(to, from []byte) { copy(to, from) }, zeros)
	}
	stateField := &field{name: "state"} // longs, or the same as bytes
	return rt.Natives{
		"keccak([J)V": rt.Proc1(permute),
		"keccak()V":   rt.Proc1(func(t *rt.Thread, this rt.Handle) error { return permute(t, stateField.get(t, this)) }),
	}
}
