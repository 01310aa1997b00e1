package intrinsics

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A keyedCipher saves expanding the key for each call. The pool forgets it, and the key, soon after its last use.
type keyedCipher struct {
	key   []byte
	block cipher.Block
	// stream goes on from streamCounter. The library hands over a direct buffer in small pieces, which share it.
	stream        cipher.Stream
	streamCounter [aes.BlockSize]byte
}

// cryptBlocks takes whole blocks through counter mode, and advances the counter.
func (c *keyedCipher) cryptBlocks(counter, to, from []byte) {
	if c.stream == nil || subtle.ConstantTimeCompare(counter, c.streamCounter[:]) == 0 {
		copy(c.streamCounter[:], counter)
		c.stream = cipher.NewCTR(c.block, c.streamCounter[:])
	}
	c.stream.XORKeyStream(to, from)
	advance(c.streamCounter[:], len(from)/aes.BlockSize)
	copy(counter, c.streamCounter[:])
}

// aesCiphers finds Go's cipher for an AESCrypt.
type aesCiphers struct {
	pool              sync.Pool
	lastKey, embedded field
}

func newAESCiphers() *aesCiphers {
	return &aesCiphers{
		pool:     sync.Pool{New: func() any { return new(keyedCipher) }},
		lastKey:  field{name: "lastKey"},
		embedded: field{name: "embeddedCipher"},
	}
}

// borrow returns a cipher to be put back in the pool, or nil if the key is not set.
func (a *aesCiphers) borrow(t *rt.Thread, crypt rt.Handle) *keyedCipher {
	array := a.lastKey.get(t, crypt)
	if array.IsNull() {
		return nil
	}
	key, c := rt.Elements[byte](array), a.pool.Get().(*keyedCipher)
	if c.block != nil && sameKey(key, c.key) {
		return c
	}
	c.key, c.stream = append(c.key[:0], key...), nil
	var err error
	if c.block, err = aes.NewCipher(c.key); err != nil {
		return nil
	}
	return c
}

// sameKey takes constant time, and goes by words. The size of known is a multiple of 8.
func sameKey(key, known []byte) bool {
	if len(key) != len(known) {
		return false
	}
	var difference uint64
	for i := 0; i < len(key); i += 8 {
		difference |= binary.NativeEndian.Uint64(key[i:]) ^ binary.NativeEndian.Uint64(known[i:])
	}
	return difference == 0
}

func aesIntrinsics() rt.Natives {
	ciphers := newAESCiphers()
	oneBlock := func(crypt func(block cipher.Block, to, from []byte)) rt.Native {
		return rt.Proc5(func(t *rt.Thread, this, source rt.Handle, offset int32, target rt.Handle, targetOffset int32) error {
			from, fromOK := span[byte](source, offset, aes.BlockSize)
			to, toOK := span[byte](target, targetOffset, aes.BlockSize)
			c := ciphers.borrow(t, this)
			if !fromOK || !toOK || c == nil {
				return rt.ErrDeclined
			}
			defer ciphers.pool.Put(c)
			copy(to, from) // Go refuses blocks that overlap in part
			crypt(c.block, to, to)
			return nil
		})
	}
	return rt.Natives{
		"implEncryptBlock([BI[BI)V": oneBlock(cipher.Block.Encrypt),
		"implDecryptBlock([BI[BI)V": oneBlock(cipher.Block.Decrypt),
	}
}

// A blockMode does the work of a mode of operation. to and from are the same memory, or apart.
type blockMode func(t *rt.Thread, mode rt.Handle, c *keyedCipher, to, from []byte) error

