package intrinsics

import (
	"bytes"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

// A text is the content of a String or of a builder. It is valid until the next safepoint.
type text struct {
	data  []byte
	coder int8
}

// textOf returns the content of a String that is not null.
func textOf(t *rt.Thread, s rt.Handle) text {
	data, coder := t.StringData(s.Ref())
	return text{data, coder & 1}
}

// latin1Of returns the bytes of a String. ok is false if it is null or in UTF-16.
func latin1Of(t *rt.Thread, s rt.Handle) (data []byte, ok bool) {
	if s.IsNull() {
		return nil, false
	}
	x := textOf(t, s)
	return x.data, x.coder == rt.Latin1
}

// borrow returns bytes as a string that must not be kept.
func borrow(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func isASCII(data []byte) bool { return vector.CountASCII(data) == len(data) }

func (x text) length() int { return len(x.data) >> x.coder }

func (x text) slice(from, to int) text { return text{x.data[from<<x.coder : to<<x.coder], x.coder} }

func (x text) at(i int) uint16 {
	if x.coder == rt.Latin1 {
		return uint16(x.data[i])
	}
	return asChars(x.data)[i]
}

// countEqual returns the length of the longest common prefix.
func (x text) countEqual(y text) int {
	if x.coder == y.coder {
		return vector.CountEqual(x.data, y.data) >> x.coder
	}
	i, n := 0, min(x.length(), y.length())
	for i < n && x.at(i) == y.at(i) {
		i++
	}
	return i
}

// copyTo copies to the start of a text whose coder is the same or UTF-16.
func (x text) copyTo(to text) {
	if x.coder == to.coder {
		copy(to.data, x.data)
	} else {
		vector.Widen(asChars(to.data), x.data)
	}
}

// inCoderOf returns x as it would stand in other. ok is false if it cannot, since a String is in UTF-16 only if it must be.
func (x text) inCoderOf(other text) (data []byte, ok bool) {
	if x.coder >= other.coder {
		return x.data, x.coder == other.coder
	}
	wide := text{make([]byte, 2*len(x.data)), rt.UTF16}
	x.copyTo(wide)
	return wide.data, true
}

// index returns where part first starts, from an index within x on, or -1.
func (x text) index(part text, from int) int32 {
	wanted, ok := part.inCoderOf(x)
	for start := from << x.coder; ok; start++ {
		distance := bytes.Index(x.data[start:], wanted)
		if distance < 0 {
			break
		}
		start += distance
		if start&int(x.coder) == 0 { // else the match starts in the middle of a char
			return int32(start >> x.coder)
		}
	}
	return -1
}

// lastIndex returns where part last starts, or -1.
func (x text) lastIndex(part text) int32 {
	wanted, ok := part.inCoderOf(x)
	for end := len(x.data); ok; {
		start := bytes.LastIndex(x.data[:end], wanted)
		if start < 0 {
			break
		}
		if start&int(x.coder) == 0 {
			return int32(start >> x.coder)
		}
		end = start + len(wanted) - 1
	}
	return -1
}
