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
	"github.com/fastjvm/fastjvm/internal/vaes"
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

// An encrypter has the round keys of an AESCrypt where the processor can use those, and otherwise Go's cipher.
type encrypter struct {
	schedule vaes.Schedule
	*keyedCipher
}

func (e encrypter) encryptBlock(to, from []byte) {
	if e.schedule != nil {
		e.schedule.Encrypt((*vaes.Block)(to), (*vaes.Block)(from))
	} else {
		e.block.Encrypt(to, from)
	}
}

// cryptWholeBlocks takes what is worth it through counter mode, and returns how much that is.
func (e encrypter) cryptWholeBlocks(counter, to, from []byte) (size int) {
	const worthAStream = 8 * aes.BlockSize
	size = len(from) &^ (aes.BlockSize - 1)
	switch {
	case e.schedule != nil:
		e.schedule.CryptBlocks((*vaes.Block)(counter), to, from)
	case size >= worthAStream:
		e.cryptBlocks(counter, to[:size], from[:size])
	default:
		return 0
	}
	return size
}

// aesCiphers finds the way to encrypt for an AESCrypt.
type aesCiphers struct {
	pool                         sync.Pool
	lastKey, roundKeys, embedded field
	instructions                 Instructions
}

func newAESCiphers(instructions Instructions) *aesCiphers {
	return &aesCiphers{
		instructions: instructions,
		pool:         sync.Pool{New: func() any { return new(keyedCipher) }},
		lastKey:      field{name: "lastKey"},
		roundKeys:    field{name: "K"},
		embedded:     field{name: "embeddedCipher"},
	}
}

// A keying says what an operation needs of its cipher.
type keying bool

const (
	onlyEncrypts keying = true
	needsGo      keying = false
)

// find returns an encrypter to be released. ok is false if the key is not set.
func (a *aesCiphers) find(t *rt.Thread, crypt rt.Handle, need keying) (e encrypter, ok bool) {
	if need == onlyEncrypts && a.instructions == WithExtensions {
		if keys := a.roundKeys.get(t, crypt); !keys.IsNull() && vaes.Schedule(rt.Elements[uint32](keys)).IsUsable() {
			return encrypter{schedule: rt.Elements[uint32](keys)}, true
		}
	}
	e.keyedCipher = a.borrow(t, crypt)
	return e, e.keyedCipher != nil
}

