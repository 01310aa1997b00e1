package jni

import (
	"fmt"
	"maps"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// invocationTable returns the address of the JavaVM's table.
var invocationTable func() (uintptr, error)

func newInvocationTable() (uintptr, error) {
	const reserved = 3
	serve := func(afterHalt int32, function func(*Interface, *cabi.Incoming) int32) func(*cabi.Incoming) {
		return func(in *cabi.Incoming) {
			status := afterHalt
			if j := ownerOf[Interface](in); j != nil && j.host.VM.Life().Err() == nil {
				status = function(j, in)
			}
			in.Results.Integers[0] = uint64(status)
		}
	}
	return newTable(reserved, []func(*cabi.Incoming){
		serve(statusError, (*Interface).destroyJavaVM),
		serve(statusError, func(j *Interface, in *cabi.Incoming) int32 { return j.attachCurrentThread(in, false) }),
		serve(statusOK, (*Interface).detachCurrentThread),
		serve(statusDetached, (*Interface).getEnv),
		serve(statusError, func(j *Interface, in *cabi.Incoming) int32 { return j.attachCurrentThread(in, true) }),
	})
}

// created has the JavaVM of each VM that C may know of, and keeps its owner alive.
var created struct {
	mu  sync.Mutex
	all map[*Interface]*face[Interface]
}

// newJavaVM makes one that is never freed, since libraries keep it.
func (j *Interface) newJavaVM() (*face[Interface], error) {
	table, err := invocationTable()
	if err != nil {
		return nil, err
	}
	javaVM, err := newFace(table, j)
	if err != nil {
		return nil, err
	}
	created.mu.Lock()
	defer created.mu.Unlock()
	if created.all == nil {
		created.all = map[*Interface]*face[Interface]{}
	}
	created.all[j] = javaVM
	return javaVM, nil
}

func (j *Interface) withdraw() {
	created.mu.Lock()
	defer created.mu.Unlock()
	if javaVM := created.all[j]; javaVM != nil {
		javaVM.owner.Store(0)
		delete(created.all, j)
	}
}

// vmsOf returns the VMs that C may know of: only the caller's own, if it has one.
func vmsOf(in *cabi.Incoming) map[*Interface]*face[Interface] {
	created.mu.Lock()
	defer created.mu.Unlock()
	for j, javaVM := range created.all {
		if j.host.Caller(in) != nil {
			return map[*Interface]*face[Interface]{j: javaVM}
		}
	}
	return maps.Clone(created.all)
}

func getJavaVM(e *env, into *uintptr) (int32, error) {
	javaVM, err := e.jni.javaVM()
	if err != nil {
		return statusError, err
	}
	*into = javaVM.address()
	return statusOK, nil
}

// secondParameter is the void ** through which a JNIEnv is returned.
func secondParameter(in *cabi.Incoming) *uintptr {
	return (*uintptr)(cabi.Pointer(uintptr(in.Integers[1])))
}

func (j *Interface) getEnv(in *cabi.Incoming) int32 {
	*secondParameter(in) = 0
	t := j.host.Caller(in)
	switch {
	case t == nil:
		return statusDetached
	case !j.supports(int32(in.Integers[2])):
		return statusVersion
	}
	return j.giveEnv(t, in)
}

func (j *Interface) giveEnv(t *ccall.Thread, in *cabi.Incoming) int32 {
	if _, err := j.envOf(t); err != nil {
		return statusError
	}
	*secondParameter(in) = t.C.Env
	return statusOK
}

// An attachRequest is a JavaVMAttachArgs.
type attachRequest struct {
	version int32
	name    text
	group   uintptr
}

func (j *Interface) attachCurrentThread(in *cabi.Incoming, isDaemon bool) int32 {
	if t := j.host.Caller(in); t != nil {
		return j.giveEnv(t, in)
	}
	var request attachRequest
	if given := (*attachRequest)(cabi.Pointer(uintptr(in.Integers[2]))); given != nil && j.supports(given.version) {
		request = *given
	}
	t, err := j.host.Attach(in, func(t *rt.Thread) error { return request.makeThread(t, isDaemon) })
	if err != nil {
		return statusError
	}
	e, err := j.envOf(t)
	if err != nil || t.DetachAtExit() != nil {
		t.Detach()
		return statusError
	}
	t.Detaching = e.leaveMonitors
	return j.giveEnv(t, in)
}

func (r attachRequest) makeThread(t *rt.Thread, isDaemon bool) error {
	group := t.HandleAt(r.group)
	if group.IsNull() {
		group = t.HoldCell(t.VM.MainGroup)
	}
	if err := t.Attach(group, r.name.String(), isDaemon); err != nil || r.name != 0 {
		return err
	}
	name, err := nextThreadName(t)
	if err == nil {
		t.Hold(t.Object()).Set("name", name)
	}
	return err
}

func nextThreadName(t *rt.Thread) (rt.Handle, error) {
	if generate := t.VM.Known.Thread.DeclaredMethod("genThreadName", "()Ljava/lang/String;"); generate != nil {
		return t.HoldResult(t.Call(generate))
	}
	number, err := t.CallStatic(t.VM.Known.Thread.Name, "nextThreadNum", "()I")
	if err != nil {
		return rt.Handle{}, err
	}
	return t.NewString(fmt.Sprint("Thread-", number.Int()))
}

func (j *Interface) detachCurrentThread(in *cabi.Incoming) int32 {
	if t := j.host.Caller(in); t != nil {
		if t.IsInJava() {
			return statusError
		}
		t.Detach()
	}
	return statusOK
}

// destroyJavaVM leaves the shutting down to whoever has started the VM, who is waiting for the last thread too.
func (j *Interface) destroyJavaVM(in *cabi.Incoming) int32 {
	status := j.detachCurrentThread(in)
	if status == statusOK {
		<-j.host.VM.Halted()
	}
	return status
}
