package zlib

// This file reads block headers (RFC 1951 §3.2.3 to §3.2.7) and stored blocks.

// dynamicHeader is the part of a dynamic block's header that has been read.
type dynamicHeader struct {
	literalCount, distanceCount, precodeCount int

	filled  int // how many of lengths are known
	lengths [fixedLiteralSymbols + fixedDistanceSymbols]uint8
	precode [1 << maxPrecodeLength]entry
}

func (f *Inflater) readBlockHeader() bool {
	if !f.need(3) {
		return false
	}
	f.isLastBlock = f.take(1) == 1
	switch f.take(2) {
	case blockStored:
		f.skipToByteBoundary()
		return f.advance(atStoredLength)
	case blockFixed:
		f.useFixedCodes()
		return f.advance(atSymbol)
	case blockDynamic:
		return f.advance(atCodeCounts)
	}
	return f.fail(errBlockType)
}

func (f *Inflater) endBlock() bool {
	if f.isLastBlock {
		return f.advance(atTrailer)
	}
	return f.advance(atBlockHeader)
}

func (f *Inflater) readStoredLength() bool {
	if !f.need(32) {
		return false
	}
	f.length = f.take(16)
	if complement := f.take(16); f.length != complement^0xFFFF {
		return f.fail(errStoredLength)
	}
	return f.advance(atStoredBytes)
}

func (f *Inflater) copyStoredBytes() bool {
	n := f.deliver(f.in[f.consumed:][:min(f.length, f.inputLeft())])
	f.consumed += n
	f.length -= n
	return f.length == 0 && f.endBlock()
}

func (f *Inflater) useFixedCodes() {
	if f.hasFixedCodes {
		return
	}
	literals, distances := f.header.lengths[:fixedLiteralSymbols], f.header.lengths[fixedLiteralSymbols:]
	for symbol := range literals {
		literals[symbol] = fixedLiteralLength(symbol)
	}
	for symbol := range distances {
		distances[symbol] = fixedDistanceLength
	}
	buildTable(f.literals[:], literalAlphabet, literals)
	buildTable(f.distances[:], distanceAlphabet, distances)
	f.hasFixedCodes = true
}

func (f *Inflater) readCodeCounts() bool {
	if !f.need(5 + 5 + 4) {
		return false
	}
	h := &f.header
	h.literalCount = firstLengthSymbol + f.take(5)
	h.distanceCount = 1 + f.take(5)
	h.precodeCount = 4 + f.take(4)
	if h.literalCount > literalSymbols || h.distanceCount > distanceSymbols {
		return f.fail(errTooManySymbols)
	}
	h.filled = 0
	clear(h.lengths[:precodeSymbols])
	return f.advance(atPrecodeLengths)
}

func (f *Inflater) readPrecodeLengths() bool {
	h := &f.header
	for ; h.filled < h.precodeCount; h.filled++ {
		if !f.need(3) {
			return false
		}
		h.lengths[precodeOrder[h.filled]] = uint8(f.take(3))
	}
	if !buildTable(h.precode[:], precodeAlphabet, h.lengths[:precodeSymbols]) {
		return f.fail(errPrecodeSet)
	}
	h.filled = 0
	return f.advance(atCodeLengths)
}

func (f *Inflater) readCodeLengths() bool {
	h := &f.header
	lengths := h.lengths[:h.literalCount+h.distanceCount]
	for h.filled < len(lengths) {
		code := h.precode[lowBits(f.bits, maxPrecodeLength)]
		switch {
		case code.codeLength() > f.bitCount:
			if !f.need(f.bitCount + 1) {
				return false
			}
		case code.value() < repeatPrevious:
			f.take(code.codeLength())
			lengths[h.filled] = uint8(code.value())
			h.filled++
		case !f.readRun(code, lengths):
			return false
		}
	}

	f.hasFixedCodes = false
	switch {
	case lengths[endOfBlock] == 0:
		return f.fail(errNoEndOfBlock)
	case !buildTable(f.literals[:], literalAlphabet, lengths[:h.literalCount]):
		return f.fail(errLiteralSet)
	case !buildTable(f.distances[:], distanceAlphabet, lengths[h.literalCount:]):
		return f.fail(errDistanceSet)
	}
	return f.advance(atSymbol)
}

// readRun reads a repeat code with its extra bits, and extends lengths by the run.
func (f *Inflater) readRun(code entry, lengths []uint8) bool {
	h := &f.header
	base, extra := repeatRange(code.value())
	if !f.need(code.codeLength() + extra) {
		return false
	}
	f.take(code.codeLength())
	end := h.filled + base + f.take(extra)
	if end > len(lengths) || code.value() == repeatPrevious && h.filled == 0 {
		return f.fail(errRepeat)
	}
	var length uint8
	if code.value() == repeatPrevious {
		length = lengths[h.filled-1]
	}
	run := lengths[h.filled:end]
	for i := range run {
		run[i] = length
	}
	h.filled = end
	return true
}
