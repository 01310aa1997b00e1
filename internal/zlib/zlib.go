// Package zlib compresses and decompresses DEFLATE streams (RFC 1951), bare or in
// the zlib wrapper (RFC 1950), for java.util.zip.
//
// Unlike compress/flate, it is driven by its caller: each call gets some input and
// some room for output, does as much as they allow, and can be resumed at any byte.
// No call retains either slice, or changes the output beyond the bytes it reports.
//
// OpenJDK uses the C zlib, and Java programs can observe much of it. So for the same
// calls this package gives the same compressed bytes, consumed and produced counts,
// checksums and error texts as that library does with a 32 KiB window and memory
// level 8. That fixes every heuristic of the Deflater: tuning one changes the hashes
// of the archives that programs write.
//
// An Inflater or Deflater must be used by one goroutine at a time.
package zlib

// Format says what surrounds the compressed blocks.
type Format uint8

const (
	// Wrapped streams have a two-byte header and end with an Adler-32 checksum.
	Wrapped Format = iota
	// Raw streams are only the blocks, as in zip and gzip files. Java says "nowrap".
	Raw
)

// Result reports what one call did.
type Result struct {
	Consumed int  // bytes taken from the input
	Produced int  // bytes written to the output
	Finished bool // the stream has ended and all its output is delivered

	NeedsDictionary bool // Inflate cannot go on before SetDictionary
	ParamsPending   bool // SetParams ran out of room and must be called again
}

// Error is the type of all this package's errors.
type Error string

func (e Error) Error() string { return string(e) }

// Errors in the use of an Inflater or Deflater.
const (
	ErrParams               Error = "invalid compression level, strategy or flush mode"
	ErrFinishing            Error = "stream error"
	ErrUnexpectedDictionary Error = "a dictionary cannot be set at this point of the stream"
	ErrWrongDictionary      Error = "the dictionary is not the one that the stream needs"
)

// Errors in compressed data. The texts become messages of DataFormatException.
const (
	errHeaderCheck    Error = "incorrect header check"
	errMethod         Error = "unknown compression method"
	errWindowSize     Error = "invalid window size"
	errBlockType      Error = "invalid block type"
	errStoredLength   Error = "invalid stored block lengths"
	errTooManySymbols Error = "too many length or distance symbols"
	errPrecodeSet     Error = "invalid code lengths set"
	errRepeat         Error = "invalid bit length repeat"
	errNoEndOfBlock   Error = "invalid code -- missing end-of-block"
	errLiteralSet     Error = "invalid literal/lengths set"
	errDistanceSet    Error = "invalid distances set"
	errLiteralCode    Error = "invalid literal/length code"
	errDistanceCode   Error = "invalid distance code"
	errTooFarBack     Error = "invalid distance too far back"
	errDataCheck      Error = "incorrect data check"
)

// transfer is the caller's buffers and the progress through them. It is empty
// between calls.
type transfer struct {
	in, out            []byte
	consumed, produced int
}

func (t *transfer) inputLeft() int  { return len(t.in) - t.consumed }
func (t *transfer) outputLeft() int { return len(t.out) - t.produced }

// deliver copies as much of data as fits to the output, and returns how much.
func (t *transfer) deliver(data []byte) int {
	n := copy(t.out[t.produced:], data)
	t.produced += n
	return n
}

// release ends a call.
func (t *transfer) release() Result {
	result := Result{Consumed: t.consumed, Produced: t.produced}
	*t = transfer{}
	return result
}
