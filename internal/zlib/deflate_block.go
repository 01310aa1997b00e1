package zlib

// maxBlockTokens is where a block is cut, so that the codes can follow the data.
const maxBlockTokens = 1<<14 - 1

// A token is a match or, with distance 0, the literal in length.
type token struct{ length, distance uint16 }

// block collects tokens, and encodes them in the smallest of the three block types.
type block struct {
	count          int
	tokens         [maxBlockTokens]token
	literalCounts  [literalSymbols]int32
	distanceCounts [distanceSymbols]int32
}

func (b *block) reset() {
	b.count = 0
	clear(b.literalCounts[:])
	clear(b.distanceCounts[:])
	b.literalCounts[endOfBlock] = 1
}

func (b *block) isEmpty() bool { return b.count == 0 }
func (b *block) isFull() bool  { return b.count == maxBlockTokens }

func (b *block) addLiteral(literal byte) {
	b.tokens[b.count] = token{length: uint16(literal)}
	b.count++
	b.literalCounts[literal]++
}

func (b *block) addMatch(length, distance int) {
	b.tokens[b.count] = token{uint16(length), uint16(distance)}
	b.count++
	b.literalCounts[lengthSymbol(length)]++
	b.distanceCounts[distanceSymbol(distance)]++
}

// encode writes the block and empties it. original is the input that the tokens
// stand for, or nil if that is no longer available.
func (b *block) encode(w *bitWriter, original []byte, isLast bool) {
	var literals, distances huffmanCode
	literals.fit(b.literalCounts[:], maxCodeLength)
	distances.fit(b.distanceCounts[:], maxCodeLength)
	var description codeDescription
	description.describe(&literals, &distances)

	sharedBits := 3 + b.extraBits()
	size := func(literals, distances *huffmanCode, headerBits int) int {
		return (sharedBits + headerBits + literals.cost(b.literalCounts[:]) + distances.cost(b.distanceCounts[:]) + 7) / 8
	}
	fixedSize := size(&fixedLiterals, &fixedDistances, 0)
	dynamicSize := size(&literals, &distances, description.cost())
	switch {
	case original != nil && len(original)+4 <= min(fixedSize, dynamicSize):
		w.writeStoredHeader(len(original), isLast)
		w.writeBytes(original)
	case fixedSize <= dynamicSize:
		w.writeBlockHeader(blockFixed, isLast)
		b.writeTokens(w, &fixedLiterals, &fixedDistances)
	default:
		w.writeBlockHeader(blockDynamic, isLast)
		description.write(w)
		literals.assignCodes()
		distances.assignCodes()
		b.writeTokens(w, &literals, &distances)
	}
	if isLast {
		w.padToByteBoundary()
	}
	b.reset()
}

// extraBits returns the bits that follow the codes of all lengths and distances.
func (b *block) extraBits() int {
	total := 0
	for symbol := firstLengthSymbol; symbol < literalSymbols; symbol++ {
		_, extra := lengthRange(symbol)
		total += int(b.literalCounts[symbol]) * int(extra)
	}
	for symbol, count := range b.distanceCounts {
		_, extra := distanceRange(symbol)
		total += int(count) * int(extra)
	}
	return total
}

func (b *block) writeTokens(w *bitWriter, literals, distances *huffmanCode) {
	for _, t := range b.tokens[:b.count] {
		length, distance := int(t.length), int(t.distance)
		if distance == 0 {
			w.write(literals.encode(length, 0, 0))
			continue
		}
		symbol := lengthSymbol(length)
		base, extra := lengthRange(symbol)
		w.write(literals.encode(symbol, length-base, extra))
		symbol = distanceSymbol(distance)
		base, extra = distanceRange(symbol)
		w.write(distances.encode(symbol, distance-base, extra))
	}
	w.write(literals.encode(endOfBlock, 0, 0))
}

// codeDescription is the header of a dynamic block: the lengths of its two codes, as
// runs in the precode.
type codeDescription struct {
	literalCount, distanceCount, precodeCount int

	runCount int
	runs     [literalSymbols + distanceSymbols]struct{ symbol, size uint8 }
	counts   [precodeSymbols]int32
	precode  huffmanCode
}

func (c *codeDescription) describe(literals, distances *huffmanCode) {
	c.literalCount, c.distanceCount = literals.size, distances.size
	c.addLengths(literals.lengths[:literals.size])
	c.addLengths(distances.lengths[:distances.size])
	c.precode.fit(c.counts[:], maxPrecodeLength)
	c.precodeCount = precodeSymbols
	for c.precodeCount > 4 && c.precode.lengths[precodeOrder[c.precodeCount-1]] == 0 {
		c.precodeCount--
	}
}

func (c *codeDescription) addLengths(lengths []uint8) {
	for len(lengths) > 0 {
		length, n := lengths[0], 1
		for n < len(lengths) && lengths[n] == length {
			n++
		}
		lengths = lengths[n:]
		if length != 0 {
			n -= c.addRun(length, 1) // a repeat needs something to repeat
		}
		for n > 0 {
			switch {
			case n < 3:
				n -= c.addRun(length, 1)
			case length != 0:
				n -= c.addRun(repeatPrevious, n)
			case n <= 10:
				n -= c.addRun(repeatZeroShort, n)
			default:
				n -= c.addRun(repeatZeroLong, n)
			}
		}
	}
}

// addRun covers as many of n lengths as one symbol can, and returns how many.
func (c *codeDescription) addRun(symbol uint8, n int) int {
	base, extra := repeatRange(int(symbol))
	n = min(n, base+1<<extra-1)
	c.runs[c.runCount].symbol, c.runs[c.runCount].size = symbol, uint8(n)
	c.runCount++
	c.counts[symbol]++
	return n
}

// cost returns the bits that write takes.
func (c *codeDescription) cost() int {
	total := 5 + 5 + 4 + 3*c.precodeCount + c.precode.cost(c.counts[:])
	for symbol, count := range c.counts {
		_, extra := repeatRange(symbol)
		total += int(count) * int(extra)
	}
	return total
}

func (c *codeDescription) write(w *bitWriter) {
	w.write(uint64(c.literalCount-firstLengthSymbol), 5)
	w.write(uint64(c.distanceCount-1), 5)
	w.write(uint64(c.precodeCount-4), 4)
	for i := range c.precodeCount {
		w.write(uint64(c.precode.lengths[precodeOrder[i]]), 3)
	}
	c.precode.assignCodes()
	for _, run := range c.runs[:c.runCount] {
		base, extra := repeatRange(int(run.symbol))
		w.write(c.precode.encode(int(run.symbol), int(run.size)-base, extra))
	}
}
