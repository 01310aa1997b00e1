package loader

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Recipe says how the native method of a class that was generated for a concatenation makes its String.
// Both Go and machine code follow it.
type Recipe struct {
	// Pieces is not empty.
	Pieces []Piece
	// String and Bytes are the classes of the result and of its array. StringSize is the size of a String.
	String, Bytes heap.ClassID
	StringSize    uint32
}

// A Piece is constant text or an argument: a String, an integer, a char or a boolean.
type Piece struct {
	// Of is the argument's type, or Void for constant text.
	Of classfile.Type
	// Text and Coder are as in a String. Zeros follow the text up to a multiple of eight bytes, as in an array.
	Coder int8
	Text  []byte
	Slot  int32
	// BoxOffset, unless it is zero, says that the argument is a wrapper, and where its value is.
	BoxOffset uint32
}
