package cache

import (
	"encoding/binary"
	"unsafe"
)

// An Encoder is the content of a file so far: numbers of varying length, and bytes after their count.
type Encoder []byte

// Uint appends a number.
func (e *Encoder) Uint(n uint64) {
	e.makeRoom(binary.MaxVarintLen64)
	*e = binary.AppendUvarint(*e, n)
}

// makeRoom doubles the capacity if need be. The small steps of append would leave twice as much garbage.
func (e *Encoder) makeRoom(size int) {
	if cap(*e)-len(*e) < size {
		*e = append(make(Encoder, 0, 2*len(*e)+size), *e...)
	}
}

// Int appends a number that is not negative.
func (e *Encoder) Int(n int) { e.Uint(uint64(n)) }

// Bool appends a truth value.
func (e *Encoder) Bool(b bool) {
	if b {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
}

// Bytes appends some bytes.
func (e *Encoder) Bytes(data []byte) {
	e.Int(len(data))
	e.makeRoom(len(data))
	*e = append(*e, data...)
}

// Text appends a string.
func (e *Encoder) Text(text string) { e.Bytes([]byte(text)) }

// Strings appends a list of strings.
func (e *Encoder) Strings(list []string) { EncodeList(e, list, e.Text) }

// EncodeList appends a list, and has a function append each item, in one byte or more.
func EncodeList[T any](e *Encoder, list []T, encode func(T)) {
	e.Int(len(list))
	for _, item := range list {
		encode(item)
	}
}

// A Decoder reads what an Encoder wrote, without copying it. After anything amiss it gives zeros, and Err says so.
type Decoder struct {
	rest      []byte
	isDamaged bool
}

// NewDecoder reads content that nothing will change.
func NewDecoder(content []byte) *Decoder { return &Decoder{rest: content} }

// Err returns ErrDamaged unless all that was read was there, and nothing is left.
func (d *Decoder) Err() error {
	if d.isDamaged || len(d.rest) > 0 {
		return ErrDamaged
	}
	return nil
}

// Left returns how many bytes are still to be read.
func (d *Decoder) Left() int { return len(d.rest) }

func (d *Decoder) fail() { d.rest, d.isDamaged = nil, true }

// Uint reads a number.
func (d *Decoder) Uint() uint64 {
	n, size := binary.Uvarint(d.rest)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

// Below reads a number that must be less than a limit.
func (d *Decoder) Below(limit int) int {
	n := d.Uint()
	if n >= uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// Bool reads a truth value.
func (d *Decoder) Bool() bool { return d.Below(2) == 1 }

// count reads the number of some things that each take a byte or more.
func (d *Decoder) count() int {
	n := d.Uint()
	if n > uint64(len(d.rest)) {
		d.fail()
		return 0
	}
	return int(n)
}

// Bytes reads some bytes.
func (d *Decoder) Bytes() []byte {
	size := d.count()
	data := d.rest[:size:size]
	d.rest = d.rest[size:]
	return data
}

// Text reads a string.
func (d *Decoder) Text() string {
	data := d.Bytes()
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// Strings reads a list of strings.
func (d *Decoder) Strings() []string { return DecodeList(d, d.Text) }

// DecodeList reads what EncodeList wrote.
func DecodeList[T any](d *Decoder, decode func() T) []T {
	list := make([]T, d.count())
	for i := range list {
		list[i] = decode()
	}
	return list
}