// intrinsic makes the method that takes a buffer through a mode, in multiples of unit bytes. It declines ciphers other than AES.
func (crypt blockMode) intrinsic(unit int32) rt.Native {
	ciphers := newAESCiphers()
	return rt.Func6(func(t *rt.Thread, mode, source rt.Handle, offset, length int32, target rt.Handle, targetOffset int32) (int32, error) {
		embedded := ciphers.embedded.get(t, mode)
		if embedded.IsNull() || embedded.Class().Name != "com/sun/crypto/provider/AESCrypt" {
			return 0, rt.ErrDeclined
		}
		from, fromOK := span[byte](source, offset, length)
		to, toOK := span[byte](target, targetOffset, length)
		c := ciphers.borrow(t, embedded)
		if !fromOK || !toOK || c == nil || length == 0 || length%unit != 0 {
			return 0, rt.ErrDeclined
		}
		defer ciphers.pool.Put(c)
		lead := int(uintptr(unsafe.Pointer(&to[0])) - uintptr(unsafe.Pointer(&from[0])))
		switch {
		case 0 < lead && lead < len(to): // the bytecode would read its own output
			return 0, rt.ErrDeclined
		case -len(to) < lead && lead < 0: // as when a TLS record is decrypted over its header; Go refuses that
			from = append([]byte(nil), from...)
			defer clear(from)
		}
		return length, crypt(t, mode, c, to, from)
	})
}

// GCM's counter mode is a subclass, which sees to it that the lower 32 bits do not wrap here.
func counterModeIntrinsics() rt.Natives {
	counterField, streamField, usedField := &field{name: "counter"}, &field{name: "encryptedCounter"}, &field{name: "used"}
	crypt := func(t *rt.Thread, mode rt.Handle, c *keyedCipher, to, from []byte) error {
		counter, counterOK := span[byte](counterField.get(t, mode), 0, aes.BlockSize)
		keyStream, streamOK := span[byte](streamField.get(t, mode), 0, aes.BlockSize)
		usedInObject := primitive[int32](t, mode, usedField)
		used := int(*usedInObject)
		if !counterOK || !streamOK || used < 0 || used > aes.BlockSize {
			return rt.ErrDeclined
		}
		done := subtle.XORBytes(to, from, keyStream[used:])
		used += done
		const worthAStream = 8
		if blocks := (len(from) - done) / aes.BlockSize; blocks >= worthAStream {
			end := done + blocks*aes.BlockSize
			c.cryptBlocks(counter, to[done:end], from[done:end])
			done = end
		}
		for ; done < len(from); done += used { // the next call goes on with what is left of the key stream
			c.block.Encrypt(keyStream, counter)
			advance(counter, 1)
			used = subtle.XORBytes(to[done:], from[done:], keyStream)
		}
		*usedInObject = int32(used)
		return nil
	}
	return rt.Natives{"implCrypt([BII[BI)I": blockMode(crypt).intrinsic(1)}
}

func advance(counter []byte, blocks int) {
	low, carry := bits.Add64(binary.BigEndian.Uint64(counter[8:]), uint64(blocks), 0)
	binary.BigEndian.PutUint64(counter[8:], low)
	binary.BigEndian.PutUint64(counter, binary.BigEndian.Uint64(counter)+carry)
}

func blockChainingIntrinsics() rt.Natives {
	chainField := &field{name: "r"} // the last block of ciphertext
	chained := func(crypt func(block cipher.Block, chain, to, from []byte)) rt.Native {
		return blockMode(func(t *rt.Thread, mode rt.Handle, c *keyedCipher, to, from []byte) error {
			chain, ok := span[byte](chainField.get(t, mode), 0, aes.BlockSize)
			if !ok {
				return rt.ErrDeclined
			}
			crypt(c.block, chain, to, from)
			return nil
		}).intrinsic(aes.BlockSize)
	}
	return rt.Natives{
		"implEncrypt([BII[BI)I": chained(func(block cipher.Block, chain, to, from []byte) {
			cipher.NewCBCEncrypter(block, chain).CryptBlocks(to, from)
			copy(chain, to[len(to)-aes.BlockSize:])
		}),
		// The library never decrypts in place, which its bytecode cannot do.
		"implDecrypt([BII[BI)I": chained(func(block cipher.Block, chain, to, from []byte) {
			decrypter := cipher.NewCBCDecrypter(block, chain)
			copy(chain, from[len(from)-aes.BlockSize:])
			decrypter.CryptBlocks(to, from)
		}),
	}
}
