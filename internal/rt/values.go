package rt

import (
	"math"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Load reads a field or an element of any type.
func (t *Thread) Load(object heap.Ref, offset uint32, of classfile.Type) Value {
	switch p := t.At(object, offset); of {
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
	switch p := t.At(object, offset); of {
	case classfile.Boolean:
		*(*int8)(p) = int8(v & 1)
	case classfile.Byte:
		*(*int8)(p) = int8(v)
	case classfile.Char, classfile.Short:
		*(*int16)(p) = int16(v)
	case classfile.Long, classfile.Double:
		*(*Value)(p) = v
	case classfile.Reference:
		t.SetRef(object, offset, v.Ref())
	default:
		*(*int32)(p) = int32(v)
	}
}

// LoadVolatile is Load for a volatile field. Go has no atomics below 32 bits, so it reads the enclosing word.
func (t *Thread) LoadVolatile(object heap.Ref, offset uint32, of classfile.Type) Value {
	if of.Shift() == 3 {
		return Value(atomic.LoadUint64(heap.Field[uint64](t.Memory, object, offset)))
	}
	if of == classfile.Boolean {
		of = classfile.Byte
	}
	return Narrow(Value(atomic.LoadUint32(heap.Field[uint32](t.Memory, object, offset&^3))>>(offset&3*8)), of)
}

// StoreVolatile is Store for a volatile field.
func (t *Thread) StoreVolatile(object heap.Ref, offset uint32, of classfile.Type, v Value) {
	switch {
	case of == classfile.Reference:
		t.SwapRef(object.Address()+heap.Address(offset), v.Ref())
	case of.Shift() == 3:
		atomic.StoreUint64(heap.Field[uint64](t.Memory, object, offset), uint64(v))
	case of.Shift() == 2:
		atomic.StoreUint32(heap.Field[uint32](t.Memory, object, offset), uint32(v))
	default:
		word, shift := heap.Field[uint32](t.Memory, object, offset&^3), offset&3*8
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
