package intrinsics

import (
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// The Mac is always the library's own, so its name tells what it computes.
func pbkdf2Intrinsics() rt.Natives {
	algorithm := &field{name: "algorithm"}
	hashes := map[string]func() hash.Hash{
		"HmacSHA1": sha1.New, "HmacSHA224": sha256.New224, "HmacSHA256": sha256.New, "HmacSHA384": sha512.New384, "HmacSHA512": sha512.New,
	}
	derive := func(t *rt.Thread, mac, passwordArray, saltArray rt.Handle, iterations, keyBits int32) (rt.Handle, error) {
		const maxBits = 1 << 16 // the bytecode allocates a key before it starts, and so finds out if there is room
		if mac.IsNull() || passwordArray.IsNull() || saltArray.IsNull() || keyBits > maxBits {
			return mac, rt.ErrDeclined
		}
		newHash := hashes[algorithm.get(t, mac).Name()]
		if newHash == nil {
			return mac, rt.ErrDeclined
		}
		password, salt := slices.Clone(rt.Elements[byte](passwordArray)), slices.Clone(rt.Elements[byte](saltArray))
		defer clear(password)
		var key []byte
		var err error
		t.Blocking(func() {
			text := unsafe.String(unsafe.SliceData(password), len(password)) // a copy could not be wiped
			key, err = pbkdf2.Key(newHash, text, salt, int(iterations), int(keyBits/8))
		})
		if err != nil {
			return mac, rt.ErrDeclined
		}
		defer clear(key)
		return t.NewBytes(key)
	}
	return rt.Natives{"deriveKey(Ljavax/crypto/Mac;[B[BII)[B": rt.Func5(derive)}
}