func (a *aesCiphers) release(e encrypter) {
	if e.keyedCipher != nil {
		a.pool.Put(e.keyedCipher)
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

func (i Instructions) aesIntrinsics() rt.Natives {
	ciphers := newAESCiphers(i)
	oneBlock := func(need keying, crypt func(c encrypter, to, from []byte)) rt.Native {
		return rt.Proc5(func(t *rt.Thread, this, source rt.Handle, offset int32, target rt.Handle, targetOffset int32) error {
			from, fromOK := span[byte](source, offset, aes.BlockSize)
			to, toOK := span[byte](target, targetOffset, aes.BlockSize)
			c, hasKey := ciphers.find(t, this, need)
			if !fromOK || !toOK || !hasKey {
				return rt.ErrDeclined
			}
			defer ciphers.release(c)
			copy(to, from) // Go refuses blocks that overlap in part
			crypt(c, to, to)
			return nil
		})
	}
	return rt.Natives{
		"implEncryptBlock([BI[BI)V": oneBlock(onlyEncrypts, encrypter.encryptBlock),
		"implDecryptBlock([BI[BI)V": oneBlock(needsGo, func(c encrypter, to, from []byte) { c.block.Decrypt(to, from) }),
	}
}

// A blockMode does the work of a mode of operation. If to and from overlap, to starts no later.
type blockMode func(t *rt.Thread, mode rt.Handle, c encrypter, to, from []byte) error

// intrinsic makes the method that takes a buffer through a mode, in multiples of unit bytes. It declines ciphers other than AES.
func (crypt blockMode) intrinsic(ciphers *aesCiphers, need keying, unit int32) rt.Native {
	return rt.Func6(func(t *rt.Thread, mode, source rt.Handle, offset, length int32, target rt.Handle, targetOffset int32) (int32, error) {
		embedded := ciphers.embedded.get(t, mode)
		if embedded.IsNull() || embedded.Class().Name != "com/sun/crypto/provider/AESCrypt" {
			return 0, rt.ErrDeclined
		}
		from, fromOK := span[byte](source, offset, length)
		to, toOK := span[byte](target, targetOffset, length)
		c, hasKey := ciphers.find(t, embedded, need)
		if !fromOK || !toOK || !hasKey || length == 0 || length%unit != 0 {
			return 0, rt.ErrDeclined
		}
		defer ciphers.release(c)
		if lead := leadOver(to, from); 0 < lead && lead < len(to) { // the bytecode would read its own output
			return 0, rt.ErrDeclined
		}
		return length, crypt(t, mode, c, to, from)
	})
}

func leadOver(to, from []byte) int {
	return int(uintptr(unsafe.Pointer(&to[0])) - uintptr(unsafe.Pointer(&from[0])))
}

// inPlaceOrApart moves input that the output overlaps in part, as when a TLS record is decrypted over its header. Go refuses that.
func inPlaceOrApart(to, from []byte) []byte {
	if lead := leadOver(to, from); -len(to) < lead && lead < 0 {
		copy(to, from)
		return to
	}
	return from
}

// GCM's counter mode is a subclass, which sees to it that the lower 32 bits do not wrap here.
func (i Instructions) counterModeIntrinsics() rt.Natives {
	counterField, streamField, usedField := &field{name: "counter"}, &field{name: "encryptedCounter"}, &field{name: "used"}
	crypt := func(t *rt.Thread, mode rt.Handle, c encrypter, to, from []byte) error {
		counter, counterOK := span[byte](counterField.get(t, mode), 0, aes.BlockSize)
		keyStream, streamOK := span[byte](streamField.get(t, mode), 0, aes.BlockSize)
		usedInObject := primitive[int32](t, mode, usedField)
		used := int(*usedInObject)
		if !counterOK || !streamOK || used < 0 || used > aes.BlockSize {
			return rt.ErrDeclined
		}
		from = inPlaceOrApart(to, from)
		done := subtle.XORBytes(to, from, keyStream[used:])
		used += done
		done += c.cryptWholeBlocks(counter, to[done:], from[done:])
		for ; done < len(from); done += used { // the next call goes on with what is left of the key stream
			c.encryptBlock(keyStream, counter)
			advance(counter, 1)
			used = subtle.XORBytes(to[done:], from[done:], keyStream)
		}
		*usedInObject = int32(used)
		return nil
	}
	return rt.Natives{"implCrypt([BII[BI)I": blockMode(crypt).intrinsic(newAESCiphers(i), onlyEncrypts, 1)}
}

func advance(counter []byte, blocks int) {
	low, carry := bits.Add64(binary.BigEndian.Uint64(counter[8:]), uint64(blocks), 0)
	binary.BigEndian.PutUint64(counter[8:], low)
	binary.BigEndian.PutUint64(counter, binary.BigEndian.Uint64(counter)+carry)
}

func (i Instructions) codeBookIntrinsics() rt.Natives {
	eachBlock := func(crypt func(block cipher.Block, to, from []byte)) rt.Native {
		return blockMode(func(_ *rt.Thread, _ rt.Handle, c encrypter, to, from []byte) error {
			from = inPlaceOrApart(to, from)
			for at := 0; at < len(from); at += aes.BlockSize {
				crypt(c.block, to[at:], from[at:])
			}
			return nil
		}).intrinsic(newAESCiphers(i), needsGo, aes.BlockSize)
	}
	return rt.Natives{
		"implECBEncrypt([BII[BI)I": eachBlock(cipher.Block.Encrypt),
		"implECBDecrypt([BII[BI)I": eachBlock(cipher.Block.Decrypt),
	}
}

func (i Instructions) blockChainingIntrinsics() rt.Natives {
	chainField := &field{name: "r"} // the last block of ciphertext
	chained := func(crypt func(block cipher.Block, chain, to, from []byte)) rt.Native {
		return blockMode(func(t *rt.Thread, mode rt.Handle, c encrypter, to, from []byte) error {
			chain, ok := span[byte](chainField.get(t, mode), 0, aes.BlockSize)
			if !ok {
				return rt.ErrDeclined
			}
			crypt(c.block, chain, to, inPlaceOrApart(to, from))
			return nil
		}).intrinsic(newAESCiphers(i), needsGo, aes.BlockSize)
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
