package jni

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/natives/loading"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// libjava has the helpers that the JDK's other libraries call. Whichever VM has it, has them all.
const libjava = "libjava.so"

// Library returns the natives that load libraries. The descriptors that are spelt out are JDK 17's.
func (j *Interface) Library() rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case nativeLibraries:
			return rt.Natives{
				"findBuiltinLib": rt.Func1(findBuiltIn),
				"load":           rt.Func3(j.load),
				"unload": rt.Proc3(func(t *rt.Thread, _ rt.Handle, _ bool, handle int64) error {
					return j.unload(t, handle, true)
				}),
				"unload(Ljava/lang/String;ZZJ)V": rt.Proc4(func(t *rt.Thread, _ rt.Handle, _, isJNI bool, handle int64) error {
					return j.unload(t, handle, isJNI)
				}),
				"findEntry0": rt.Func2(func(t *rt.Thread, library, name rt.Handle) (int64, error) {
					return findEntry(t, *rt.Field[int64](library, "handle"), name)
				}),
			}
		case "jdk/internal/loader/NativeLibrary":
			return rt.Natives{"findEntry0": rt.Func2(findEntry)}
		case "jdk/internal/loader/RawNativeLibraries":
			return rt.Natives{
				"load0":   rt.Func2(j.loadRaw),
				"unload0": rt.Proc2(func(t *rt.Thread, _ rt.Handle, handle int64) error { return j.unload(t, handle, false) }),
			}
		}
		return nil
	}
}

func findBuiltIn(t *rt.Thread, file rt.Handle) (rt.Handle, error) {
	if name := file.Name(); loading.IsBuiltIn(name) && !isLoadingByPath(t) {
		return loading.BuiltInName(t, name)
	}
	return rt.Handle{}, nil
}

// isLoadingByPath reports whether System.load is at work, whose file may only share its name with one of the JDK's.
func isLoadingByPath(t *rt.Thread) bool {
	for m := range t.Activations() {
		if m.Class.Name != nativeLibraries && m.Class.Name != "java/lang/ClassLoader" {
			return m.Class.Name == "java/lang/Runtime" && m.Name == "load0"
		}
	}
	return false
}

func findEntry(t *rt.Thread, handle int64, name rt.Handle) (int64, error) {
	var address uintptr
	if handle != loading.BuiltInHandle { // whose natives are bound by class
		symbol := name.Name()
		t.Blocking(func() { address = cabi.Library(handle).Symbol(symbol) })
	}
	return int64(address), nil
}

func (j *Interface) findJDKFolder() string {
	file := filepath.Join(j.JavaHome, "lib", libjava)
	if real, err := filepath.EvalSymlinks(file); err == nil {
		file = real
	}
	return filepath.Dir(file)
}

// load always throws if it fails: on Linux, Java has seen that the file is there.
func (j *Interface) load(t *rt.Thread, library, name rt.Handle, isBuiltIn bool) (bool, error) {
	if isBuiltIn {
		*rt.Field[int64](library, "handle") = loading.BuiltInHandle
		return true, nil
	}
	e, path, err := j.prepare(t, name)
	if err != nil {
		return false, err
	}
	isJNI := !library.Has("isJNI") || *rt.Field[bool](library, "isJNI")
	handle, err := e.open(path, isJNI)
	if err != nil {
		return false, err
	}
	if isJNI {
		if err := e.start(handle, path); err != nil {
			e.inC(func() { j.holdings.close(handle) })
			return false, err
		}
	}
	*rt.Field[int64](library, "handle") = int64(handle)
	return true, nil
}

func (j *Interface) loadRaw(t *rt.Thread, library, name rt.Handle) (bool, error) {
	e, path, err := j.prepare(t, name)
	if err != nil {
		return false, err
	}
	handle, err := e.open(path, false)
	if err != nil {
		e.Discard(err) // Java says that it cannot be opened
		return false, nil
	}
	*rt.Field[int64](library, "handle") = int64(handle)
	return true, nil
}

// prepare does what comes before a library is opened, and returns its name as the system spells it.
func (j *Interface) prepare(t *rt.Thread, name rt.Handle) (e *env, path string, err error) {
	if path, err = posix.Encode(t, name); err != nil {
		return nil, "", err
	}
	if e, err = j.envOf(j.host.ThreadOf(t)); err != nil {
		return nil, "", err
	}
	if _, err = j.javaVM(); err != nil {
		return nil, "", err
	}
	// The JDK's code for X11 frees in C what it has allocated in Java. Others may too, but Close could not then free the rest.
	j.Allocator.Share(cHeap{}, j.System.OwnsStreams || filepath.Base(path) == "libawt_xawt.so")
	e.inC(func() { err = loadStandIn(j.jdkFolder()) })
	if err != nil {
		return nil, "", rt.Errorf(rt.UnsatisfiedLinkError, "%s: %v", path, err)
	}
	return e, path, nil
}

