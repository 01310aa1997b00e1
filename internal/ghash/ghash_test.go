package ghash

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

func element(block []byte) Element {
	return Element{High: binary.BigEndian.Uint64(block), Low: binary.BigEndian.Uint64(block[8:])}
}

// The tag of a message that is all additional data is its hash, masked with the first counter block.
func TestSumsAreThoseInGCMTags(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for blocks := range 70 {
		secret, data := make([]byte, 16), make([]byte, blocks*BlockSize)
		_, _ = random.Read(secret)
		_, _ = random.Read(data)
		block, err := aes.NewCipher(secret)
		if err != nil {
			t.Fatal(err)
		}
		gcm, err := cipher.NewGCM(block)
		if err != nil {
			t.Fatal(err)
		}
		key, mask := make([]byte, BlockSize), []byte{15: 1}
		block.Encrypt(key, key)
		block.Encrypt(mask, mask)
		tag := element(gcm.Seal(nil, make([]byte, gcm.NonceSize()), nil, data))
		want := Element{High: tag.High ^ element(mask).High, Low: tag.Low ^ element(mask).Low}
		lengths := make([]byte, BlockSize)
		binary.BigEndian.PutUint64(lengths, uint64(8*len(data)))
		message, cut := slices.Concat(data, lengths), blocks/3*BlockSize
		for name, update := range map[string]func(Element, Element, []byte) Element{"Update": Update, "updatePortably": updatePortably} {
			got := update(update(Element{}, element(key), message[:cut]), element(key), message[cut:])
			if got != want {
				t.Errorf("%s of %d blocks is %x, want %x", name, blocks, got, want)
			}
		}
	}
}
