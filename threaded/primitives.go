package threaded

import (
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// This file has the small functions that the generated closures use. Go must inline
// all but isInstance and remainder: a real call would give a closure a Go frame.

// pointerAt returns the pointer that an immediate operand holds. What it points to lives as long as the closure.
// Go takes the result never to be nil. The directive is for programs built with -race, which would refuse it.
//
//go:nocheckptr
func pointerAt(address uint64) unsafe.Pointer { return unsafe.Add(nil, address) }

// opAt returns the closure at an address. A func value is a pointer to its closure.
func opAt(closure unsafe.Pointer) op { return *(*op)(unsafe.Pointer(&closure)) }

func (o op) address() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&o)) }

// restartAt returns the d with which a closure has dispatch go on from its first call
// instruction, or return to Go if next is nil.
func restartAt(next op) rt.Value { return rt.Value(uintptr(next.address())) }

// orRestart returns what a loop of single steps calls after a closure that returned d and next, or nil to return to Go.
func orRestart(next op, d rt.Value) op {
	if next == nil {
		return *(*op)(unsafe.Pointer(&d)) // which may be nil, unlike a result of pointerAt
	}
	return next
}

func entryOf(m *loader.Method) op { return opAt(atomic.LoadPointer(&m.Entry)) }

// anywhere returns the memory that Unsafe means by an object and an offset. An access
// outside the heap may fault, so the thread first records where it stands.
func anywhere(t *rt.Thread, f rt.Frame, s *site, object heap.Ref, offset int64) unsafe.Pointer {
	if object == heap.Null {
		t.SetTop(f, &s.Site)
		return pointerAt(uint64(offset))
	}
	return t.Pointer(object.Address() + heap.Address(offset))
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// quotient divides by a constant d, given 2^64/d rounded up, which is exact for 32 bits.
func quotient(x int32, reciprocal uint64) int32 {
	sign := x >> 31
	q, _ := bits.Mul64(reciprocal, uint64(uint32(x^sign-sign)))
	return int32(q) ^ sign - sign
}

// longQuotient divides by a constant, given its ir.LongReciprocal.
func longQuotient(x int64, reciprocal uint64, shift uint32) int64 {
	sign := x >> 63
	q, _ := bits.Mul64(reciprocal, uint64(x^sign-sign))
	return int64(q>>(shift&63)) ^ sign - sign
}

func multiplyHigh(x, y int64) int64 {
	high, _ := bits.Mul64(uint64(x), uint64(y))
	return int64(high) - x>>63&y - y>>63&x
}

// remainder is drem. math.Mod is exact but slow, so whole numbers go another way.
func remainder(x, y float64) float64 {
	const exact = 1 << 53
	if x >= 0 && x < exact && y >= 1 && y < exact && float64(int64(x)) == x && float64(int64(y)) == y {
		return math.Copysign(float64(int64(x)%int64(y)), x)
	}
	return math.Mod(x, y)
}

// plainlyExtends reports whether one load shows that class extends super. If not, it still may.
func plainlyExtends(m heap.Memory, class, super heap.ClassID) bool {
	return class == super || m.Shape(class).Supers[m.Shape(super).Depth%heap.DisplaySize] == super
}

func isInstance(m heap.Memory, object heap.Ref, class heap.ClassID) bool {
	return m.ClassOf(object) == class ||
		object != heap.Null && loader.ClassOf(m.ShapeOf(object)).IsSubtypeOf(loader.ClassOf(m.Shape(class)))
}

// findKey returns the index of key among n ascending keys, or n.
//
//go:nocheckptr
func findKey(keys uint64, n uint32, key int32) uint32 {
	for low, high := uint32(0), n; low < high; {
		middle := (low + high) / 2
		if found := *(*int32)(unsafe.Add(nil, keys+uint64(middle)*4)); found == key {
			return middle
		} else if found < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return n
}

func count(m heap.Memory, counter uint32) uint32 {
	word := m.Word(heap.Word(counter))
	*word++
	return *word
}
