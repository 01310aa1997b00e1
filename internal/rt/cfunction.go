package rt

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A CFunction says how the frame of a native method becomes a call of C. Go follows it, and so does machine code.
type CFunction struct {
	// Address is zero while the function is still to be found, and if an argument has it.
	Address   atomic.Uintptr
	Arguments []CArgument
	// StackWords is how many words of them are passed on the stack.
	StackWords int
	// Result is the type that C returns. A reference is the address of a root, or zero.
	Result classfile.Type
	// IsCritical says that the thread stays running, so that objects stay where they are. C must then neither block nor call back.
	IsCritical bool
	// ResultRegisters are those that are copied to the CResultBuffer.
	ResultRegisters []CPlace
}

// A CArgument is one value for C.
type CArgument struct {
	From CSource
	// Slot and Type are those of the method's argument. Cell is for CCell.
	Slot int32
	Type classfile.Type
	Cell heap.Cell
	To   CPlace
}

// A CSource says what a CArgument is made of.
type CSource uint8

// The sources.
const (
	// CValue is the primitive in the slot.
	CValue CSource = iota
	// CRoot is the address of the slot, or zero if it holds null.
	CRoot
	// CInObject is the address of the object in the slot, or zero for null, plus the long that follows.
	CInObject
	// CCell is the address of a cell.
	CCell
	// CEnv is the thread's JNIEnv.
	CEnv
)

// A CPlace is where a value goes. Index counts the registers for arguments, or for results, of that kind; or the words on the stack.
type CPlace struct {
	Kind  CPlaceKind
	Index int
}

// A CPlaceKind is a kind of CPlace.
type CPlaceKind uint8

// The kinds. The last three are addresses that C is not given.
const (
	// CInteger has one register more than there are for arguments, as cabi.Call does.
	CInteger CPlaceKind = iota
	CFloat
	CStack
	CTarget
	CResultBuffer
	CErrnoBuffer
)

// A CState is a thread's part in calls of C.
type CState struct {
	// Env is the thread's JNIEnv, or zero.
	Env uintptr
	// Record is nil until the thread has been in C.
	Record CThread
	// CallsDirectly says that machine code may call C itself, and Stack is where it last began to run on C's stack.
	CallsDirectly bool
	// hasCalledBack says that the function that the thread is in has called the VM.
	hasCalledBack bool
	Stack         uintptr
	// criticals counts the arrays that C has been promised will not move.
	criticals int
}

// A CThread is the record of a thread that has been in C.
type CThread interface {
	// Returned follows a call of C that has called the VM, once its handles are released.
	Returned()
	// Retired is called as the thread leaves the VM. It is safe.
	Retired()
}

// EnterC makes the thread safe for a call of C. The time there counts as the thread's own.
func (t *Thread) EnterC() {
	t.setSafe(true)
	t.running.Unlock()
}

// LeaveC undoes EnterC.
func (t *Thread) LeaveC() {
	t.running.Lock()
	t.HasLeftC()
}

// HasLeftC is the rest of LeaveC, for machine code that has taken the thread's lock.
func (t *Thread) HasLeftC() {
	if t.resting {
		t.rejoinWorld()
	}
	t.setSafe(false)
	t.endIfHalted()
}

// FromC does what C asks of a thread that is in it. The handles that body makes last until C returns.
func (t *Thread) FromC(body func()) {
	t.LeaveC()
	t.C.hasCalledBack = false // for the calls of C that body makes
	body()
	t.C.hasCalledBack = true
	t.EnterC()
}

// FromCThread is FromC for a guest whose system thread is C's own. It reports false if the VM has halted.
func (t *Thread) FromCThread(body func()) bool {
	return t.enter(func() error {
		t.C.hasCalledBack = false
		body()
		return nil
	}) == nil
}

// ReturnFromC gives the result of a function from its register. held is what Held was before the call.
func (t *Thread) ReturnFromC(function *CFunction, bits uint64, held int) (result Value, err error) {
	switch {
	case t.exception != heap.Null:
		err = ErrThrown
	case function.Result == classfile.Reference:
		result = t.HandleAt(uintptr(bits)).Value()
	default:
		result = FromCBits(bits, function.Result)
	}
	if t.C.hasCalledBack {
		t.C.hasCalledBack = false
		t.Release(held)
		t.C.Record.Returned()
	}
	return result, err
}

// FromCBits returns the primitive that C has passed in a register.
func FromCBits(bits uint64, of classfile.Type) Value {
	if of == classfile.Boolean {
		return BoolValue(uint8(bits) != 0)
	}
	return Narrow(Value(bits), of)
}

// FinishC is the end of Attempt, for machine code that has called the function itself.
func (b *BoundNative) FinishC(t *Thread, bits uint64, held int) (Value, error) {
	defer t.Release(held)
	result, err := t.ReturnFromC(b.C, bits, held)
	if err == nil {
		return b.pollBeforeReturn(t, result)
	}
	return 0, err
}

// HandleAt returns the handle whose root is at an address that Address has given.
func (t *Thread) HandleAt(address uintptr) Handle {
	return Handle{t, *(**heap.Ref)(unsafe.Pointer(&address))}
}

// Address is the form in which C has a handle: that of its root, or zero for null.
func (h Handle) Address() uintptr {
	if h.IsNull() {
		return 0
	}
	return uintptr(unsafe.Pointer(h.root))
}

// BeginCritical holds off collections until as many calls of EndCritical. The first is a safepoint.
// Meanwhile the thread's own objects go to the old space once eden is full.
func (t *Thread) BeginCritical() {
	if t.C.criticals == 0 && !t.VM.criticals.TryRLock() {
		t.Blocking(t.VM.criticals.RLock)
	}
	t.C.criticals++
}

// EndCritical may be called while the thread is safe. It does nothing if there is no section to end.
func (t *Thread) EndCritical() {
	if t.C.criticals == 1 {
		t.VM.criticals.RUnlock()
	}
	t.C.criticals = max(t.C.criticals-1, 0)
}

// retire ends the sections that C has left open.
func (c *CState) retire(t *Thread) {
	for c.criticals > 0 {
		t.EndCritical()
	}
	if c.Record != nil {
		c.Record.Retired()
	}
}

// WithoutC is the message for something that a build which cannot call C is asked to do.
func WithoutC(task string) string {
	const remedy = `use the command that is built without the tag static or, in Go, import _ "github.com/fastjvm/fastjvm/native"`
	return fmt.Sprintf("fastjvm cannot %s in a static build: %s", task, remedy)
}