// inC runs Go code that calls C as a native method would.
func (e *env) inC(call func()) {
	defer e.Returned()
	defer e.Release(e.Held())
	e.record.InC(call)
}

// open opens a library, after those of the JDK's that it needs and that java would have had at hand.
func (e *env) open(path string, isJNI bool) (cabi.Library, error) {
	j := e.jni
	library := heldLibrary{name: path, isJDKs: isJNI && filepath.Dir(path) == j.jdkFolder()}
	if library.isJDKs {
		if err := e.openLibjava(); err != nil {
			return 0, err
		}
	}
	if library.isJDKs && filepath.Base(path) == "libsctp.so" {
		if err := e.startLibnet(); err != nil {
			return 0, err
		}
	}
	for opened := []string{path}; ; {
		var err error
		e.inC(func() { library.handle, err = j.holdings.openFor(library, isJNI) })
		if err == nil {
			return library.handle, nil
		}
		// glibc's message starts with the name of the file that it has not found.
		missing, _, _ := strings.Cut(err.Error(), ": cannot open shared object file")
		needed := filepath.Join(j.jdkFolder(), missing)
		if _, absent := os.Stat(needed); absent != nil || slices.Contains(opened, needed) {
			return 0, rt.Errorf(rt.UnsatisfiedLinkError, "%s: %v", path, err)
		}
		if _, err := e.open(needed, true); err != nil {
			return 0, err
		}
		opened = append(opened, needed)
	}
}

// openFor opens a library for a VM, which must be its only one if it uses JNI.
func (h *holdings) openFor(library heldLibrary, isJNI bool) (_ cabi.Library, err error) {
	if isJNI {
		if err := h.claim(library.name); err != nil {
			return 0, err
		}
	}
	if library.handle, err = cabi.Open(library.name); err != nil {
		h.disclaim(library.name)
		return 0, err
	}
	h.add(library)
	return library.handle, nil
}

func (e *env) openLibjava() error {
	j := e.jni
	if j.hasLibjava.Load() {
		return nil
	}
	encoding, err := posix.NameEncoding(e.Thread)
	if err != nil {
		return err
	}
	name, library := encoding.Name(), heldLibrary{name: filepath.Join(j.jdkFolder(), libjava), isJDKs: true}
	e.inC(func() {
		// The dynamic linker would give this to the libraries of any other JDK too.
		if err = j.holdings.claim(libjava); err == nil {
			library.handle, err = j.holdings.openFor(library, true)
		}
		if err == nil {
			initialize := library.handle.Symbol("InitializeEncoding")
			cabi.WithText(name, func(name uintptr) { cabi.CallFunction(initialize, e.C.Env, name) })
		}
	})
	if err != nil {
		return rt.Errorf(rt.UnsatisfiedLinkError, "%s: %v", library.name, err)
	}
	j.hasLibjava.Store(e.Pending() == nil)
	return e.Pending()
}

// startLibnet is for the library that asks it whether there is IPv6. Java's own natives for sockets stay in Go.
func (e *env) startLibnet() error {
	path := filepath.Join(e.jni.jdkFolder(), "libnet.so")
	library, err := e.open(path, true)
	if err != nil {
		return err
	}
	return e.start(library, path)
}

// callHook calls JNI_OnLoad or JNI_OnUnload, if the library has it, and returns the version that the first asks for.
func (e *env) callHook(library cabi.Library, name string) (version int32) {
	javaVM, _ := e.jni.javaVM() // prepare has made it
	version = version1_1
	e.inC(func() {
		if hook := library.Symbol(name); hook != 0 {
			version = int32(cabi.CallFunction(hook, javaVM.address(), 0))
		}
	})
	return version
}

func (e *env) start(library cabi.Library, path string) error {
	version := e.callHook(library, "JNI_OnLoad")
	if e.Pending() == nil && !e.jni.supports(version) {
		return rt.Errorf(rt.UnsatisfiedLinkError, "unsupported JNI version 0x%08X required by %s", uint32(version), path)
	}
	return e.Pending()
}

func (j *Interface) unload(t *rt.Thread, handle int64, isJNI bool) error {
	if handle == loading.BuiltInHandle {
		return nil
	}
	e, err := j.envOf(j.host.ThreadOf(t))
	if err != nil {
		return err
	}
	if isJNI {
		e.callHook(cabi.Library(handle), "JNI_OnUnload")
	}
	e.inC(func() { j.holdings.close(cabi.Library(handle)) })
	return e.Pending()
}

// cHeap implements memory.CHeap.
type cHeap struct{}

func (cHeap) Reallocate(address, size int64) int64 {
	return int64(cabi.Realloc.Call(uintptr(address), uintptr(size)))
}
func (cHeap) Free(address int64) { cabi.Free.Call(uintptr(address)) }
