package zlib

import "math/bits"

// Flush says how much of its input a Deflate call must make decodable. The values are
// those of java.util.zip.Deflater.
type Flush int

const (
	// NoFlush lets the Deflater hold input back to compress it better.
	NoFlush Flush = 0
	// SyncFlush makes all input so far decodable, and ends on a byte boundary.
	SyncFlush Flush = 2
	// FullFlush also keeps later data from referring to earlier data.
	FullFlush Flush = 3
	// Finish ends the stream. It must be repeated until the Result says Finished.
	Finish Flush = 4
)

// Flushes are ordered by strength: repeating one with no new input does nothing.
const (
	neverCalled Flush = -2
	interrupted Flush = -1 // the output filled up, so any flush is worth trying again
	blockFlush  Flush = 1  // ends the block, but not on a byte boundary
)

// deflateStage says how far a Deflater is through its stream.
type deflateStage uint8

const (
	beforeHeader deflateStage = iota
	inBody
	afterLastBlock
	afterTrailer
)

// Deflater compresses one stream at a time.
//
// Input passes through a window, where a parser turns it into literals and matches.
// These collect in a block, which is encoded into the pending output when it is full
// or flushed. Parsing stops while the caller has no room, so at most one block waits.
type Deflater struct {
	transfer
	format    Format
	params    params
	stage     deflateStage
	lastFlush Flush
	adler     uint32

	pending bitWriter
	block   block
	parserState
	window
}

// NewDeflater returns a Deflater at the start of a stream. The level is DefaultLevel,
// or from 0 (no compression) to 9 (best).
func NewDeflater(level int, strategy Strategy, format Format) (*Deflater, error) {
	d := new(Deflater)
	if err := d.Init(level, strategy, format); err != nil {
		return nil, err
	}
	return d, nil
}

// Init is NewDeflater for a Deflater that is zero, or that has been used in any way.
func (d *Deflater) Init(level int, strategy Strategy, format Format) error {
	params, err := newParams(level, strategy)
	if err != nil {
		return err
	}
	d.format, d.params = format, params
	d.Reset()
	return nil
}

// Reset prepares for a new stream with the current level and strategy.
func (d *Deflater) Reset() {
	d.stage, d.lastFlush, d.adler = beforeHeader, neverCalled, adlerOfNothing
	d.pending.reset()
	d.block.reset()
	d.parserState = freshParserState()
	d.lookahead = 0
	d.forget()
}

// Adler returns the checksum of the input so far or, before the stream starts, that
// of the dictionary. It is 1 for a raw stream.
func (d *Deflater) Adler() uint32 { return d.adler }

// SetDictionary supplies data that matches may refer to. A wrapped stream takes it
// only before it starts; a raw one also right after a flush.
func (d *Deflater) SetDictionary(dictionary []byte) error {
	started := d.stage != beforeHeader && d.stage != afterTrailer
	if d.format == Wrapped && started || d.holdsInput() {
		return ErrUnexpectedDictionary
	}
	if d.format == Wrapped && d.stage == beforeHeader {
		d.adler = UpdateAdler32(d.adler, dictionary)
	}
	if len(dictionary) >= windowSize {
		dictionary = dictionary[len(dictionary)-windowSize:]
		if d.format == Raw {
			d.forget()
		}
	}
	d.preload(dictionary)
	d.parserState = freshParserState()
	return nil
}

// SetParams changes the level and strategy. If the change needs another parser, it
// first compresses in, and all earlier input, with the old settings and ends the
// block. If out is too small for that, the Result says ParamsPending.
func (d *Deflater) SetParams(in, out []byte, level int, strategy Strategy) (Result, error) {
	next, err := newParams(level, strategy)
	if err != nil {
		return Result{}, err
	}
	var result Result
	if (next.strategy != d.params.strategy || next.parser != d.params.parser) && d.lastFlush != neverCalled {
		if result, err = d.run(in, out, blockFlush); err != nil {
			return result, err
		}
		if result.Consumed < len(in) || d.holdsInput() {
			result.ParamsPending = true
			return result, nil
		}
	}
	if next.parser != storing {
		d.catchUpIndex()
	}
	d.params = next
	return result, nil
}

