package linker

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An upcall is a C function that calls a method handle, all of whose types are primitive.
type upcall struct {
	host       *ccall.Host
	target     *rt.Global
	parameters []classfile.Type
	places     []rt.CPlace
	result     classfile.Type
	// inBuffer are the registers whose values the target writes to its first argument, if it has such a buffer.
	inBuffer []rt.CPlace
}

func (l *linker) makeUpcall(t *rt.Thread, target, _, convention rt.Handle, hasResultBuffer bool) (int64, error) {
	u := &upcall{host: l.host, target: t.NewGlobal(target.Ref())}
	u.parameters, u.result = typesOf(target.Get("type"))
	storages := convention.Get("argRegs")
	for i := range storages.Length() {
		u.places = append(u.places, placeOf(storages.Element(i), argumentRegisters))
	}
	if hasResultBuffer {
		u.inBuffer = resultPlaces(convention.Get("retRegs"))
	}
	address, err := cabi.NewEntry(u.serve)
	if err != nil {
		return 0, rt.Errorf(rt.OutOfMemoryError, "%v", err)
	}
	l.upcalls.Store(address, u.target)
	return int64(address), nil
}

func (l *linker) freeUpcall(_ *rt.Thread, address int64) (bool, error) {
	target, found := l.upcalls.LoadAndDelete(uintptr(address))
	if found {
		target.(*rt.Global).Release()
	}
	return found && cabi.FreeEntry(uintptr(address)), nil
}

func (l *linker) freeUpcalls() {
	for address := range l.upcalls.Range {
		cabi.FreeEntry(address.(uintptr))
	}
}

// serve gives C zeros once the VM has halted.
func (u *upcall) serve(in *cabi.Incoming) {
	t := u.host.Caller(in)
	if t == nil {
		var err error
		if t, err = u.host.Attach(in, attachDaemon); err != nil {
			return
		}
		_ = t.DetachAtExit() // or else it stays attached, as a daemon
	}
	t.Serve(func() {
		if err := u.call(t.Thread, in); err != nil {
			// The class library catches what the target throws, so this is a lack of stack or of memory.
			t.VM.Complain(t.Thread, fmt.Sprintf("Uncaught exception in an upcall: %v\n", t.Describe(err)))
			t.Halt(1)
		}
	})
}

func attachDaemon(t *rt.Thread) error {
	name, err := t.HoldResult(t.CallStatic("java/lang/Thread", "genThreadName", "()Ljava/lang/String;"))
	if err != nil {
		return err
	}
	return t.Attach(t.HoldCell(t.VM.MainGroup), name.Text(), true)
}

func (u *upcall) call(t *rt.Thread, in *cabi.Incoming) error {
	var buffer uintptr
	if u.inBuffer != nil {
		var pinner runtime.Pinner // which also keeps it off the stack
		defer pinner.Unpin()
		room := new([8]uint64) // for four vectors
		pinner.Pin(room)
		buffer = uintptr(unsafe.Pointer(room))
	}
	const usualSlots = 16
	slots := append(make([]rt.Value, 0, usualSlots), rt.Value(u.target.Ref()))
	for i, parameter := range u.parameters {
		slots = append(slots, rt.FromCBits(bitsAt(in, u.places[i], buffer), parameter))
		if parameter.Slots() == 2 {
			slots = append(slots, 0)
		}
	}
	result, err := t.Invoke(linking.HandleEntry(t.VM, u.target.Ref()), slots)
	switch {
	case u.inBuffer != nil:
		ccall.SetResults(in, u.inBuffer, buffer)
	case ccall.IsFloat(u.result):
		in.Results.Floats[0] = uint64(result)
	default:
		in.Results.Integers[0] = uint64(result)
	}
	return err
}

func bitsAt(in *cabi.Incoming, place rt.CPlace, buffer uintptr) uint64 {
	switch place.Kind {
	case rt.CInteger:
		return in.Integers[place.Index]
	case rt.CFloat:
		return in.Floats[place.Index]
	case rt.CStack:
		return *(*uint64)(cabi.Pointer(in.Stack + 8*uintptr(place.Index)))
	}
	return uint64(buffer)
}
