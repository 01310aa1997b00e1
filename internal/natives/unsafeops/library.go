// Package unsafeops holds the natives of jdk.internal.misc.Unsafe and ScopedMemoryAccess.
//
// Unsafe names memory by an object and an offset. The offset of a field is loader.Field.Offset,
// in the instance or in its class's statics object. With a null object the offset is an
// address outside the heap, and a fault there becomes an InternalError.
package unsafeops

import (
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(allocator *memory.Allocator) rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case "jdk/internal/misc/Unsafe":
			return unsafeNatives(offHeap{allocator})
		case "jdk/internal/misc/ScopedMemoryAccess":
			return scopedMemoryAccessNatives()
		}
		return nil
	}
}

func unsafeNatives(blocks offHeap) rt.Natives {
	return rt.Natives{
		"registerNatives": rt.Nothing(),

		"getBoolean": rt.Func3(getBoolean), "putBoolean": rt.Proc4(put[bool]),
		"getByte": rt.Func3(get[int8]), "putByte": rt.Proc4(put[int8]),
		"getChar": rt.Func3(get[uint16]), "putChar": rt.Proc4(put[uint16]),
		"getShort": rt.Func3(get[int16]), "putShort": rt.Proc4(put[int16]),
		"getInt": rt.Func3(get[int32]), "putInt": rt.Proc4(put[int32]),
		"getLong": rt.Func3(get[int64]), "putLong": rt.Proc4(put[int64]),
		"getFloat": rt.Func3(get[float32]), "putFloat": rt.Proc4(put[float32]),
		"getDouble": rt.Func3(get[float64]), "putDouble": rt.Proc4(put[float64]),
		"getReference": rt.Func3(getReference), "putReference": rt.Proc4(putReference),

		"getBooleanVolatile": rt.Func3(getBooleanVolatile), "putBooleanVolatile": rt.Proc4(putVolatile[bool]),
		"getByteVolatile": rt.Func3(getVolatile[int8]), "putByteVolatile": rt.Proc4(putVolatile[int8]),
		"getCharVolatile": rt.Func3(getVolatile[uint16]), "putCharVolatile": rt.Proc4(putVolatile[uint16]),
		"getShortVolatile": rt.Func3(getVolatile[int16]), "putShortVolatile": rt.Proc4(putVolatile[int16]),
		"getIntVolatile": rt.Func3(getVolatile[int32]), "putIntVolatile": rt.Proc4(putVolatile[int32]),
		"getLongVolatile": rt.Func3(getVolatile[int64]), "putLongVolatile": rt.Proc4(putVolatile[int64]),
		"getFloatVolatile": rt.Func3(getVolatile[float32]), "putFloatVolatile": rt.Proc4(putVolatile[float32]),
		"getDoubleVolatile": rt.Func3(getVolatile[float64]), "putDoubleVolatile": rt.Proc4(putVolatile[float64]),
		"getReferenceVolatile": rt.Func3(getReference), "putReferenceVolatile": rt.Proc4(putReferenceVolatile),

		"compareAndSetInt":            rt.Func5(compareAndSet[int32]),
		"compareAndSetLong":           rt.Func5(compareAndSet[int64]),
		"compareAndSetReference":      rt.Func5(compareAndSetReference),
		"compareAndExchangeInt":       rt.Func5(compareAndExchange[int32]),
		"compareAndExchangeLong":      rt.Func5(compareAndExchange[int64]),
		"compareAndExchangeReference": rt.Func5(compareAndExchangeReference),
		"loadFence":                   rt.Proc0(fullFence),
		"storeFence":                  rt.Proc0(fullFence),
		"fullFence":                   rt.Proc0(fullFence),

		"allocateMemory0":   rt.Func2(blocks.allocate),
		"reallocateMemory0": rt.Func3(blocks.reallocate),
		"freeMemory0":       rt.Proc2(blocks.free),
		"setMemory0":        rt.Proc5(setMemory),
		"copyMemory0":       rt.Proc6(copyMemory),
		"copySwapMemory0":   rt.Proc7(copySwapMemory),

		"objectFieldOffset0":      rt.Func2(objectFieldOffset),
		"objectFieldOffset1":      rt.Func3(namedFieldOffset),
		"staticFieldOffset0":      rt.Func2(staticFieldOffset),
		"staticFieldBase0":        rt.Func2(staticFieldBase),
		"arrayBaseOffset0":        rt.Func2(arrayBaseOffset),
		"arrayIndexScale0":        rt.Func2(arrayIndexScale),
		"shouldBeInitialized0":    rt.Func2(shouldBeInitialized),
		"ensureClassInitialized0": rt.Proc2(ensureClassInitialized),
		"allocateInstance":        rt.Func2(allocateInstance),
		"defineClass0":            rt.Func7(defineClass),

		"park":            rt.Proc3(park),
		"unpark":          rt.Proc2(unpark),
		"throwException":  rt.Proc2(throwException),
		"getLoadAverage0": rt.Func3(getLoadAverage),
	}
}
