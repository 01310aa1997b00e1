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

// of returns nil if the key is not set.
func (a *aesCiphers) of(t *rt.Thread, crypt rt.Handle) cipher.Block {
	array := a.lastKey.get(t, crypt)
	if array.IsNull() {
		return nil
	}
	c := a.pool.Get().(*keyedCipher)
	defer a.pool.Put(c)
	key := rt.Elements[byte](array)
	if subtle.ConstantTimeCompare(key, c.key) == 0 {
		c.key = append(c.key[:0], key...)
		c.block, _ = aes.NewCipher(c.key) // nil for a key of a wrong size
	}
	return c.block
}

func aesIntrinsics() rt.Natives {
	ciphers := newAESCiphers()
	oneBlock := func(crypt func(block cipher.Block, to, from []byte)) rt.Native {
		return rt.Proc5(func(t *rt.Thread, this, source rt.Handle, offset int32, target rt.Handle, targetOffset int32) error {
			from, fromOK := span[byte](source, offset, aes.BlockSize)
			to, toOK := span[byte](target, targetOffset, aes.BlockSize)
			block := ciphers.of(t, this)
			if !fromOK || !toOK || block == nil {
				return rt.ErrDeclined
			}
			copy(to, from) // Go refuses blocks that overlap in part
			crypt(block, to, to)
			return nil
		})
	}
	return rt.Natives{
		"implEncryptBlock([BI[BI)V": oneBlock(cipher.Block.Encrypt),
		"implDecryptBlock([BI[BI)V": oneBlock(cipher.Block.Decrypt),
	}
}

// A blockMode does the work of a mode of operation. to and from are the same memory, or apart.
type blockMode func(t *rt.Thread, mode rt.Handle, block cipher.Block, to, from []byte) error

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
		block := ciphers.of(t, embedded)
		if !fromOK || !toOK || block == nil || length == 0 || length%unit != 0 {
			return 0, rt.ErrDeclined
		}
		lead := int(uintptr(unsafe.Pointer(&to[0])) - uintptr(unsafe.Pointer(&from[0])))
		switch {
		case 0 < lead && lead < len(to): // the bytecode would read its own output
			return 0, rt.ErrDeclined
		case -len(to) < lead && lead < 0: // as when a TLS record is decrypted over its header; Go refuses that
			from = append([]byte(nil), from...)
			defer clear(from)
		}
		return length, crypt(t, mode, block, to, from)
	})
}

// GCM's counter mode is a subclass, which sees to it that the lower 32 bits do not wrap here.
func counterModeIntrinsics() rt.Natives {
	counterField, streamField, usedField := &field{name: "counter"}, &field{name: "encryptedCounter"}, &field{name: "used"}
	crypt := func(t *rt.Thread, mode rt.Handle, block cipher.Block, to, from []byte) error {
		counter, counterOK := span[byte](counterField.get(t, mode), 0, aes.BlockSize)
		keyStream, streamOK := span[byte](streamField.get(t, mode), 0, aes.BlockSize)
		usedInObject := primitive[int32](t, mode, usedField)
		used := int(*usedInObject)
		if !counterOK || !streamOK || used < 0 || used > aes.BlockSize {
			return rt.ErrDeclined
		}
		done := subtle.XORBytes(to, from, keyStream[used:])
		used += done
		// The last block goes through the object's key stream, which the next call goes on with.
		const worthAStream = 8
		if blocks := (len(from) - done - 1) / aes.BlockSize; blocks >= worthAStream {
			end := done + blocks*aes.BlockSize
			cipher.NewCTR(block, counter).XORKeyStream(to[done:end], from[done:end])
			advance(counter, blocks)
			done = end
		}
		for ; done < len(from); done += used {
			block.Encrypt(keyStream, counter)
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
		return blockMode(func(t *rt.Thread, mode rt.Handle, block cipher.Block, to, from []byte) error {
			chain, ok := span[byte](chainField.get(t, mode), 0, aes.BlockSize)
			if !ok {
				return rt.ErrDeclined
			}
			crypt(block, chain, to, from)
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
