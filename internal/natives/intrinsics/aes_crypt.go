package intrinsics

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A keyedCipher saves expanding the key for each block. The pool forgets it, and the key, soon after its last use.
type keyedCipher struct {
	key   []byte
	block cipher.Block
}

func aesIntrinsics() rt.Natives {
	pool, lastKey := &sync.Pool{New: func() any { return new(keyedCipher) }}, &field{name: "lastKey"}
	oneBlock := func(crypt func(block cipher.Block, to, from []byte)) rt.Native {
		return rt.Proc5(func(t *rt.Thread, this, source rt.Handle, offset int32, target rt.Handle, targetOffset int32) error {
			from, fromOK := span[byte](source, offset, aes.BlockSize)
			to, toOK := span[byte](target, targetOffset, aes.BlockSize)
			c := pool.Get().(*keyedCipher)
			defer pool.Put(c)
			if key := rt.Elements[byte](lastKey.get(t, this)); subtle.ConstantTimeCompare(key, c.key) == 0 {
				c.key = append(c.key[:0], key...)
				c.block, _ = aes.NewCipher(c.key) // nil for a key that is not set
			}
			if !fromOK || !toOK || c.block == nil {
				return rt.ErrDeclined
			}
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
