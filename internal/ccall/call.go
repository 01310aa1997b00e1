package ccall

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

var errnoLocation = sync.OnceValue(func() uintptr { return cabi.LibraryFunction("__errno_location") })

// Call calls a function with the arguments in the frame of its native method. Machine code does the same for the commonest functions.
func (t *Thread) Call(function *rt.CFunction, f rt.Frame) (rt.Value, error) {
	if t.depth == len(t.calls) {
		t.calls = append(t.calls, new(cabi.Call))
	}
	call, held := t.calls[t.depth], t.Held()
	buffers := t.setArguments(call, function, f)
	t.depth++
	if function.IsCritical {
		call.Do()
	} else {
		t.InC(call.Do)
	}
	t.depth--
	if buffers.errno != 0 {
		*(*int32)(cabi.Pointer(buffers.errno)) = call.Errno
	}
	if buffers.results != 0 {
		eachResult(&call.Results, function.ResultRegisters, buffers.results, func(register, inBuffer *uint64) { *inBuffer = *register })
	}
	bits := call.Results.Integers[0]
	if IsFloat(function.Result) {
		bits = call.Results.Floats[0]
	}
	return t.ReturnFromC(function, bits, held)
}

// IsFloat reports whether C passes a type in the registers for floats.
func IsFloat(t classfile.Type) bool { return t == classfile.Float || t == classfile.Double }

// buffers are the addresses of what a call is to fill in, or zeros.
type buffers struct{ results, errno uintptr }

func (t *Thread) setArguments(call *cabi.Call, function *rt.CFunction, f rt.Frame) (b buffers) {
	call.Function, call.ErrnoLocation = function.Address.Load(), 0
	call.Stack = slices.Grow(call.Stack[:0], function.StackWords)[:function.StackWords]
	for i := range function.Arguments {
		a := &function.Arguments[i]
		bits := t.bitsOf(a, f)
		switch a.To.Kind {
		case rt.CInteger:
			call.Integers[a.To.Index] = bits
		case rt.CFloat:
			call.Floats[a.To.Index] = bits
		case rt.CStack:
			call.Stack[a.To.Index] = bits
		case rt.CTarget:
			call.Function = uintptr(bits)
		case rt.CResultBuffer:
			b.results = uintptr(bits)
		case rt.CErrnoBuffer:
			b.errno, call.ErrnoLocation = uintptr(bits), errnoLocation()
		}
	}
	return b
}

func (t *Thread) bitsOf(a *rt.CArgument, f rt.Frame) uint64 {
	value := *f.Slot(a.Slot)
	switch {
	case a.From == rt.CEnv:
		return uint64(t.C.Env)
	case a.From == rt.CCell:
		return uint64(uintptr(unsafe.Pointer(t.Cell(a.Cell))))
	case a.From == rt.CRoot:
		return uint64(t.HandleAt(uintptr(f.At(a.Slot))).Address())
	case a.From == rt.CInObject && value.Ref() == heap.Null:
		return uint64(*f.Slot(a.Slot + 1))
	case a.From == rt.CInObject:
		return uint64(uintptr(t.At(value.Ref(), 0))) + uint64(*f.Slot(a.Slot + 1))
	case a.Type.Slots() == 1:
		return uint64(uint32(value))
	}
	return uint64(value)
}

// eachResult pairs registers with their places in a buffer, where the class library gives a float's register 16 bytes.
func eachResult(results *cabi.Results, registers []rt.CPlace, buffer uintptr, visit func(register, inBuffer *uint64)) {
	for _, r := range registers {
		register, size := &results.Integers[r.Index], uintptr(8)
		if r.Kind == rt.CFloat {
			register, size = &results.Floats[r.Index], 16
		}
		visit(register, (*uint64)(cabi.Pointer(buffer)))
		buffer += size
	}
}

// SetResults gives C the registers that Java has written to a buffer.
func SetResults(in *cabi.Incoming, registers []rt.CPlace, buffer uintptr) {
	eachResult(&in.Results, registers, buffer, func(register, inBuffer *uint64) { *register = *inBuffer })
}
