package asm

import "encoding/binary"

// A Buffer is code that is being written, with its labels. Every Assembler embeds one.
type Buffer struct {
	Code []byte
	// FarJumps are the instructions whose distance depends on where the code is put.
	FarJumps []FarJump
	// labels has the offset of each, or Unbound.
	labels     []int32
	references []Reference
}

// A Label is a place in the code, which may be used before it is bound.
type Label int32

// Unbound is the offset of a label that has no place yet.
const Unbound = -1

// A Reference is a distance to a label that is still to be filled in.
type Reference struct {
	To Label
	// At is where the distance goes, and From where it is measured.
	At, From int32
	Form     Form
}

// A Form is a way to encode a distance. Each processor numbers its own after Word.
type Form uint8

// Word is 32 bits.
const Word Form = 0

// A FarJump is a jump or a call, which ends at an offset, to an address outside the code.
type FarJump struct {
	End     int32
	Address uintptr
}

// Reset starts over, in the same memory.
func (b *Buffer) Reset() {
	b.Code, b.FarJumps, b.labels, b.references = b.Code[:0], b.FarJumps[:0], b.labels[:0], b.references[:0]
}

// Bytes returns the code so far.
func (b *Buffer) Bytes() []byte { return b.Code }

// Offset returns that of the next instruction.
func (b *Buffer) Offset() int32 { return int32(len(b.Code)) }

// NewLabel returns one that is unbound. They are numbered in order.
func (b *Buffer) NewLabel() Label {
	b.labels = append(b.labels, Unbound)
	return Label(len(b.labels) - 1)
}

// Bind puts a label at the next instruction.
func (b *Buffer) Bind(l Label) { b.labels[l] = b.Offset() }

// Here returns a new label for the next instruction.
func (b *Buffer) Here() Label {
	l := b.NewLabel()
	b.Bind(l)
	return l
}

// OffsetOf returns that of a label.
func (b *Buffer) OffsetOf(l Label) int32 { return b.labels[l] }

// Number appends the low bytes of n.
func (b *Buffer) Number(n int64, bytes int) {
	b.Code = binary.LittleEndian.AppendUint64(b.Code, uint64(n))[:len(b.Code)+bytes]
}

// Distance appends 32 bits that say how far a label is from an offset.
func (b *Buffer) Distance(to Label, from int32) {
	b.Refer(Reference{To: to, At: b.Offset(), From: from})
	b.Number(0, 4)
}

// Refer notes a distance for Resolve.
func (b *Buffer) Refer(r Reference) { b.references = append(b.references, r) }

// Resolve fills in each reference, through encode unless it is a Word. It reports false as soon as encode does.
func (b *Buffer) Resolve(encode func(r Reference, distance int32) bool) bool {
	for _, r := range b.references {
		switch distance := b.labels[r.To] - r.From; {
		case b.labels[r.To] == Unbound:
			panic("a label has not been bound")
		case r.Form == Word:
			binary.LittleEndian.PutUint32(b.Code[r.At:], uint32(distance))
		case !encode(r, distance):
			return false
		}
	}
	return true
}
