package zlib

import "encoding/binary"

// bitWriter holds compressed output until the caller has room for it.
type bitWriter struct {
	bytes     []byte
	delivered int    // how many of bytes the caller already has
	bits      uint64 // fewer than 32, which follow bytes
	bitCount  uint
}

func (w *bitWriter) reset() { *w = bitWriter{bytes: w.bytes[:0]} }

// isEmpty reports whether all of wholeBytes has been discarded.
func (w *bitWriter) isEmpty() bool { return len(w.bytes) == 0 }

// write appends the n bits of value, at most 32.
func (w *bitWriter) write(value uint64, n uint) {
	w.bits |= value << (w.bitCount & 63)
	w.bitCount += n
	if w.bitCount >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.bits))
		w.bits >>= 32
		w.bitCount -= 32
	}
}

func (w *bitWriter) padToByteBoundary() { w.write(0, -w.bitCount%8) }

// writeBytes appends data at a byte boundary.
func (w *bitWriter) writeBytes(data []byte) {
	w.wholeBytes()
	w.bytes = append(w.bytes, data...)
}

// wholeBytes returns all undelivered output, except the bits of an unfinished byte.
func (w *bitWriter) wholeBytes() []byte {
	for ; w.bitCount >= 8; w.bitCount -= 8 {
		w.bytes = append(w.bytes, byte(w.bits))
		w.bits >>= 8
	}
	return w.bytes[w.delivered:]
}

// discard drops the first n of wholeBytes.
func (w *bitWriter) discard(n int) {
	w.delivered += n
	if w.delivered == len(w.bytes) {
		w.bytes, w.delivered = w.bytes[:0], 0
	}
}

func (w *bitWriter) writeBlockHeader(blockType uint64, isLast bool) {
	header := blockType << 1
	if isLast {
		header |= 1
	}
	w.write(header, 3)
}

func (w *bitWriter) writeStoredHeader(size int, isLast bool) {
	w.writeBlockHeader(blockStored, isLast)
	w.padToByteBoundary()
	w.write(uint64(size)|uint64(size^0xFFFF)<<16, 32)
}

// storedHeaderSize returns how many bytes writeStoredHeader would complete.
func (w *bitWriter) storedHeaderSize() int { return int(w.bitCount+3+7)/8 + 4 }
