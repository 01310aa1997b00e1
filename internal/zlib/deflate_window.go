package zlib

import "math/bits"

const (
	bufferSize = 2 * windowSize

	// minLookahead is the input that lets a parser see any match here and at the next byte.
	minLookahead = maxMatch + minMatch + 1
	// maxDistance falls short of the window so that sliding never drops a candidate.
	maxDistance = windowSize - minLookahead

	hashBits = 15
)

// window holds recent and upcoming input, with an index of its three-byte strings.
// The index chains the positions that share a hash, newest first. Position 0 ends a
// chain, so it is never matched.
type window struct {
	blockStart int // where the open block begins; negative once that has slid out
	position   int // the next byte to parse
	lookahead  int // how many bytes from position on are filled
	unindexed  int // how many bytes just before position are yet to be indexed
	matchStart int // where the last match that was found begins

	missedSlides int // how often data slid without the index, which storing ignores

	newest [1 << hashBits]uint16 // by hash
	older  [windowSize]uint16    // by position, modulo windowSize
	// The padding lets comparisons run past the lookahead; their results are clipped.
	data [bufferSize + maxMatch + 8]byte
}

// holdsInput reports whether some input is not yet in a finished block.
func (w *window) holdsInput() bool { return w.position != w.blockStart || w.lookahead != 0 }

// forget drops all history. There must be no lookahead.
func (w *window) forget() {
	clear(w.newest[:])
	w.blockStart, w.position, w.unindexed, w.missedSlides = 0, 0, 0, 0
}

func (w *window) advance(n int) {
	w.position += n
	w.lookahead -= n
}

// index adds the string at position, and returns the previous one with its hash.
func (w *window) index(position int) int {
	at := int(uint16(position))
	hash := (uint(w.data[at])<<10 ^ uint(w.data[at+1])<<5 ^ uint(w.data[at+2])) % (1 << hashBits)
	previous := w.newest[hash]
	w.older[at%windowSize], w.newest[hash] = previous, uint16(at)
	return int(previous)
}

// indexAndProbe indexes the current position and returns the first candidate for a
// match, if one is in reach.
func (w *window) indexAndProbe() (candidate int, ok bool) {
	if w.lookahead >= minMatch {
		candidate = w.index(w.position)
	}
	return candidate, candidate != 0 && w.position-candidate <= maxDistance
}

// slideData drops the older half of the buffer.
func (w *window) slideData() {
	copy(w.data[:], w.data[windowSize:w.position+w.lookahead])
	w.position -= windowSize
	w.blockStart -= windowSize
	w.matchStart -= windowSize
	w.unindexed = min(w.unindexed, w.position)
}

func (w *window) slideIndex() {
	for _, positions := range [...][]uint16{w.newest[:], w.older[:]} {
		for i, position := range positions {
			positions[i] = max(position, windowSize) - windowSize
		}
	}
}

// catchUpIndex makes the index valid again after storing.
func (w *window) catchUpIndex() {
	if w.missedSlides == 1 {
		w.slideIndex()
	} else if w.missedSlides > 1 {
		clear(w.newest[:])
	}
	w.missedSlides = 0
}

// makeRoom slides the window if it is nearly used up, and returns the free space.
func (w *window) makeRoom() int {
	if w.position >= windowSize+maxDistance {
		w.slideData()
		w.slideIndex()
	}
	return bufferSize - w.position - w.lookahead
}

// extend adds to the lookahead, and indexes the strings that this completes.
func (w *window) extend(data []byte) {
	w.lookahead += copy(w.data[w.position+w.lookahead:], data)
	for ; len(data) > 0 && w.unindexed > 0 && w.unindexed+w.lookahead >= minMatch; w.unindexed-- {
		w.index(w.position - w.unindexed)
	}
}

// preload adds history that belongs to no block.
func (w *window) preload(dictionary []byte) {
	for {
		n := min(w.makeRoom(), len(dictionary))
		w.extend(dictionary[:n])
		dictionary = dictionary[n:]
		if w.lookahead < minMatch {
			break
		}
		for ; w.lookahead >= minMatch; w.advance(1) {
			w.index(w.position)
		}
	}
	w.unindexed = w.lookahead
	w.advance(w.lookahead)
	w.blockStart = w.position
}

// longestMatch follows the chain from candidate, looking for a match longer than
// best. It returns the greatest length known, and sets matchStart if it found one.
func (w *window) longestMatch(candidate, best int, p *params) int {
	tries := p.maxChain
	if best >= p.goodLength {
		tries /= 4
	}
	enough := min(p.niceLength, w.lookahead)
	tooOld := max(w.position-maxDistance, 0)
	data, position := w.data[:], w.position

	// A longer match must agree where the best so far ends, which most candidates fail.
	head, tail := load16(data, position), load16(data, position+best-1)
	for {
		if load16(data, candidate+best-1) == tail && load16(data, candidate) == head {
			if length := commonPrefix(data, candidate, position); length > best {
				w.matchStart, best = candidate, length
				if length >= enough {
					break
				}
				tail = load16(data, position+best-1)
			}
		}
		candidate = int(w.older[uint(candidate)%windowSize])
		tries--
		if tries == 0 || candidate <= tooOld {
			break
		}
	}
	return min(best, w.lookahead)
}

// commonPrefix returns how many bytes agree from a and b on, up to maxMatch.
func commonPrefix(data []byte, a, b int) int {
	for n := 0; n < maxMatch; n += 8 {
		if difference := load64(data, a+n) ^ load64(data, b+n); difference != 0 {
			return min(n+bits.TrailingZeros64(difference)/8, maxMatch)
		}
	}
	return maxMatch
}
