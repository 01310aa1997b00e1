package vector

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"testing"
)

// forRandomText gives every length up to several blocks, at every alignment, with a few chars that are not ASCII.
func forRandomText(check func(random *rand.Rand, chars []uint16, data []byte)) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 7000 {
		start, length := random.IntN(32), round%700
		chars, data := make([]uint16, start+length)[start:], make([]byte, start+length)[start:]
		for i := range chars {
			chars[i] = uint16(random.IntN(0x80))
			if random.IntN(length) == 0 {
				chars[i] |= 0x80 << random.IntN(9)
			}
			data[i] = byte(chars[i])
		}
		check(random, chars, data)
	}
}

func hashOneByOne[T int8 | uint8 | uint16 | int32](h int32, s []T) int32 {
	for _, element := range s {
		h = 31*h + int32(element)
	}
	return h
}

func TestHash(t *testing.T) {
	forRandomText(func(random *rand.Rand, chars []uint16, data []byte) {
		h := int32(random.Uint32())
		if want := hashOneByOne(h, data); HashBytes(h, data) != want || Hash(h, data) != want {
			t.Fatalf("wrong hash of bytes %v", data)
		}
		if want := hashOneByOne(h, chars); HashChars(h, chars) != want || Hash(h, chars) != want {
			t.Fatalf("wrong hash of chars %v", chars)
		}
		signed, ints := make([]int8, len(data)), make([]int32, len(data))
		for i := range data {
			signed[i], ints[i] = int8(data[i]), int32(random.Uint32())
		}
		if HashSignedBytes(h, signed) != hashOneByOne(h, signed) || HashInts(h, ints) != hashOneByOne(h, ints) {
			t.Fatalf("wrong hash of %v or of %v", signed, ints)
		}
	})
}

// The destinations are longer than the sources, which shows a write past the end.
func TestWidenAndNarrow(t *testing.T) {
	forRandomText(func(_ *rand.Rand, chars []uint16, data []byte) {
		wide := slices.Repeat([]uint16{0xFFFF}, len(data)+block)
		wantWide := slices.Clone(wide)
		Widen(wide, data)
		widen(wantWide, data)
		if !slices.Equal(wide, wantWide) {
			t.Fatalf("Widen(%v) gives %v", data, wide)
		}
		for _, highest := range []uint16{0x7F, 0xFF} {
			got := slices.Repeat([]byte{0xFF}, len(chars)+block)
			want := slices.Clone(got)
			if n := Narrow(got, chars, highest); n != narrow(want, chars, highest) || !slices.Equal(got, want) {
				t.Fatalf("Narrow(%v, %#x) gives %d, %v", chars, highest, n, got)
			}
		}
	})
}

func TestSearches(t *testing.T) {
	forRandomText(func(random *rand.Rand, chars []uint16, data []byte) {
		for _, c := range []uint16{uint16(random.IntN(0x100)), slices.Max(append(chars[:len(chars):len(chars)], 0))} {
			if got, want := IndexChar(chars, c), slices.Index(chars, c); got != want {
				t.Fatalf("IndexChar(%v, %d) = %d, want %d", chars, c, got, want)
			}
		}
		other := append(slices.Clone(data), 0x80)
		if got, want := CountASCII(data), slices.IndexFunc(other, func(c byte) bool { return c >= 0x80 }); got != want {
			t.Fatalf("CountASCII(%v) = %d, want %d", data, got, want)
		}
		want := random.IntN(len(other))
		other[want] ^= 1 << random.IntN(8)
		if got := CountEqual(data, other); got != want {
			t.Fatalf("CountEqual(%v, %v) = %d, want %d", data, other, got, want)
		}
	})
}

func TestFill(t *testing.T) {
	for length := range 300 {
		s := make([]int16, length+1)
		Fill(s[:length], 7)
		if !slices.Equal(s, append(slices.Repeat([]int16{7}, length), 0)) {
			t.Fatalf("Fill of %d elements gives %v", length, s)
		}
	}
}

// forRandomBytes gives every length up to several blocks. The bytes past the length must stay as they are.
func forRandomBytes(t *testing.T, check func(random *rand.Rand, data []byte)) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 6000 {
		length := round % 300
		data := make([]byte, length+wideBlock)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		beyond := slices.Clone(data[length:])
		check(random, data[:length])
		if !slices.Equal(data[length:], beyond) {
			t.Fatalf("a write went past %d bytes", length)
		}
	}
}

func TestSums(t *testing.T) {
	check := func(_ *rand.Rand, data []byte) {
		var wantSum, wantSumOfSums uint64
		for _, b := range data {
			wantSum += uint64(b)
			wantSumOfSums += wantSum
		}
		if sum, sumOfSums := Sums(data); sum != wantSum || sumOfSums != wantSumOfSums {
			t.Fatalf("%d bytes give %d and %d, want %d and %d", len(data), sum, sumOfSums, wantSum, wantSumOfSums)
		}
	}
	forRandomBytes(t, check)
	check(nil, slices.Repeat([]byte{0xFF}, MaxSummed))
}

func TestTranslate(t *testing.T) {
	forRandomBytes(t, func(random *rand.Rand, data []byte) {
		first, newFirst := random.IntN(256), random.IntN(256)
		last, want := first+random.IntN(256-first), slices.Clone(data)
		for i, c := range data {
			if first <= int(c) && int(c) <= last {
				want[i] = byte(newFirst + int(c) - first)
			}
		}
		Translate(data, byte(first), byte(last), byte(newFirst))
		if !slices.Equal(data, want) {
			t.Fatalf("got %v, want %v", data, want)
		}
	})
}

func TestSwapBytes(t *testing.T) {
	forRandomBytes(t, func(random *rand.Rand, data []byte) {
		size := 2 << random.IntN(3)
		data = data[:len(data)/size*size]
		want := slices.Clone(data)
		for element := range slices.Chunk(want, size) {
			slices.Reverse(element)
		}
		SwapBytes(data, size)
		if !slices.Equal(data, want) {
			t.Fatalf("elements of %d bytes give %v, want %v", size, data, want)
		}
	})
}

func TestBase64(t *testing.T) {
	for lastDigits, reference := range map[string]*base64.Encoding{"+/": base64.RawStdEncoding, "-_": base64.RawURLEncoding} {
		codec := NewBase64(lastDigits)
		forRandomBytes(t, func(random *rand.Rand, room []byte) {
			data := slices.Clone(room[:len(room)/3*3])
			digits := make([]byte, len(data)/3*4+wideBlock)
			codec.Encode(digits, data)
			if want := reference.EncodeToString(data) + string(make([]byte, wideBlock)); string(digits) != want {
				t.Fatalf("got %q, want %q", digits, want)
			}
			digits[random.IntN(len(digits))] = byte(random.Uint32())
			clear(room)
			room = room[:len(room)-random.IntN(len(room)/8+1)]
			want, wantWritten := make([]byte, len(room)), 0
			for group := range slices.Chunk(digits, 4) {
				decoded, _ := reference.DecodeString(string(group))
				if len(decoded) < 3 || wantWritten+3 > len(want) {
					break
				}
				wantWritten += copy(want[wantWritten:], decoded)
			}
			if written := codec.Decode(room, digits); written != wantWritten || !slices.Equal(room, want) {
				t.Fatalf("%q gives %d bytes of %v, want %d of %v", digits, written, room, wantWritten, want)
			}
		})
	}
}
