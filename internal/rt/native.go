package rt

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Native is a Java method written in Go. Func0, Proc0 and their kin make one from a Go function that
// takes the thread, the receiver if there is one, and the arguments: a Handle for an object, and bool, int8,
// uint16, int16, int32, int64, float32 or float64 for a primitive. It may return an object as a heap.Ref too.
type Native struct {
	call     func(t *Thread, f Frame) (Value, error)
	function any
}

// Natives are the native methods of one class, by name and descriptor, such as "hashCode()I".
// A key that is only a name stands for every descriptor, and its function may leave out the last parameters.
type Natives map[string]Native

// A Library returns the natives of a class of the JDK, or nil.
type Library func(class string) Natives

// Nothing is the native for a void method that has nothing to do here.
func Nothing() Native { return Proc0(func(*Thread) error { return nil }) }

// Constant is the native for a method whose answer is a fact about this VM.
func Constant[R any](value R) Native { return Func0(func(*Thread) (R, error) { return value, nil }) }

// Find returns the native for a method. fits is false if its Go types are not the method's.
func (l Library) Find(m *loader.Method) (n Native, found, fits bool) {
	natives := l(m.Class.Name)
	if natives == nil {
		return n, false, false
	}
	n, exact := natives[m.Name+m.Descriptor]
	found = exact
	if !found {
		n, found = natives[m.Name]
	}
	return n, found, found && n.fits(m, exact)
}

func (n Native) fits(m *loader.Method, exact bool) bool {
	function, parameter, fits := reflect.TypeOf(n.function), 1, true
	m.ArgumentTypes(func(_ int, t classfile.Type) {
		if parameter < function.NumIn() {
			fits = fits && javaType(function.In(parameter)) == t
		} else {
			fits = fits && !exact
		}
		parameter++
	})
	result := classfile.Void
	if function.NumOut() == 2 {
		result = javaType(function.Out(0))
	}
	return fits && parameter >= function.NumIn() && result == m.Result
}

func javaType(t reflect.Type) classfile.Type {
	switch t.Kind() {
	case reflect.Bool:
		return classfile.Boolean
	case reflect.Int8:
		return classfile.Byte
	case reflect.Uint16:
		return classfile.Char
	case reflect.Int16:
		return classfile.Short
	case reflect.Int32:
		return classfile.Int
	case reflect.Int64:
		return classfile.Long
	case reflect.Float32:
		return classfile.Float
	case reflect.Float64:
		return classfile.Double
	}
	if t == reflect.TypeFor[Handle]() || t == reflect.TypeFor[heap.Ref]() {
		return classfile.Reference
	}
	return 0
}

// argument takes the next argument from a frame. An object's handle is its slot, so it costs nothing.
func argument[T any](t *Thread, f *Frame) (value T) {
	source := f.start
	const wide = 8 // the size of a long or a double, and a bit that no other size has
	f.start = unsafe.Add(source, SlotSize+unsafe.Sizeof(value)&wide)
	if unsafe.Sizeof(value) == unsafe.Sizeof(Handle{}) {
		*(*Handle)(unsafe.Pointer(&value)) = Handle{t, (*heap.Ref)(source)}
		return value
	}
	return *(*T)(source)
}

func result[T any](value T, err error) (Value, error) {
	p := unsafe.Pointer(&value)
	switch unsafe.Sizeof(value) {
	case unsafe.Sizeof(Handle{}):
		return (*Handle)(p).Value(), err
	case 8:
		return *(*Value)(p), err
	case 4:
		return Value(*(*int32)(p)), err
	case 1:
		return Value(*(*int8)(p)), err
	}
	return valueOf(value), err
}

// A BoundNative is a method that is ready to be run in Go.
type BoundNative struct {
	site Site
	call func(t *Thread, f Frame) (Value, error)
	// C is the function that call comes down to, or nil.
	C *CFunction
}

// Site returns that of the method's frame.
func (b *BoundNative) Site() *Site { return &b.site }

// BindNative returns the way to run a native or abstract method. If there is none, running it throws.
func (vm *VM) BindNative(m *loader.Method) *BoundNative {
	if m.IsAbstract() {
		return bind(m, func(t *Thread, f Frame) (Value, error) {
			return 0, t.ClassOfObject(*f.RefSlot(0)).LacksBody(m)
		})
	}
	if attached := vm.attachedTo(m.Class)[m]; attached != nil {
		return attached
	}
	named := vm.namesakeOf(m)
	if n, _, fits := vm.Natives.Find(named); fits && (m.Class.Loader.Trusted || m.Class.Module.IsOfImage()) {
		return n.Bind(m)
	}
	if vm.GoNative != nil {
		if call := vm.GoNative(named); call != nil {
			return bind(m, call)
		}
	}
	if vm.CNative != nil && !m.IsSignaturePolymorphic() {
		if function, call := vm.CNative(named); function != nil {
			return bindC(m, function, call)
		}
	}
	return bind(m, func(*Thread, Frame) (Value, error) { return 0, vm.Unsatisfied(m) })
}

