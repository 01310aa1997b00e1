package zlib

import "math/bits"

// inflateState names what an Inflater will read or write next.
type inflateState uint8

const (
	atHeader inflateState = iota
	atDictionaryID
	atDictionary
	atBlockHeader
	atStoredLength
	atStoredBytes
	atCodeCounts
	atPrecodeLengths
	atCodeLengths
	atSymbol
	atLiteral
	atLengthExtra
	atDistance
	atDistanceExtra
	atMatch
	atTrailer
	atEnd
	atError
)

// Inflater decompresses one stream at a time.
//
// It decodes straight into the caller's output and takes a byte of input only when
// it needs one of its bits, so at the end of a stream the consumed count is exact.
type Inflater struct {
	transfer
	format Format
	state  inflateState
	err    error

	bits     uint64 // input taken but not yet decoded; zero above bitCount
	bitCount uint

	adler         uint32
	checksummed   int // how much of this call's output adler covers
	hasDictionary bool
	history       history

	isLastBlock bool
	symbol      entry // the last one decoded, while it awaits its extra bits or room
	length      int   // bytes left of the stored block or match
	distance    int

	header        dynamicHeader
	hasFixedCodes bool // the two tables hold the fixed codes
	literals      [literalTableSize]entry
	distances     [distanceTableSize]entry
}

// NewInflater returns an Inflater at the start of a stream.
func NewInflater(format Format) *Inflater {
	f := new(Inflater)
	f.Init(format)
	return f
}

// Init is NewInflater for an Inflater that is zero, or that has been used in any way.
func (f *Inflater) Init(format Format) {
	f.format = format
	f.Reset()
}

// Reset prepares for a new stream. It takes constant time.
func (f *Inflater) Reset() {
	f.state, f.adler = atHeader, adlerOfNothing
	if f.format == Raw {
		f.state, f.adler = atBlockHeader, 0
	}
	f.err, f.hasDictionary = nil, false
	f.bits, f.bitCount = 0, 0
	f.history.reset()
}

// Adler returns the checksum of the output so far or, when a dictionary is needed,
// that of the dictionary. It is 0 for a raw stream.
func (f *Inflater) Adler() uint32 { return f.adler }

// SetDictionary supplies data that matches may refer to. A wrapped stream takes it
// only after asking for it; a raw one takes it at any time.
func (f *Inflater) SetDictionary(dictionary []byte) error {
	if f.format == Wrapped {
		if f.state != atDictionary {
			return ErrUnexpectedDictionary
		}
		if UpdateAdler32(adlerOfNothing, dictionary) != f.adler {
			return ErrWrongDictionary
		}
	}
	f.history.add(dictionary)
	f.hasDictionary = true
	return nil
}

// Inflate decodes from in to out until it runs out of either, needs a dictionary or
// reaches the end of the stream. An error means that the data is invalid; the counts
// in the Result still hold, and later calls repeat the error until Reset.
func (f *Inflater) Inflate(in, out []byte) (Result, error) {
	f.transfer, f.checksummed = transfer{in: in, out: out}, 0
	for f.step() {
	}
	f.updateChecksum()
	// A stream that is decoded in one call never needs a history.
	if f.state < atTrailer {
		f.history.add(out[:f.produced])
	}
	result := f.release()
	result.Finished = f.state == atEnd
	result.NeedsDictionary = f.state == atDictionary
	return result, f.err
}

// step does the work of the current state. Like the methods it calls, it returns
// false when the call must end; the state is then such that it can be tried again.
func (f *Inflater) step() bool {
	switch f.state {
	case atHeader:
		return f.readHeader()
	case atDictionaryID:
		return f.readDictionaryID()
	case atDictionary:
		return f.acceptDictionary()
	case atBlockHeader:
		return f.readBlockHeader()
	case atStoredLength:
		return f.readStoredLength()
	case atStoredBytes:
		return f.copyStoredBytes()
	case atCodeCounts:
		return f.readCodeCounts()
	case atPrecodeLengths:
		return f.readPrecodeLengths()
	case atCodeLengths:
		return f.readCodeLengths()
	case atSymbol:
		f.decodeFast()
		return f.state != atSymbol || f.readSymbol()
	case atLiteral:
		return f.writeLiteral()
	case atLengthExtra:
		return f.readExtraBits(&f.length, atDistance)
	case atDistance:
		return f.readDistance()
	case atDistanceExtra:
		return f.readExtraBits(&f.distance, atMatch)
	case atMatch:
		return f.writeMatch()
	case atTrailer:
		return f.readTrailer()
	}
	return false
}

func (f *Inflater) advance(next inflateState) bool {
	f.state = next
	return true
}

func (f *Inflater) fail(err error) bool {
	f.state, f.err = atError, err
	return false
}

// need takes input until n bits are at hand, and reports whether they are.
func (f *Inflater) need(n uint) bool {
	for f.bitCount < n {
		if f.consumed >= len(f.in) {
			return false
		}
		f.bits |= uint64(f.in[f.consumed]) << (f.bitCount & 63)
		f.consumed++
		f.bitCount += 8
	}
	return true
}

// take removes n bits that are at hand.
func (f *Inflater) take(n uint) int {
	value := lowBits(f.bits, n)
	f.bits >>= n & 63
	f.bitCount -= n
	return int(value)
}

func (f *Inflater) skipToByteBoundary() { f.take(f.bitCount % 8) }

func (f *Inflater) updateChecksum() {
	if f.format == Wrapped {
		f.adler = UpdateAdler32(f.adler, f.out[f.checksummed:f.produced])
		f.checksummed = f.produced
	}
}

func (f *Inflater) readHeader() bool {
	if !f.need(16) {
		return false
	}
	switch header := bits.ReverseBytes16(uint16(f.take(16))); {
	case header%headerDivisor != 0:
		return f.fail(errHeaderCheck)
	case header>>8&15 != methodDeflate:
		return f.fail(errMethod)
	case header>>12 > maxWindowCode:
		return f.fail(errWindowSize)
	case header&headerDictionary != 0:
		return f.advance(atDictionaryID)
	}
	return f.advance(atBlockHeader)
}

func (f *Inflater) readDictionaryID() bool {
	if !f.need(32) {
		return false
	}
	f.adler = bits.ReverseBytes32(uint32(f.take(32)))
	return f.advance(atDictionary)
}

func (f *Inflater) acceptDictionary() bool {
	if !f.hasDictionary {
		return false
	}
	f.adler = adlerOfNothing
	return f.advance(atBlockHeader)
}

func (f *Inflater) readTrailer() bool {
	f.skipToByteBoundary()
	if f.format == Wrapped {
		if !f.need(32) {
			return false
		}
		f.updateChecksum()
		if bits.ReverseBytes32(uint32(f.take(32))) != f.adler {
			return f.fail(errDataCheck)
		}
	}
	return f.advance(atEnd)
}
