package classfile

import "encoding/binary"

// A Reader takes big-endian values from bytes. Past the end it yields zeros and remembers that it failed.
type Reader struct {
	data   []byte
	at     int
	failed bool
}

// NewReader returns a reader of data, such as the body of an attribute.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Failed reports whether a read went past the end.
func (r *Reader) Failed() bool { return r.failed }

// Done reports whether nothing is left.
func (r *Reader) Done() bool { return r.at == len(r.data) }

// Bytes takes n bytes without copying them.
func (r *Reader) Bytes(n int) []byte {
	if n > len(r.data)-r.at {
		r.failed, r.at = true, len(r.data)
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

// Rest takes all that is left.
func (r *Reader) Rest() []byte { return r.Bytes(len(r.data) - r.at) }

// U1 takes one byte.
func (r *Reader) U1() uint8 {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U2 takes two bytes.
func (r *Reader) U2() uint16 {
	if b := r.Bytes(2); b != nil {
		return binary.BigEndian.Uint16(b)
	}
	return 0
}

// U4 takes four bytes.
func (r *Reader) U4() uint32 {
	if b := r.Bytes(4); b != nil {
		return binary.BigEndian.Uint32(b)
	}
	return 0
}

// Indexes takes a count and that many two-byte values.
func (r *Reader) Indexes() []uint16 {
	list := make([]uint16, r.U2())
	for i := range list {
		list[i] = r.U2()
	}
	return list
}