// Unsatisfied returns the error of calling a native method that nothing implements.
func (vm *VM) Unsatisfied(m *loader.Method) error {
	switch polymorphic := m.IsSignaturePolymorphic(); {
	case polymorphic && vm.Classes.Dialect() >= loader.Dialect25:
		return Errorf(UnsupportedOperationException, "VarHandle access mode methods cannot be invoked reflectively")
	case !polymorphic && m.Class.Loader.Trusted && m.Class.Module.Name != "":
		return Errorf(UnsatisfiedLinkError, "'%v': fastjvm does not have this native method of %s", m, m.Class.Module.Name)
	}
	return Errorf(UnsatisfiedLinkError, "'%v'", m)
}

// attachedNatives are the functions behind the native methods of a generated class.
type attachedNatives map[*loader.Method]*BoundNative

// AttachNative makes call the way to run a native method of a generated class that no other thread has seen yet.
// The references among the arguments in f stay current across safepoints.
func (vm *VM) AttachNative(m *loader.Method, call func(t *Thread, f Frame) (Value, error)) {
	vm.AttachC(m, nil, call)
}

// AttachC is AttachNative for a call that comes down to a C function.
func (vm *VM) AttachC(m *loader.Method, function *CFunction, call func(t *Thread, f Frame) (Value, error)) {
	vm.attached.LoadOrStore(m.Class, attachedNatives{})
	vm.attachedTo(m.Class)[m] = bindC(m, function, call)
}

func (vm *VM) attachedTo(c *loader.Class) attachedNatives {
	if natives, found := vm.attached.Load(c); found {
		return natives.(attachedNatives)
	}
	return nil
}

// Bind makes n the way to run m.
func (n Native) Bind(m *loader.Method) *BoundNative { return bind(m, n.call) }

func bindC(m *loader.Method, function *CFunction, call func(t *Thread, f Frame) (Value, error)) *BoundNative {
	b := bind(m, call)
	if !m.IsSynchronized() {
		b.C = function
	}
	return b
}

func bind(m *loader.Method, call func(t *Thread, f Frame) (Value, error)) *BoundNative {
	b := &BoundNative{site: EntrySite(m), call: call}
	if m.IsSynchronized() {
		b.call = func(t *Thread, f Frame) (Value, error) {
			lock, err := t.MonitorOf(m, f)
			if err != nil {
				return 0, err
			}
			held := t.Hold(lock)
			t.Locks.Lock(lock)
			value, err := call(t, f)
			t.Discard(t.Locks.Unlock(held.Ref()))
			return value, err
		}
	}
	return b
}

// EntrySite returns the Site of a frame of m in which only the arguments and the header are set.
func EntrySite(m *loader.Method) Site { return NewScope(m, nil).EntrySite() }

// EntrySite is the function of that name, for a scope whose Body infers no more than the arguments there.
func (s *Scope) EntrySite() Site {
	refs := make([]byte, 0, packedBytes)
	s.Method.ArgumentTypes(func(slot int, t classfile.Type) {
		if t == classfile.Reference {
			refs = AddSlot(refs, int32(slot))
		}
	})
	return s.SiteAt(0, RefMap(refs))
}

// Call runs the method in its frame, which has its arguments and header. ok is false if an exception is pending.
func (b *BoundNative) Call(t *Thread, f Frame) (result Value, ok bool) {
	result, err := b.Attempt(t, f)
	return result, err == nil
}

// ErrDeclined is what an intrinsic returns, before it has changed anything, to have the method's
// bytecode run instead. That is how it throws: the bytecode gives the exact exception and trace.
var ErrDeclined = errors.New("the intrinsic leaves this call to the bytecode")

// Attempt is Call for an intrinsic. The error is nil, ErrThrown, ErrDeclined or ErrUnmounted.
func (b *BoundNative) Attempt(t *Thread, f Frame) (Value, error) {
	t.SetTop(f, &b.site)
	mark := t.handles.count
	result, err := b.call(t, f)
	if err == nil {
		if t.actions.Load() != nil || t.Samples.IsDue() {
			result, err = b.pollBeforeReturn(t, result)
		}
	} else if err != ErrDeclined && err != ErrUnmounted {
		t.Raise(err)
		t.Samples.Spent("")
		err = ErrThrown
	}
	t.handles.count = mark
	return result, err
}

// pollBeforeReturn polls while the native's frame is still there, so that a profile charges it with its own time.
func (b *BoundNative) pollBeforeReturn(t *Thread, result Value) (Value, error) {
	if b.site.Scope.Method.Result != classfile.Reference {
		return result, t.Poll()
	}
	object := t.Hold(result.Ref())
	err := t.Poll()
	return object.Value(), err
}
