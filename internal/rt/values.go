package rt

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Load reads a field or an element of any type.
func Load(m heap.Memory, object heap.Ref, offset uint32, of classfile.Type) Value {
	return loadAt(m.At(object, offset), of)
}

func loadAt(p unsafe.Pointer, of classfile.Type) Value {
	switch of {
	case classfile.Boolean, classfile.Byte:
		return Value(*(*int8)(p))
	case classfile.Char:
		return Value(*(*uint16)(p))
	case classfile.Short:
		return Value(*(*int16)(p))
	case classfile.Long, classfile.Double:
		return *(*Value)(p)
	default:
		return Value(*(*int32)(p))
	}
}

// Store writes a field or an element of any type.
func (t *Thread) Store(object heap.Ref, offset uint32, of classfile.Type, v Value) {
	if of == classfile.Reference {
		t.SetRef(object, offset, v.Ref())
	} else {
		storeAt(t.At(object, offset), of, v)
	}
}

func storeAt(p unsafe.Pointer, of classfile.Type, v Value) {
	switch of {
	case classfile.Boolean:
		*(*int8)(p) = int8(v & 1)
	case classfile.Byte:
		*(*int8)(p) = int8(v)
	case classfile.Char, classfile.Short:
		*(*int16)(p) = int16(v)
	case classfile.Long, classfile.Double:
		*(*Value)(p) = v
	default:
		*(*int32)(p) = int32(v)
	}
}

// LoadVolatile is Load for a volatile field.
func (t *Thread) LoadVolatile(object heap.Ref, offset uint32, of classfile.Type) Value {
	return LoadVolatileAt(t.At(object, offset), of)
}

// StoreVolatile is Store for a volatile field.
func (t *Thread) StoreVolatile(object heap.Ref, offset uint32, of classfile.Type, v Value) {
	if of == classfile.Reference {
		t.SwapRef(object.Address()+heap.Address(offset), v.Ref())
	} else {
		StoreVolatileAt(t.At(object, offset), of, v)
	}
}

// enclosingWord returns the aligned word round a narrow value, and the value's first bit in it. Go has no atomics below 32 bits.
func enclosingWord(p unsafe.Pointer) (word *uint32, shift uintptr) {
	return (*uint32)(unsafe.Add(p, -(uintptr(p) & 3))), uintptr(p) & 3 * 8
}

// LoadVolatileAt reads a value of any type atomically.
func LoadVolatileAt(p unsafe.Pointer, of classfile.Type) Value {
	if of.Shift() == 3 {
		return Value(atomic.LoadUint64((*uint64)(p)))
	}
	if of == classfile.Boolean {
		of = classfile.Byte
	}
	word, shift := enclosingWord(p)
	return Narrow(Value(atomic.LoadUint32(word)>>shift), of)
}

// StoreVolatileAt writes a primitive atomically.
func StoreVolatileAt(p unsafe.Pointer, of classfile.Type, v Value) {
	switch of.Shift() {
	case 3:
		atomic.StoreUint64((*uint64)(p), uint64(v))
	case 2:
		atomic.StoreUint32((*uint32)(p), uint32(v))
	default:
		word, shift := enclosingWord(p)
		mask := (uint32(1)<<(8<<of.Shift()) - 1) << shift
		for {
			old := atomic.LoadUint32(word)
			if atomic.CompareAndSwapUint32(word, old, old&^mask|uint32(Narrow(v, of))<<shift&mask) {
				return
			}
		}
	}
}

// DoubleToInt is d2i and f2i, which saturate where Go's conversion is undefined.
func DoubleToInt(x float64) int32 {
	switch {
	case x > math.MinInt32 && x < math.MaxInt32:
		return int32(x)
	case x > 0:
		return math.MaxInt32
	case x < 0:
		return math.MinInt32
	}
	return 0
}

// DoubleToLong is d2l and f2l.
func DoubleToLong(x float64) int64 {
	switch {
	case x > math.MinInt64 && x < math.MaxInt64:
		return int64(x)
	case x > 0:
		return math.MaxInt64
	case x < 0:
		return math.MinInt64
	}
	return 0
}
