package invoke

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A joiner is the native that makes one String out of constant text and its arguments.
type joiner []piece

// A piece is constant text or an argument: a String, an integer, a char or a boolean.
type piece struct {
	// of is the argument's type, or Void for constant text.
	of classfile.Type
	// text and coder are as in a String.
	coder int8
	text  []byte
	slot  int32
	// boxOffset, unless it is zero, says that the argument is a wrapper, and where its value is.
	boxOffset uint32
}

// A scratch has room for the text of any primitive.
type scratch [len("-9223372036854775808")]byte

func literalPiece(text string) piece {
	p := piece{of: classfile.Void}
	chars := classfile.DecodeText(text)
	if slices.Max(chars) > math.MaxUint8 {
		p.coder = rt.UTF16
	}
	for _, c := range chars {
		p.text = appendChar(p.text, c, p.coder)
	}
	return p
}

func appendChar(text []byte, c uint16, coder int8) []byte {
	if coder == rt.UTF16 {
		return binary.NativeEndian.AppendUint16(text, c)
	}
	return append(text, byte(c))
}

// render returns the text of a piece, which is valid until the next safepoint or the next use of room.
func (p *piece) render(t *rt.Thread, f rt.Frame, room *scratch) (text []byte, coder int8) {
	if p.of == classfile.Void {
		return p.text, p.coder
	}
	value := *f.Slot(p.slot)
	if p.of == classfile.Reference || p.boxOffset != 0 {
		switch {
		case value.Ref() == heap.Null:
			return append(room[:0], "null"...), rt.Latin1
		case p.boxOffset == 0:
			return t.StringData(value.Ref())
		}
		value = rt.Load(t.Memory, value.Ref(), p.boxOffset, p.of)
	}
	switch p.of {
	case classfile.Boolean:
		return strconv.AppendBool(room[:0], value.Bool()), rt.Latin1
	case classfile.Char:
		if uint16(value) > math.MaxUint8 {
			coder = rt.UTF16
		}
		return appendChar(room[:0], uint16(value), coder), coder
	case classfile.Long:
		return strconv.AppendInt(room[:0], value.Long(), 10), rt.Latin1
	}
	return strconv.AppendInt(room[:0], int64(value.Int()), 10), rt.Latin1
}

// join goes over the pieces twice, to measure and to copy, and so allocates only the result.
func (j joiner) join(t *rt.Thread, f rt.Frame) (rt.Value, error) {
	var room scratch
	length, coder := 0, int8(rt.Latin1)
	for i := range j {
		text, textCoder := j[i].render(t, f, &room)
		length, coder = length+len(text)>>textCoder, coder|textCoder
	}
	if length<<coder > math.MaxInt32 {
		return 0, rt.Errorf(rt.OutOfMemoryError, "Overflow: String length out of range")
	}
	result, err := t.AllocateString(length<<coder, coder)
	if err != nil {
		return 0, err
	}
	rest, _ := t.StringData(result.Ref())
	for i := range j {
		text, textCoder := j[i].render(t, f, &room)
		if textCoder == coder {
			rest = rest[copy(rest, text):]
			continue
		}
		for at, c := range text {
			binary.NativeEndian.PutUint16(rest[2*at:], uint16(c))
		}
		rest = rest[2*len(text):]
	}
	return result.Value(), nil
}
