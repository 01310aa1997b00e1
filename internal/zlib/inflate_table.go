package zlib

// A decoding table is indexed by the next bits of input. Codes no longer than the
// table's root width take one look-up; longer ones take a second, in a subtable
// that follows the root.
const (
	literalRootBits  = 10
	distanceRootBits = 8

	// The most entries that any complete code can need with these roots.
	literalTableSize  = 1334
	distanceTableSize = 402
)

// An entry says what a code means:
//
//	bits 0-7    the length of the whole code
//	bits 8-11   the number of extra bits after it, or the width of a subtable
//	bits 12-15  flags; an entry with none is a match length or distance
//	bits 16-31  a literal, the base of a range, or the start of a subtable
type entry uint32

const (
	isLiteral entry = 1 << (12 + iota)
	isSubtable
	isEndOfBlock
	isInvalid
)

func newEntry(value int, extra uint) entry { return entry(value)<<16 | entry(extra)<<8 }

func (e entry) codeLength() uint { return uint(e & 63) }
func (e entry) extraBits() uint  { return uint(e >> 8 & 15) }
func (e entry) value() int       { return int(e >> 16) }

// subtableIndex returns where to look next, given the input after the root's bits.
func (e entry) subtableIndex(input uint64) int { return e.value() + int(lowBits(input, e.extraBits())) }

// An alphabet is one of the three kinds of Huffman code.
type alphabet uint8

const (
	precodeAlphabet alphabet = iota
	literalAlphabet
	distanceAlphabet
)

func (a alphabet) rootBits() int {
	return int([...]uint8{maxPrecodeLength, literalRootBits, distanceRootBits}[a])
}

// meaning returns a symbol's entry, without the code's length.
func (a alphabet) meaning(symbol int) entry {
	switch {
	case a == distanceAlphabet && symbol < distanceSymbols:
		return newEntry(distanceRange(symbol))
	case a == distanceAlphabet || symbol >= literalSymbols:
		return isInvalid
	case symbol < endOfBlock:
		return newEntry(symbol, 0) | isLiteral
	case symbol == endOfBlock:
		return isEndOfBlock
	}
	return newEntry(lengthRange(symbol))
}

// lengthCounts holds the number of codes of each length.
type lengthCounts [maxCodeLength + 1]int

// buildTable fills table for the canonical code with the given lengths, and
// reports whether they describe a valid one.
func buildTable(table []entry, kind alphabet, lengths []uint8) bool {
	var counts lengthCounts
	for _, length := range lengths {
		counts[length&maxCodeLength]++
	}
	var next lengthCounts // where the symbols of each length go in sorted
	used, unusedCodes := 0, 1
	for length := 1; length <= maxCodeLength; length++ {
		next[length] = used
		used += counts[length]
		unusedCodes = 2*unusedCodes - counts[length]
	}
	// A code must be complete, unless it is empty or a lone one-bit code.
	isLone := used == 1 && counts[1] == 1 && kind != precodeAlphabet
	if unusedCodes != 0 && used != 0 && !isLone {
		return false
	}
	var sorted [fixedLiteralSymbols]uint16
	for symbol, length := range lengths {
		if length != 0 {
			sorted[next[length&maxCodeLength]] = uint16(symbol)
			next[length&maxCodeLength]++
		}
	}

	// Grow the root one bit at a time. Doubling it repeats the shorter codes in
	// bulk, which matters because small files spend much of their time here.
	symbols, code := sorted[:used], 0
	table[0] = isInvalid | 1
	for length := 1; length <= kind.rootBits(); length++ {
		half := 1 << (length - 1)
		copy(table[half:], table[:half])
		code *= 2
		for _, symbol := range symbols[:counts[length]] {
			table[reverseCode(code, length)] = kind.meaning(int(symbol)) | entry(length)
			code++
		}
		symbols = symbols[counts[length]:]
	}
	if len(symbols) > 0 {
		buildSubtables(table, kind, symbols, &counts, code)
	}
	return true
}

// buildSubtables enters the symbols whose codes are longer than the root. The first
// of them begins with code.
func buildSubtables(table []entry, kind alphabet, symbols []uint16, counts *lengthCounts, code int) {
	root := kind.rootBits()
	prefix, free := -1, 1<<root
	var subtable []entry
	for length := root + 1; length <= maxCodeLength; length++ {
		code *= 2
		for ; counts[length] > 0; counts[length]-- {
			reversed := reverseCode(code, length)
			if first := reversed & (1<<root - 1); first != prefix {
				width := counts.longestSharingPrefix(root, length) - root
				prefix, subtable = first, table[free:free+1<<width]
				table[prefix] = newEntry(free, uint(width)) | isSubtable
				free += len(subtable)
			}
			meaning := kind.meaning(int(symbols[0])) | entry(length)
			for i := reversed >> root; i < len(subtable); i += 1 << (length - root) {
				subtable[i] = meaning
			}
			symbols = symbols[1:]
			code++
		}
	}
}

// longestSharingPrefix returns the length at which the remaining codes, the first of
// which has the given length, use up one prefix of root bits.
func (counts *lengthCounts) longestSharingPrefix(root, length int) int {
	for room := 1<<(length-root) - counts[length]; room > 0; room = 2*room - counts[length] {
		length++
	}
	return length
}
