package zlib

const (
	noMatch = minMatch - 1

	// A shortest match from farther back than this costs more than its literals.
	farDistance = 4096
	// Filtered ignores matches up to this length.
	maxFilteredMatch = 5
)

// parserState is what the parsers carry from one position to the next.
//
// After taking a match they leave a length at 0 rather than noMatch. A search that
// starts from 0 also wants the byte before the match to agree. That shows in the
// output only after a change of parser, and it is what the C zlib does.
type parserState struct {
	matchLength    int  // of the match at the last position searched
	previousLength int  // the length that a search has to beat
	isDeferred     bool // the byte before the position is not in the block yet
}

func freshParserState() parserState {
	return parserState{matchLength: noMatch, previousLength: noMatch}
}

// compress turns input into blocks. It reports whether a flush was asked for and has
// brought all input into finished blocks, with room left in the output.
func (d *Deflater) compress(flush Flush) bool {
	var exhausted bool
	switch {
	case d.params.parser == storing:
		return d.store(flush)
	case d.params.strategy == HuffmanOnly:
		exhausted = d.parseLiterals(flush)
	case d.params.parser == greedy:
		exhausted = d.parseGreedily(flush)
	default:
		exhausted = d.parseLazily(flush)
	}
	if !exhausted {
		return false
	}
	if flush == Finish {
		d.stage = afterLastBlock
		return d.endBlock(true)
	}
	return d.block.isEmpty() || d.endBlock(false)
}

// refill reads input, and reports whether there is something to parse. Without a
// flush that takes the wanted lookahead, so that the matches found do not depend on
// how the input was divided.
func (d *Deflater) refill(wanted int, flush Flush) bool {
	d.extend(d.takeInput(d.makeRoom()))
	return d.lookahead >= wanted || d.lookahead > 0 && flush != NoFlush
}

// endBlock encodes the open block, and reports whether room is left in the output.
func (d *Deflater) endBlock(isLast bool) bool {
	var original []byte
	if d.blockStart >= 0 {
		original = d.data[d.blockStart:d.position]
	}
	d.block.encode(&d.pending, original, isLast)
	d.blockStart = d.position
	return d.drain()
}

// The parsers report whether they used up all input under a flush.

func (d *Deflater) parseLiterals(flush Flush) bool {
	for d.lookahead > 0 || d.refill(1, flush) {
		d.matchLength = 0
		d.block.addLiteral(d.data[d.position])
		d.advance(1)
		if d.block.isFull() && !d.endBlock(false) {
			return false
		}
	}
	if flush == NoFlush {
		return false
	}
	d.unindexed = 0
	return true
}

func (d *Deflater) parseGreedily(flush Flush) bool {
	for d.lookahead >= minLookahead || d.refill(minLookahead, flush) {
		if candidate, ok := d.indexAndProbe(); ok {
			d.matchLength = d.longestMatch(candidate, d.previousLength, &d.params)
		}
		if length := d.matchLength; length >= minMatch {
			d.block.addMatch(length, d.position-d.matchStart)
			if length <= d.params.lazyLength && d.lookahead-length >= minMatch {
				for i := 1; i < length; i++ {
					d.index(d.position + i)
				}
			}
			d.advance(length)
			d.matchLength = 0
		} else {
			d.block.addLiteral(d.data[d.position])
			d.advance(1)
		}
		if d.block.isFull() && !d.endBlock(false) {
			return false
		}
	}
	return d.settle(flush)
}

func (d *Deflater) parseLazily(flush Flush) bool {
	for d.lookahead >= minLookahead || d.refill(minLookahead, flush) {
		previousStart := d.matchStart
		d.previousLength, d.matchLength = d.matchLength, noMatch
		if candidate, ok := d.indexAndProbe(); ok && d.previousLength < d.params.lazyLength {
			if length := d.longestMatch(candidate, d.previousLength, &d.params); d.isWorthwhile(length) {
				d.matchLength = length
			}
		}
		switch {
		case d.previousLength >= minMatch && d.previousLength >= d.matchLength:
			d.takePreviousMatch(previousStart)
			if d.block.isFull() && !d.endBlock(false) {
				return false
			}
		case d.isDeferred:
			d.block.addLiteral(d.data[d.position-1])
			if d.block.isFull() {
				d.endBlock(false)
			}
			d.advance(1)
			if d.outputLeft() == 0 {
				return false
			}
		default:
			d.isDeferred = true
			d.advance(1)
		}
	}
	return d.settle(flush)
}

// isWorthwhile judges the match that was just found.
func (d *Deflater) isWorthwhile(length int) bool {
	if d.params.strategy == Filtered {
		return length > maxFilteredMatch
	}
	return length != minMatch || d.position-d.matchStart <= farDistance
}

// takePreviousMatch emits the match that begins at the deferred byte, and moves past it.
func (d *Deflater) takePreviousMatch(start int) {
	d.block.addMatch(d.previousLength, d.position-1-start)
	rest := d.previousLength - 1
	for i, end := 1, min(rest, d.lookahead-minMatch+1); i < end; i++ {
		d.index(d.position + i)
	}
	d.advance(rest)
	d.parserState = parserState{matchLength: noMatch}
}

// settle ends a matching parser's run when the input has given out.
func (d *Deflater) settle(flush Flush) bool {
	if flush == NoFlush {
		return false
	}
	if d.isDeferred {
		d.block.addLiteral(d.data[d.position-1])
		d.isDeferred = false
	}
	d.unindexed = min(d.position, minMatch-1)
	return true
}
