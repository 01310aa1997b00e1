package naive

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A stack points at the first free slot of an operand stack. Depths count slots from there,
// so the top int is at depth 1 and the top long at depth 2.
//
// Every push writes a whole slot: a processor stalls on a wide load that follows a narrow store.
type stack struct{ free unsafe.Pointer }

const slot = rt.SlotSize

func (s stack) value(depth int) rt.Value { return *(*rt.Value)(unsafe.Add(s.free, -depth*slot)) }
func (s stack) ref(depth int) heap.Ref   { return *(*heap.Ref)(unsafe.Add(s.free, -depth*slot)) }
func (s stack) int(depth int) int32      { return *(*int32)(unsafe.Add(s.free, -depth*slot)) }
func (s stack) long(depth int) int64     { return *(*int64)(unsafe.Add(s.free, -depth*slot)) }
func (s stack) float(depth int) float32  { return *(*float32)(unsafe.Add(s.free, -depth*slot)) }
func (s stack) double(depth int) float64 { return *(*float64)(unsafe.Add(s.free, -depth*slot)) }

func (s stack) pop(slots int) stack { return stack{unsafe.Add(s.free, -slots*slot)} }

// put pops some slots, and pushes a value that takes size slots.
func (s stack) put(pops int, v rt.Value, size int) stack {
	*(*rt.Value)(unsafe.Add(s.free, -pops*slot)) = v
	return stack{unsafe.Add(s.free, (size-pops)*slot)}
}

func (s stack) putRef(pops int, v heap.Ref) stack {
	*(*uint64)(unsafe.Add(s.free, -pops*slot)) = uint64(v)
	return stack{unsafe.Add(s.free, (1-pops)*slot)}
}

func (s stack) putInt(pops int, v int32) stack {
	*(*uint64)(unsafe.Add(s.free, -pops*slot)) = uint64(uint32(v))
	return stack{unsafe.Add(s.free, (1-pops)*slot)}
}

func (s stack) putLong(pops int, v int64) stack {
	*(*int64)(unsafe.Add(s.free, -pops*slot)) = v
	return stack{unsafe.Add(s.free, (2-pops)*slot)}
}

func (s stack) putFloat(pops int, v float32) stack {
	*(*uint64)(unsafe.Add(s.free, -pops*slot)) = uint64(math.Float32bits(v))
	return stack{unsafe.Add(s.free, (1-pops)*slot)}
}

func (s stack) putDouble(pops int, v float64) stack {
	*(*float64)(unsafe.Add(s.free, -pops*slot)) = v
	return stack{unsafe.Add(s.free, (2-pops)*slot)}
}

// load pushes a local that takes size slots.
func (s stack) load(f rt.Frame, local int32, size int) stack {
	*(*rt.Value)(s.free) = *(*rt.Value)(f.At(local))
	return stack{unsafe.Add(s.free, size*slot)}
}

// store pops a value that takes size slots into a local.
func (s stack) store(f rt.Frame, local int32, size int) stack {
	s.free = unsafe.Add(s.free, -size*slot)
	*(*rt.Value)(f.At(local)) = *(*rt.Value)(s.free)
	return s
}

// duplicate copies the top size slots to below the under slots beneath them.
func (s stack) duplicate(size, under int) stack {
	slots := unsafe.Slice((*rt.Value)(s.pop(size+under).free), under+2*size)
	for i := under + size - 1; i >= 0; i-- {
		slots[i+size] = slots[i]
	}
	for i := range size {
		slots[i] = slots[under+size+i]
	}
	return s.pop(-size)
}
