// Package startup takes the class library through the phases of its start, in the order that it expects of a VM.
//
// It runs once, on a VM's first thread. No exception leaves it: a failure is a Go error that describes one.
package startup

import (
	"errors"
	"fmt"
	"os"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// ErrReported says that booting failed, and that the class library has printed why.
var ErrReported = errors.New("the class library could not start")

// Boot brings the class library up to the point where the system class loader exists. The thread becomes "main".
// loadKnown is rt.Thread.LoadKnown, with whatever else needs no Java code.
func Boot(t *rt.Thread, loadKnown func(*rt.Thread) error) (err error) {
	defer t.Release(t.Held())
	defer func() {
		if failure := recover(); failure == (rt.HeapTooSmall{}) {
			err = errors.New("the heap is too small to start the class library; raise -Xmx")
		} else if failure != nil {
			panic(failure)
		}
	}()
	// How many identity hashes the start takes depends on the cache, which the program's must not.
	const seed = 0x2F6B3A1D
	defer t.Locks.Reseed(seed)
	for _, step := range []func(*rt.Thread) error{loadKnown, startMainThread, startSystem, startModules} {
		if err := step(t); err == rt.ErrThrown {
			described := t.Describe(err)
			if described.Cause != nil {
				return fmt.Errorf("%w, caused by %w", described, described.Cause)
			}
			return described
		} else if err != nil {
			return err
		}
	}
	return nil
}

// InitializeBootClasses loads and initialises boot classes, in order.
func InitializeBootClasses(t *rt.Thread, names ...string) error {
	for _, name := range names {
		c, err := t.BootClass(name)
		if err == nil {
			err = t.Initialize(c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func startMainThread(t *rt.Thread) error {
	if err := InitializeBootClasses(t, "java/lang/String", "java/lang/System", "java/lang/Class", "java/lang/ThreadGroup"); err != nil {
		return err
	}
	system, err := t.New("java/lang/ThreadGroup", "()V")
	if err != nil {
		return err
	}
	if t.VM.SystemGroup, err = t.VM.Classes.Boot.NewCell(system.Ref()); err != nil {
		return err
	}
	group, err := t.New("java/lang/ThreadGroup", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V", nil, system, "main")
	if t.IsException(err, loader.NoSuchMethodError) {
		group, err = t.New("java/lang/ThreadGroup", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", system, "main")
	}
	if err != nil {
		return err
	}
	if t.VM.MainGroup, err = t.VM.Classes.Boot.NewCell(group.Ref()); err != nil {
		return err
	}
	return t.Attach(group, "main", false)
}

func startSystem(t *rt.Thread) error {
	const unsafeConstants = "jdk/internal/misc/UnsafeConstants"
	if err := InitializeBootClasses(t, unsafeConstants); err != nil {
		return err
	}
	constants := t.VM.Classes.Boot.Loaded(unsafeConstants)
	*rt.Static[int32](t, constants, "ADDRESS_SIZE0") = 8
	*rt.Static[int32](t, constants, "PAGE_SIZE") = int32(os.Getpagesize())
	*rt.Static[bool](t, constants, "UNALIGNED_ACCESS") = true
	if err := InitializeBootClasses(t, "java/lang/reflect/Method", "java/lang/ref/Finalizer"); err != nil {
		return err
	}
	if _, err := t.CallStatic("java/lang/System", "initPhase1", "()V"); err != nil {
		return err
	}
	if err := t.VM.ReservedErrors.Reserve(t); err != nil {
		return err
	}
	early := []string{"java/lang/StackOverflowError", rt.NullPointerException, rt.ClassCastException, rt.ArithmeticException,
		"java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName"}
	// Where the library has this flag, reflection waits for MethodHandleNatives to set it.
	if t.VM.Classes.Boot.Loaded("jdk/internal/misc/VM").FieldNamed("javaLangInvokeInited") != nil {
		early = append(early, "java/lang/invoke/MethodHandleNatives")
	}
	return InitializeBootClasses(t, early...)
}

func startModules(t *rt.Thread) error {
	const printToStderr, printStackTrace = false, false
	status, err := t.CallStatic("java/lang/System", "initPhase2", "(ZZ)I", printToStderr, printStackTrace)
	if err != nil {
		return err
	}
	if status.Int() != 0 {
		return ErrReported
	}
	_, err = t.CallStatic("java/lang/System", "initPhase3", "()V")
	return err
}
