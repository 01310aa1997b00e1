package hprof

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An id identifies an object, a name or a frame.
type id uint64

// A tag starts a record.
type tag byte

// The records of a file.
const (
	tagName      tag = 0x01
	tagLoadClass tag = 0x02
	tagFrame     tag = 0x04
	tagTrace     tag = 0x05
	tagSegment   tag = 0x1C
	tagEndOfDump tag = 0x2C
)

// The records within a segment.
const (
	tagJNIGlobal      tag = 0x01
	tagJNILocal       tag = 0x02
	tagJavaFrame      tag = 0x03
	tagStickyClass    tag = 0x05
	tagMonitorUsed    tag = 0x07
	tagThreadObject   tag = 0x08
	tagClass          tag = 0x20
	tagInstance       tag = 0x21
	tagObjectArray    tag = 0x22
	tagPrimitiveArray tag = 0x23
	tagUnknownRoot    tag = 0xFF
)

const (
	idSize = 8
	// headerSize is a record's tag, time and length.
	headerSize = 1 + 4 + 4
	// maxLength is the most bytes that follow a header.
	maxLength = math.MaxUint32
	noSegment = -1
)

// typeCode returns HPROF's number for a type.
func typeCode(t classfile.Type) byte {
	return ['Z' + 1]byte{classfile.Reference: 2, classfile.Boolean: 4, classfile.Char: 5, classfile.Float: 6, classfile.Double: 7,
		classfile.Byte: 8, classfile.Short: 9, classfile.Int: 10, classfile.Long: 11}[t]
}

// sizeOf returns the bytes of a value in a dump.
func sizeOf(t classfile.Type) int {
	if t == classfile.Reference {
		return idSize
	}
	return 1 << t.Shift()
}

// An encoder frames records, and passes them to an output a block at a time.
type encoder struct {
	out    *output
	buffer []byte
	// segment is where in the buffer the open segment starts, whose length is filled in when it ends.
	segment int
}

func newEncoder(out *output) encoder {
	e := encoder{out: out, buffer: make([]byte, 0, blockSize), segment: noSegment}
	e.buffer = append(e.buffer, "JAVA PROFILE 1.0.2\x00"...)
	e.u4(idSize)
	e.buffer = binary.BigEndian.AppendUint64(e.buffer, uint64(time.Now().UnixMilli()))
	return e
}

func (e *encoder) u1(n byte)   { e.buffer = append(e.buffer, n) }
func (e *encoder) u2(n uint16) { e.buffer = binary.BigEndian.AppendUint16(e.buffer, n) }
func (e *encoder) u4(n uint32) { e.buffer = binary.BigEndian.AppendUint32(e.buffer, n) }
func (e *encoder) id(n id)     { e.buffer = binary.BigEndian.AppendUint64(e.buffer, uint64(n)) }

func (e *encoder) room() int { return blockSize - len(e.buffer) }

// record starts a record of the file, of which length bytes are to follow.
func (e *encoder) record(t tag, length int) {
	e.endSegment()
	if headerSize+length > e.room() {
		e.flush()
	}
	e.u1(byte(t))
	e.u4(0)
	e.u4(uint32(length))
}

// item starts a record within a segment, of which length bytes are to follow. If they fit in a block, the buffer has room for them.
func (e *encoder) item(t tag, length int) {
	if e.segment == noSegment || length >= e.room() {
		e.beginSegment(1 + length)
	}
	e.u1(byte(t))
}

// beginSegment leaves the segment open for more, unless its first record is larger than a block.
func (e *encoder) beginSegment(length int) {
	e.record(tagSegment, length)
	if length <= e.room() {
		e.segment = len(e.buffer) - headerSize
	}
}

func (e *encoder) endSegment() {
	if e.segment != noSegment {
		body := e.segment + headerSize
		binary.BigEndian.PutUint32(e.buffer[body-4:], uint32(len(e.buffer)-body))
		e.segment = noSegment
	}
}

// extend returns the next n bytes, to be filled in.
func (e *encoder) extend(n int) []byte {
	at := len(e.buffer)
	e.buffer = slices.Grow(e.buffer, n)[:at+n]
	return e.buffer[at:]
}

func (e *encoder) flush() {
	e.endSegment()
	if len(e.buffer) > 0 {
		e.buffer = e.out.swap(e.buffer)
	}
}

// elements writes the values that end an item, of size bytes each, by as many calls of encode as there are blocks.
func elements[T any](e *encoder, values []T, size int, encode func(to []byte, from []T)) {
	for len(values) > 0 && !e.out.failed.Load() {
		if e.room() < size {
			e.flush()
		}
		count := min(len(values), e.room()/size)
		encode(e.extend(count*size), values[:count])
		values = values[count:]
	}
}

// bytes is elements for memory that needs no encoding, and stays as it is until the output is closed.
func (e *encoder) bytes(memory []byte) {
	if len(memory) <= e.room() {
		e.buffer = append(e.buffer, memory...)
		return
	}
	e.flush()
	e.out.lend(memory)
}
