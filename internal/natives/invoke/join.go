package invoke

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A joiner is the native that makes one String out of constant text and its arguments.
type joiner []loader.Piece

// A scratch has room for the text of any primitive.
type scratch [len("-9223372036854775808")]byte

func literalPiece(text string) loader.Piece {
	p := loader.Piece{Of: classfile.Void}
	chars := classfile.DecodeText(text)
	if slices.Max(chars) > math.MaxUint8 {
		p.Coder = rt.UTF16
	}
	p.Text = make([]byte, 0, len(chars)<<p.Coder+heap.Alignment)
	for _, c := range chars {
		p.Text = appendChar(p.Text, c, p.Coder)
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
func render(t *rt.Thread, p *loader.Piece, f rt.Frame, room *scratch) (text []byte, coder int8) {
	if p.Of == classfile.Void {
		return p.Text, p.Coder
	}
	value := *f.Slot(p.Slot)
	if p.Of == classfile.Reference || p.BoxOffset != 0 {
		switch {
		case value.Ref() == heap.Null:
			return append(room[:0], "null"...), rt.Latin1
		case p.BoxOffset == 0:
			return t.StringData(value.Ref())
		}
		value = rt.Load(t.Memory, value.Ref(), p.BoxOffset, p.Of)
	}
	switch p.Of {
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
		text, textCoder := render(t, &j[i], f, &room)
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
		text, textCoder := render(t, &j[i], f, &room)
		if textCoder == coder {
			rest = rest[copy(rest, text):]
			continue
		}
		vector.Widen(unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(rest))), len(rest)/2), text)
		rest = rest[2*len(text):]
	}
	return result.Value(), nil
}
