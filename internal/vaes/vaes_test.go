package vaes

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func times2(x byte) byte { return x<<1 ^ 0x1B*(x>>7) }

// substitute is the S-box (FIPS 197, §5.1.1) on each byte of a word.
func substitute(word uint32) (result uint32) {
	var powers [255]byte // of the generator 3
	inverse := map[byte]byte{}
	for i, x := 0, byte(1); i < len(powers); i, x = i+1, x^times2(x) {
		powers[i] = x
	}
	for i, x := range powers {
		inverse[x] = powers[(255-i)%255]
	}
	for shift := 0; shift < 32; shift += 8 {
		sum := byte(0x63)
		for turn := range 5 {
			sum ^= bits.RotateLeft8(inverse[byte(word>>shift)], turn)
		}
		result |= uint32(sum) << shift
	}
	return result
}

func expand(key []byte) (s Schedule) {
	words, constant := len(key)/4, byte(1)
	for i := range words {
		s = append(s, binary.BigEndian.Uint32(key[4*i:]))
	}
	for i := words; i < 4*(words+7); i++ {
		word := s[i-1]
		if i%words == 0 {
			word = substitute(bits.RotateLeft32(word, 8)) ^ uint32(constant)<<24
			constant = times2(constant)
		} else if words == 8 && i%words == 4 {
			word = substitute(word)
		}
		s = append(s, s[i-words]^word)
	}
	return s
}

func TestCounterModeAgreesWithGo(t *testing.T) {
	if !isSupported {
		t.Skip("the processor has no VAES")
	}
	random := rand.NewChaCha8([32]byte{})
	for _, size := range []int{16, 24, 32} {
		key := make([]byte, size)
		_, _ = random.Read(key)
		block, err := aes.NewCipher(key)
		s := expand(key)
		if err != nil || !s.IsUsable() || s[1:].IsUsable() {
			t.Fatalf("a key of %d bytes: %v, usable %v", size, err, s.IsUsable())
		}
		for blocks := range 100 {
			var counter, got, want Block
			_, _ = random.Read(counter[:])
			copy(counter[blocks%3*6:15], bytes.Repeat([]byte{0xFF}, 15)) // the whole wraps, or the lower half, or the last word
			counter[15] = byte(-blocks / 2)
			s.Encrypt(&got, &counter)
			block.Encrypt(want[:], counter[:])

			// The second call shows that the first has advanced the counter, and the last block that neither writes too far.
			data := make([]byte, (blocks+2)*BlockSize)
			_, _ = random.Read(data)
			expected, cut, end := bytes.Clone(data), blocks*BlockSize, (blocks+1)*BlockSize
			cipher.NewCTR(block, counter[:]).XORKeyStream(expected, data[:end])
			s.CryptBlocks(&counter, data, data[:cut])
			s.CryptBlocks(&counter, data[cut:], data[cut:end])
			if got != want || !bytes.Equal(data, expected) {
				t.Errorf("%d blocks differ with a key of %d bytes", blocks, size)
			}
		}
	}
}
