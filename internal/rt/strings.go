package rt

import (
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The values of String.coder.
const (
	Latin1 = 0
	UTF16  = 1
)

// NewString makes a String from text in standard or modified UTF-8.
func (t *Thread) NewString(text string) (Handle, error) {
	if classfile.IsASCII(text) {
		return t.newString(unsafe.Slice(unsafe.StringData(text), len(text)), Latin1)
	}
	return t.NewStringFromChars(classfile.DecodeText(text))
}

// NewStringFromChars makes a String. chars must not be in the Java heap.
func (t *Thread) NewStringFromChars(chars []uint16) (Handle, error) {
	if slices.ContainsFunc(chars, func(c uint16) bool { return c > 0xFF }) {
		return t.newString(unsafe.Slice((*byte)(unsafe.Pointer(&chars[0])), 2*len(chars)), UTF16)
	}
	s, err := t.AllocateString(len(chars), Latin1)
	if err == nil {
		narrow, _ := t.StringData(s.Ref())
		for i, c := range chars {
			narrow[i] = byte(c)
		}
	}
	return s, err
}

func (t *Thread) newString(data []byte, coder int8) (Handle, error) {
	s, err := t.AllocateString(len(data), coder)
	if err == nil {
		blank, _ := t.StringData(s.Ref())
		copy(blank, data)
	}
	return s, err
}

// AllocateString makes a String of size bytes, which the caller must fill in through StringData.
func (t *Thread) AllocateString(size int, coder int8) (Handle, error) {
	h, err := t.NewArray(t.VM.Classes.Primitive(classfile.Byte), size)
	if err != nil {
		return Handle{}, err
	}
	known := &t.VM.Known
	s, err := t.allocateShape(known.String.ID)
	if err != nil {
		return Handle{}, err
	}
	t.SetRef(s, known.StringValue, h.Ref())
	*heap.Field[int8](t.Memory, s, known.StringCoder) = coder
	*h.root = s
	return h, nil
}

// StringData returns the bytes of a String, valid until the next safepoint, and its coder.
func (t *Thread) StringData(s heap.Ref) (data []byte, coder int8) {
	known := &t.VM.Known
	return heap.Elements[byte](t.Memory, t.GetRef(s, known.StringValue)), *heap.Field[int8](t.Memory, s, known.StringCoder)
}

// chars returns a copy of a String's chars.
func (h Handle) chars() []uint16 {
	data, coder := h.t.StringData(*h.root)
	if coder == UTF16 {
		return slices.Clone(unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/2))
	}
	chars := make([]uint16, len(data))
	for i, c := range data {
		chars[i] = uint16(c)
	}
	return chars
}

// Name returns a String in modified UTF-8, as class files spell names; "" for null.
func (h Handle) Name() string {
	if h.IsNull() {
		return ""
	}
	if data, coder := h.t.StringData(*h.root); coder == Latin1 {
		if text := string(data); classfile.IsASCII(text) {
			return text
		}
	}
	return classfile.EncodeText(h.chars())
}

// Text returns a String in UTF-8; "" for null.
func (h Handle) Text() string { return classfile.StandardText(h.Name()) }

// Intern returns the interned String for text in modified UTF-8.
func (t *Thread) Intern(text string) (Handle, error) {
	if classfile.IsASCII(text) {
		if r := t.VM.interned.Find(t, unsafe.Slice(unsafe.StringData(text), len(text)), Latin1, heap.Null); r != heap.Null {
			return t.Hold(r), nil
		}
	}
	s, err := t.NewString(text)
	if err == nil {
		*s.root = t.InternString(s)
	}
	return s, err
}

// InternString is String.intern.
func (t *Thread) InternString(s Handle) heap.Ref {
	data, coder := t.StringData(s.Ref())
	return t.VM.interned.Find(t, data, coder, s.Ref())
}

// IsInterned reports whether a String is the interned one for its text.
func (t *Thread) IsInterned(s heap.Ref) bool {
	data, coder := t.StringData(s)
	return t.VM.interned.Find(t, data, coder, heap.Null) == s
}

// InternedStrings returns those that have not been collected. The world must be stopped.
func (vm *VM) InternedStrings() (strings []heap.Ref) {
	vm.interned.Sweep(func(s *heap.Ref) { strings = append(strings, *s) })
	return strings
}
