package vector

import (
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

func hashOneByOne[T uint8 | uint16](h int32, s []T) int32 {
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
