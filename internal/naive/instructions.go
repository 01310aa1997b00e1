package naive

import (
	"math"
	"sort"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// s2 reads the signed 16-bit operand of the instruction at pc.
func s2(code []byte, pc int) int { return int(int8(code[pc+1]))<<8 | int(code[pc+2]) }

// hasElement reports whether the array at a depth of the stack has the index just above it.
func hasElement(t *rt.Thread, sp stack, depth int) bool {
	array := sp.ref(depth)
	return array != heap.Null && uint32(sp.int(depth-1)) < uint32(t.Length(array))
}

// element returns what hasElement has checked.
func element[T heap.Primitive](t *rt.Thread, sp stack, depth int, size uint64) *T {
	return (*T)(t.Pointer(sp.ref(depth).Address() + heap.Address(heap.ArrayBase+uint64(sp.int(depth-1))*size)))
}

// noElement returns the exception of an array instruction for which hasElement failed.
func noElement(t *rt.Thread, sp stack, op classfile.Opcode) error {
	depth, _ := classfile.Instruction{Op: op}.StackEffect(nil)
	if sp.ref(depth) == heap.Null {
		return rt.NullPointer()
	}
	return rt.OutOfBounds(sp.int(depth-1), t.Length(sp.ref(depth)))
}

// storeReference is aastore, after the checks that all arrays share.
func storeReference(t *rt.Thread, array heap.Ref, index int32, value heap.Ref) error {
	if value != heap.Null {
		if c := t.ClassOfObject(value); !c.IsSubtypeOf(t.ClassOfObject(array).Component) {
			return rt.BadArrayStore(c)
		}
	}
	t.SetElement(array, index, value)
	return nil
}

// byteFor narrows what bastore stores, since it serves arrays of booleans too.
func byteFor(t *rt.Thread, array heap.Ref, value int32) int8 {
	if t.ClassOfObject(array).Component.Type == classfile.Boolean {
		value &= 1
	}
	return int8(value)
}

// compare is lcmp and its kin, which differ in what they give for NaN.
func compare[T int64 | float32 | float64](a, b T, unordered int32) int32 {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	case a == b:
		return 0
	}
	return unordered
}

// floatRemainder is frem. A remainder is exact, so working in doubles rounds nothing.
func floatRemainder(a, b float32) float32 { return float32(math.Mod(float64(a), float64(b))) }

func tableTarget(code []byte, pc int, key int32) int {
	table := classfile.DecodeSwitch(code, pc)
	low, _ := table.Case(0)
	if i := int(key) - int(low); i >= 0 && i < table.Len() {
		_, target := table.Case(i)
		return target
	}
	return table.Default()
}

func lookupTarget(code []byte, pc int, key int32) int {
	table := classfile.DecodeSwitch(code, pc)
	i := sort.Search(table.Len(), func(i int) bool {
		candidate, _ := table.Case(i)
		return candidate >= key
	})
	if i < table.Len() {
		if candidate, target := table.Case(i); candidate == key {
			return target
		}
	}
	return table.Default()
}

// wide runs the load, store or iinc that the wide at pc modifies, and returns where to go on.
func wide(code []byte, pc int, f rt.Frame, sp stack) (stack, int) {
	in := classfile.Decode(code, pc)
	local := int32(in.A)
	switch pops, pushes := in.StackEffect(nil); {
	case in.Op == classfile.Iinc:
		*f.Slot(local) += rt.Value(in.B)
	case pops == 0:
		sp = sp.load(f, local, pushes.Slots())
	default:
		sp = sp.store(f, local, pops)
	}
	return sp, in.Next
}