// Deflate compresses from in to out until it runs out of either. A flush is complete
// when a call leaves room in out.
func (d *Deflater) Deflate(in, out []byte, flush Flush) (Result, error) {
	if flush != NoFlush && (flush < SyncFlush || flush > Finish) {
		return Result{}, ErrParams
	}
	return d.run(in, out, flush)
}

func (d *Deflater) run(in, out []byte, flush Flush) (Result, error) {
	if d.stage >= afterLastBlock && flush != Finish {
		return Result{}, ErrFinishing
	}
	if len(out) == 0 {
		return Result{}, nil
	}
	d.transfer = transfer{in: in, out: out}
	finished := d.writeStream(flush)
	result := d.release()
	result.Finished = finished
	return result, nil
}

// writeStream goes through the parts of the stream, and reports whether it has ended.
func (d *Deflater) writeStream(flush Flush) bool {
	if !d.resume(flush) {
		return false
	}
	if d.stage == beforeHeader && !d.writeHeader() {
		d.lastFlush = interrupted
		return false
	}
	hasWork := d.inputLeft() > 0 || d.lookahead > 0 || flush != NoFlush
	if d.stage == inBody && hasWork && !d.writeBody(flush) {
		if d.outputLeft() == 0 {
			d.lastFlush = interrupted
		}
		return false
	}
	if d.stage == afterLastBlock && d.format == Wrapped {
		d.writeAdler()
		d.drain()
		d.stage = afterTrailer
	}
	return d.stage >= afterLastBlock && d.pending.isEmpty()
}

// resume delivers what the last call could not, and reports whether to go on.
func (d *Deflater) resume(flush Flush) bool {
	previous := d.lastFlush
	d.lastFlush = flush
	if d.pending.isEmpty() {
		if d.inputLeft() == 0 && flush <= previous && flush != Finish {
			return false
		}
	} else if !d.drain() {
		d.lastFlush = interrupted
		return false
	}
	return d.stage < afterLastBlock || d.inputLeft() == 0
}

// writeHeader starts the stream, and reports whether the header was delivered.
func (d *Deflater) writeHeader() bool {
	d.stage = inBody
	if d.format == Raw {
		return true
	}
	hasDictionary := d.position != 0
	header := maxWindowCode<<12 | methodDeflate<<8 | d.params.effortHint()<<6
	if hasDictionary {
		header |= headerDictionary
	}
	header += headerDivisor - header%headerDivisor
	d.pending.write(uint64(bits.ReverseBytes16(header)), 16)
	if hasDictionary {
		d.writeAdler()
	}
	d.adler = adlerOfNothing
	d.drain()
	return d.pending.isEmpty()
}

// writeBody compresses the input, and reports whether it completed a flush.
func (d *Deflater) writeBody(flush Flush) bool {
	if !d.compress(flush) {
		return false
	}
	if flush == Finish {
		return true
	}
	if flush != blockFlush {
		d.pending.writeStoredHeader(0, false) // an empty block, to reach a byte boundary
	}
	if flush == FullFlush {
		d.forget()
	}
	return d.drain()
}

func (d *Deflater) writeAdler() { d.pending.write(uint64(bits.ReverseBytes32(d.adler)), 32) }

// drain moves pending bytes to the output, and reports whether room is left.
func (d *Deflater) drain() bool {
	d.pending.discard(d.deliver(d.pending.wholeBytes()))
	return d.outputLeft() > 0
}

// takeInput consumes up to limit bytes.
func (d *Deflater) takeInput(limit int) []byte {
	data := d.in[d.consumed:][:min(limit, d.inputLeft())]
	d.consumed += len(data)
	if d.format == Wrapped {
		d.adler = UpdateAdler32(d.adler, data)
	}
	return data
}
