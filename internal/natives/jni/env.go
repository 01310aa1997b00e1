package jni

import (
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A face is a JNIEnv or a JavaVM. It is in C's memory, so that it can outlast its owner, which something else keeps alive until then.
type face[T any] struct {
	table uintptr
	owner atomic.Uintptr
}

func newFace[T any](table uintptr, owner *T) (*face[T], error) {
	address, err := allocate(int(unsafe.Sizeof(face[T]{})))
	if err != nil {
		return nil, err
	}
	f := (*face[T])(cabi.Pointer(address))
	f.table = table
	f.owner.Store(uintptr(unsafe.Pointer(owner)))
	return f, nil
}

func (f *face[T]) address() uintptr { return uintptr(unsafe.Pointer(f)) }

// ownerOf returns the owner of the face that is a call's first argument, or nil if that has gone.
func ownerOf[T any](in *cabi.Incoming) *T {
	return (*T)(cabi.Pointer((*face[T])(cabi.Pointer(uintptr(in.Integers[0]))).owner.Load()))
}

// allocate is malloc.
func allocate(size int) (uintptr, error) {
	address := cabi.Malloc.Call(uintptr(size))
	if address == 0 {
		return 0, rt.Errorf(rt.OutOfMemoryError, "C heap space")
	}
	return address, nil
}

// An env is a thread's part in JNI.
type env struct {
	*rt.Thread
	record *ccall.Thread
	jni    *Interface
	face   *face[env]
	// frames has those of the native methods under way that have local references, innermost last.
	frames []localFrame
	// monitors has a global reference for each that a thread of C's has entered and not left.
	monitors []uintptr
	// depth counts the calls of Java under way. stackEnd is that of the system thread stackOwner.
	depth                int
	stackOwner, stackEnd uintptr
}

// envOf returns the env of the caller's own thread, making it the first time.
func (j *Interface) envOf(t *ccall.Thread) (*env, error) {
	if t.JNI != nil {
		return t.JNI.(*env), nil
	}
	table, err := functionTable()
	if err != nil {
		return nil, err
	}
	e := &env{Thread: t.Thread, record: t, jni: j}
	if e.face, err = newFace(table, e); err != nil {
		return nil, err
	}
	t.JNI, t.C.Env = e, e.face.address()
	return e, nil
}

// Retired implements rt.CThread.
func (e *env) Retired() {
	e.face.owner.Store(0)
	if e.VM.Life().Err() == nil { // or else a thread of C's may not know that it has been retired
		cabi.Free.Call(e.face.address())
	}
}

// A function is an entry of the JNIEnv's table.
type function struct {
	// call has the thread running. The handles that it makes are released.
	call func(*env, *cabi.Incoming) (result, error)
	// seesException leaves a pending exception in place. Otherwise that is put aside, and restored unless another is thrown.
	seesException bool
}

// A result is what C gets: a primitive or, if it is an object, a new local reference.
type result struct {
	bits     rt.Value
	isObject bool
}

func (f function) seeingException() function {
	f.seesException = true
	return f
}

// serve is what C calls.
func (f function) serve(in *cabi.Incoming) {
	e := ownerOf[env](in)
	if e == nil || !e.record.Serve(func() { e.run(f, in) }) {
		stayForever()
	}
}

// stayForever holds a thread of C's once the VM has halted, as HotSpot does. Its code could make nothing of any answer.
func stayForever() { select {} }

func (e *env) run(f function, in *cabi.Incoming) {
	mark := e.Held()
	var earlier rt.Handle
	if !f.seesException && e.Pending() != nil {
		earlier = e.Hold(e.TakeException())
	}
	r, err := f.call(e, in)
	if err != nil {
		e.Raise(err)
	} else if !earlier.IsNull() {
		_ = e.Throw(earlier.Ref()) // it is for C to find
	}
	e.Release(min(mark, e.Held())) // PopLocalFrame has released more
	if r.isObject && err != nil {
		r.bits = rt.Value(heap.Null)
	} else if r.isObject {
		r.bits = rt.Value(e.newLocal(r.bits.Ref()))
	}
	in.Results.Integers[0], in.Results.Floats[0] = uint64(r.bits), uint64(r.bits)
}

// argument returns an integer, a pointer or, for a jobject, an rt.Handle. The JNIEnv is at index 0.
func argument[T any](e *env, in *cabi.Incoming, index int) (value T) {
	if unsafe.Sizeof(value) == unsafe.Sizeof(rt.Handle{}) {
		*(*rt.Handle)(unsafe.Pointer(&value)) = e.HandleAt(uintptr(in.Integers[index]))
		return value
	}
	return *(*T)(unsafe.Pointer(&in.Integers[index]))
}

func resultOf[T any](value T, err error) (r result, _ error) {
	if unsafe.Sizeof(value) == unsafe.Sizeof(rt.Handle{}) {
		return result{(*rt.Handle)(unsafe.Pointer(&value)).Value(), true}, err
	}
	*(*T)(unsafe.Pointer(&r.bits)) = value
	return r, err
}

// func0 to func4 and proc0 to proc4 make a function of one in Go with that many parameters, as argument gives them.

func func0[R any](fn func(*env) (R, error)) function {
	return function{call: func(e *env, _ *cabi.Incoming) (result, error) { return resultOf(fn(e)) }}
}

func func1[A, R any](fn func(*env, A) (R, error)) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) { return resultOf(fn(e, argument[A](e, in, 1))) }}
}

func func2[A, B, R any](fn func(*env, A, B) (R, error)) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return resultOf(fn(e, argument[A](e, in, 1), argument[B](e, in, 2)))
	}}
}

func func3[A, B, C, R any](fn func(*env, A, B, C) (R, error)) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return resultOf(fn(e, argument[A](e, in, 1), argument[B](e, in, 2), argument[C](e, in, 3)))
	}}
}

func func4[A, B, C, D, R any](fn func(*env, A, B, C, D) (R, error)) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return resultOf(fn(e, argument[A](e, in, 1), argument[B](e, in, 2), argument[C](e, in, 3), argument[D](e, in, 4)))
	}}
}

func proc0(fn func(*env) error) function {
	return function{call: func(e *env, _ *cabi.Incoming) (result, error) { return result{}, fn(e) }}
}

func proc1[A any](fn func(*env, A) error) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) { return result{}, fn(e, argument[A](e, in, 1)) }}
}

func proc2[A, B any](fn func(*env, A, B) error) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return result{}, fn(e, argument[A](e, in, 1), argument[B](e, in, 2))
	}}
}

func proc3[A, B, C any](fn func(*env, A, B, C) error) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return result{}, fn(e, argument[A](e, in, 1), argument[B](e, in, 2), argument[C](e, in, 3))
	}}
}

func proc4[A, B, C, D any](fn func(*env, A, B, C, D) error) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		return result{}, fn(e, argument[A](e, in, 1), argument[B](e, in, 2), argument[C](e, in, 3), argument[D](e, in, 4))
	}}
}

// A text is a const char *, in modified UTF-8.
type text uintptr

// String returns a copy, which is "" for NULL.
func (s text) String() string {
	if s == 0 {
		return ""
	}
	return strings.Clone(cabi.Text(uintptr(s)))
}

// tell sets a jboolean that C has asked for by giving its address.
func tell(answer *bool, value bool) {
	if answer != nil {
		*answer = value
	}
}

// cArray returns memory of C's.
func cArray[T any](address uintptr, length int) []T {
	return unsafe.Slice((*T)(cabi.Pointer(address)), length)
}
