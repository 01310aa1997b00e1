package jni

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// chars are those of a String, valid until the next safepoint. One of the two slices has them.
type chars struct {
	narrow []byte
	wide   []uint16
}

func (e *env) charsOf(s rt.Handle) chars {
	data, coder := e.StringData(s.Ref())
	if coder == rt.Latin1 {
		return chars{narrow: data}
	}
	return chars{wide: unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/2)}
}

func (c chars) length() int { return len(c.narrow) + len(c.wide) }

func (c chars) at(i int) uint16 {
	if c.wide != nil {
		return c.wide[i]
	}
	return uint16(c.narrow[i])
}

func (c chars) region(start, length int32) (chars, error) {
	switch end := int(start) + int(length); {
	case start < 0 || length < 0 || end > c.length():
		return chars{}, rt.Errorf("java/lang/StringIndexOutOfBoundsException", "")
	case c.wide != nil:
		return chars{wide: c.wide[start:end]}, nil
	default:
		return chars{narrow: c.narrow[start:end]}, nil
	}
}

func (c chars) copyTo(address uintptr) {
	into := cArray[uint16](address, c.length())
	copy(into, c.wide)
	for i, char := range c.narrow {
		into[i] = uint16(char)
	}
}

// sizeInUTF is in bytes of modified UTF-8 (JVMS §4.4.7).
func sizeInUTF(char uint16) int {
	switch {
	case char != 0 && char < 0x80:
		return 1
	case char < 0x800:
		return 2
	}
	return 3
}

func (c chars) sizeInUTF() (size int) {
	for i := range c.length() {
		size += sizeInUTF(c.at(i))
	}
	return size
}

// encodeTo writes modified UTF-8 of a known size, and a zero.
func (c chars) encodeTo(address uintptr, size int) {
	into := cArray[byte](address, size+1)[:0]
	for i := range c.length() {
		switch char := c.at(i); sizeInUTF(char) {
		case 1:
			into = append(into, byte(char))
		case 2:
			into = append(into, 0xC0|byte(char>>6), 0x80|byte(char&0x3F))
		default:
			into = append(into, 0xE0|byte(char>>12), 0x80|byte(char>>6&0x3F), 0x80|byte(char&0x3F))
		}
	}
	into[:size+1][size] = 0
}

func newString(e *env, address uintptr, length int32) (rt.Handle, error) {
	if length < 0 {
		return rt.Handle{}, rt.Errorf(rt.NegativeArraySizeException, "%d", length)
	}
	return e.NewStringFromChars(cArray[uint16](address, int(length)))
}

func newStringUTF(e *env, s text) (rt.Handle, error) {
	if s == 0 {
		return rt.Handle{}, nil
	}
	bytes := cabi.Text(uintptr(s))
	if classfile.IsASCII(bytes) {
		return e.NewString(bytes)
	}
	var room [128]uint16
	return e.NewStringFromChars(appendDecoded(room[:0], bytes))
}

func isContinuation(b byte) bool { return b&0xC0 == 0x80 }

// appendDecoded makes of bad modified UTF-8 what HotSpot does: a byte that starts no sequence is a char,
// and there are as many chars as bytes that continue none.
func appendDecoded(decoded []uint16, bytes string) []uint16 {
	count := 0
	for i := range len(bytes) {
		if !isContinuation(bytes[i]) {
			count++
		}
	}
	for range count {
		char, size := uint16(bytes[0]), 1
		switch {
		case char>>5 == 0b110 && len(bytes) > 1 && isContinuation(bytes[1]):
			char, size = char&0x1F<<6|uint16(bytes[1]&0x3F), 2
		case char>>4 == 0b1110 && len(bytes) > 2 && isContinuation(bytes[1]) && isContinuation(bytes[2]):
			char, size = char<<12|uint16(bytes[1]&0x3F)<<6|uint16(bytes[2]&0x3F), 3
		}
		decoded, bytes = append(decoded, char), bytes[size:]
	}
	return decoded
}

func getStringLength(e *env, s rt.Handle) (int32, error) { return int32(e.charsOf(s).length()), nil }

func getStringUTFLengthAsLong(e *env, s rt.Handle) (int64, error) {
	return int64(e.charsOf(s).sizeInUTF()), nil
}

func getStringUTFLength(e *env, s rt.Handle) (int32, error) {
	return int32(min(e.charsOf(s).sizeInUTF(), math.MaxInt32-1)), nil
}

func getStringChars(e *env, s rt.Handle, isCopy *bool) (uintptr, error) {
	c := e.charsOf(s)
	address, err := allocate(2 * (c.length() + 1))
	if err == nil {
		tell(isCopy, true)
		c.copyTo(address)
		cArray[uint16](address, c.length()+1)[c.length()] = 0
	}
	return address, err
}

func getStringUTFChars(e *env, s rt.Handle, isCopy *bool) (uintptr, error) {
	c := e.charsOf(s)
	size := c.sizeInUTF()
	address, err := allocate(size + 1)
	if err == nil {
		tell(isCopy, true)
		c.encodeTo(address, size)
	}
	return address, err
}

func releaseCopy(_ *env, _ rt.Handle, address uintptr) error {
	cabi.Free.Call(address)
	return nil
}

func getStringRegion(e *env, s rt.Handle, start, length int32, buffer uintptr) error {
	region, err := e.charsOf(s).region(start, length)
	region.copyTo(buffer)
	return err
}

func getStringUTFRegion(e *env, s rt.Handle, start, length int32, buffer uintptr) error {
	region, err := e.charsOf(s).region(start, length)
	if err == nil && buffer != 0 {
		region.encodeTo(buffer, region.sizeInUTF())
	}
	return err
}

func getStringCritical(e *env, s rt.Handle, isCopy *bool) (uintptr, error) {
	if e.charsOf(s).wide == nil {
		return getStringChars(e, s, isCopy)
	}
	return getPrimitiveArrayCritical(e, s.Get("value"), isCopy)
}

func releaseStringCritical(e *env, s rt.Handle, address uintptr) error {
	if e.charsOf(s).wide == nil {
		return releaseCopy(e, s, address)
	}
	return releasePrimitiveArrayCritical(e)
}
