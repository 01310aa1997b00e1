package zlib

// This file decodes the body of a Huffman block in two ways. decodeFast does the
// bulk. The other methods can stop at any bit, and handle the ends of the buffers.

// fastMargin is the input and the room that one round of decodeFast needs: a word.
const fastMargin = 8

// decodeFast decodes symbols while both buffers have a margin left. It reads ahead
// by up to a word, and gives back the bytes that it did not use.
func (f *Inflater) decodeFast() {
	in, out := f.in[:len(f.in):len(f.in)], f.out[:len(f.out):len(f.out)]
	consumed, produced := f.consumed, f.produced
	bits, bitCount := f.bits, f.bitCount

	for consumed+fastMargin <= len(in) && produced+fastMargin <= len(out) {
		// Top up to at least 56 bits. The longest match takes 48.
		bits |= load64(in, consumed) << (bitCount & 63)
		consumed += int(63-bitCount) >> 3
		bitCount |= 56

		code := f.literals[lowBits(bits, literalRootBits)]
		if code&isLiteral != 0 {
			// Literals come in runs, and five from the root fit in the bits at hand.
			for range 5 {
				out[produced] = byte(code.value())
				produced++
				bits >>= code.codeLength()
				bitCount -= code.codeLength()
				if code = f.literals[lowBits(bits, literalRootBits)]; code&isLiteral == 0 {
					break
				}
			}
			continue
		}
		if code&isSubtable != 0 {
			code = f.literals[code.subtableIndex(bits>>literalRootBits)]
		}
		bits >>= code.codeLength()
		bitCount -= code.codeLength()
		if code&(isLiteral|isEndOfBlock|isInvalid) != 0 {
			if code&isLiteral == 0 {
				f.acceptSymbol(code)
				break
			}
			out[produced] = byte(code.value())
			produced++
			continue
		}
		length := code.value() + int(lowBits(bits, code.extraBits()))
		bits >>= code.extraBits()
		bitCount -= code.extraBits()

		code = f.distances[lowBits(bits, distanceRootBits)]
		if code&isSubtable != 0 {
			code = f.distances[code.subtableIndex(bits>>distanceRootBits)]
		}
		bits >>= code.codeLength()
		bitCount -= code.codeLength()
		if code&isInvalid != 0 {
			f.fail(errDistanceCode)
			break
		}
		distance := code.value() + int(lowBits(bits, code.extraBits()))
		bits >>= code.extraBits()
		bitCount -= code.extraBits()

		end := produced + length
		if end > len(out) {
			f.length, f.distance, f.state = length, distance, atMatch
			break
		}
		source, from := out, produced-distance
		if from < 0 {
			// The match starts in the output of an earlier call.
			source = f.history.bytes
			from += len(source)
			if from < 0 || from+length+fastMargin > len(source) {
				f.length, f.distance, f.state = length, distance, atMatch
				break
			}
		} else if distance < min(length, 8) {
			repeatPattern(out[from:end], distance)
			produced = end
			continue
		}
		// Copy by words, but leave the bytes after the match as they are: they may
		// be past the end of what this call produces.
		if length < 8 {
			old := load64(out, produced)
			store64(out, produced, old^lowBits(old^load64(source, from), 8*uint(length)))
		} else {
			for i := 0; i < length-8; i += 8 {
				store64(out, produced+i, load64(source, from+i))
			}
			store64(out, end-8, load64(source, from+length-8))
		}
		produced = end
	}

	unused := min(int(bitCount/8), consumed-f.consumed)
	f.consumed, f.produced = consumed-unused, produced
	f.bitCount = bitCount - 8*uint(unused)
	f.bits = lowBits(bits, f.bitCount)
}

// repeatPattern fills b with copies of its first period bytes.
func repeatPattern(b []byte, period int) {
	for filled := period; filled < len(b); filled *= 2 {
		copy(b[filled:], b[:filled])
	}
}

// readCode decodes one code, taking no more input than the code occupies.
func (f *Inflater) readCode(table []entry, rootBits uint) (entry, bool) {
	for {
		// Missing bits read as zeros, which is harmless if the code ends before them.
		code := table[lowBits(f.bits, rootBits)]
		if code&isSubtable != 0 {
			code = table[code.subtableIndex(f.bits>>rootBits)]
		}
		if code.codeLength() <= f.bitCount {
			f.take(code.codeLength())
			return code, true
		}
		if !f.need(f.bitCount + 1) {
			return 0, false
		}
	}
}

// readSymbol goes ahead even when the output is full, so that a call with exactly
// enough room also sees the end of the stream.
func (f *Inflater) readSymbol() bool {
	code, ok := f.readCode(f.literals[:], literalRootBits)
	return ok && f.acceptSymbol(code)
}

func (f *Inflater) acceptSymbol(code entry) bool {
	f.symbol = code
	switch {
	case code&isLiteral != 0:
		return f.advance(atLiteral)
	case code&isEndOfBlock != 0:
		return f.endBlock()
	case code&isInvalid != 0:
		return f.fail(errLiteralCode)
	}
	return f.advance(atLengthExtra)
}

func (f *Inflater) writeLiteral() bool {
	if f.outputLeft() == 0 {
		return false
	}
	f.out[f.produced] = byte(f.symbol.value())
	f.produced++
	return f.advance(atSymbol)
}

// readExtraBits completes the length or distance that the last symbol began.
func (f *Inflater) readExtraBits(value *int, next inflateState) bool {
	if !f.need(f.symbol.extraBits()) {
		return false
	}
	*value = f.symbol.value() + f.take(f.symbol.extraBits())
	return f.advance(next)
}

func (f *Inflater) readDistance() bool {
	code, ok := f.readCode(f.distances[:], distanceRootBits)
	if !ok {
		return false
	}
	if code&isInvalid != 0 {
		return f.fail(errDistanceCode)
	}
	f.symbol = code
	return f.advance(atDistanceExtra)
}

func (f *Inflater) writeMatch() bool {
	if f.outputLeft() == 0 {
		return false
	}
	if back := f.distance - f.produced; back > 0 {
		earlier := f.history.bytes
		if back > len(earlier) {
			return f.fail(errTooFarBack)
		}
		f.length -= f.deliver(earlier[len(earlier)-back:][:min(back, f.length)])
	}
	if n := min(f.length, f.outputLeft()); n > 0 {
		repeatPattern(f.out[f.produced-f.distance:f.produced+n], f.distance)
		f.produced += n
		f.length -= n
	}
	return f.length == 0 && f.advance(atSymbol)
}
