package jni

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/loader"
)

// Options are the other parts of the VM.
type Options struct {
	JavaHome  string
	System    *posix.Host
	Allocator *memory.Allocator
}

// An Interface is the JNI of one VM.
type Interface struct {
	Options
	host *ccall.Host
	// javaVM returns what C knows the VM by, making it the first time.
	javaVM   func() (*face[Interface], error)
	bindings bindings
	holdings *holdings
	// jdkFolder returns where the JDK's libraries really are.
	jdkFolder func() string
	// hasLibjava says that the JDK's helpers for C code are ready for this VM.
	hasLibjava   atomic.Bool
	directBuffer atomic.Pointer[loader.Class]
}

// New returns the interface for a VM. It costs nothing until a library is loaded.
func New(host *ccall.Host, options Options) *Interface {
	j := &Interface{Options: options, host: host, holdings: new(holdings)}
	j.javaVM, j.jdkFolder = sync.OnceValues(j.newJavaVM), sync.OnceValue(j.findJDKFolder)
	return j
}

// Close lets other VMs have this one's libraries. It must have no threads.
func (j *Interface) Close() error {
	j.withdraw()
	j.holdings.isAbandoned.Store(true)
	return nil
}

// The results of the functions that return a status.
const (
	statusOK int32 = -iota
	statusError
	statusDetached
	statusVersion
	_
	statusExists
)

// The versions of JNI that matter here.
const (
	version1_1 = 0x010001
	version10  = 0x0A0000
	version21  = 0x150000
	version24  = 0x180000
)

// version returns the latest that the JDK's own VM has.
func (j *Interface) version() int32 {
	return [...]int32{loader.Dialect17: version10, loader.Dialect21: version21, loader.Dialect25: version24}[j.host.VM.Classes.Dialect()]
}

func (j *Interface) supports(version int32) bool {
	switch version {
	case version1_1, 0x010002, 0x010004, 0x010006, 0x010008, 0x090000, version10, 0x130000, 0x140000, version21, version24:
		return version <= j.version()
	}
	return false
}
