// Package filesystem holds the natives of sun.nio.fs, which java.nio.file stands on.
//
// They are thin forms of C library calls: a path is the address of a C string, flags are
// the system's own numbers, and a failure is a UnixException that carries errno.
package filesystem

import (
	"errors"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A library is this area's state in one VM.
type library struct {
	host        *posix.Host
	directories memory.Table[*directory]
	mountTables memory.Table[*mountTable]
}

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(host *posix.Host) rt.Library {
	l := &library{host: host}
	return func(class string) rt.Natives {
		switch class {
		case "sun/nio/fs/UnixNativeDispatcher":
			return l.unixDispatcherNatives()
		case "sun/nio/fs/LinuxNativeDispatcher":
			return l.linuxDispatcherNatives()
		case "sun/nio/fs/UnixCopyFile":
			return rt.Natives{"transfer": rt.Proc3(l.transfer)}
		case "sun/nio/fs/UnixFileSystem":
			return rt.Natives{"bufferedCopy0": rt.Proc5(l.bufferedCopy)}
		case "sun/nio/fs/LinuxWatchService":
			return l.watchServiceNatives()
		}
		return nil
	}
}

// errnoOf returns the number of a system call's error, or 0 for nil.
func errnoOf(err error) int32 {
	errno, ok := errors.AsType[unix.Errno](err)
	if !ok && err != nil {
		errno = unix.EIO
	}
	return int32(errno)
}

// throw turns a system call's error, if there is one, into a UnixException.
func throw(t *rt.Thread, err error) error {
	if err == nil {
		return nil
	}
	return t.ThrowNew("sun/nio/fs/UnixException", "(I)V", errnoOf(err))
}

// do makes a system call and throws its error.
func do(t *rt.Thread, call func() error) error { return throw(t, posix.Do(t, call)) }

// count is do for a system call that returns a number.
func count(t *rt.Thread, call func() (int, error)) (int32, error) {
	n, err := posix.Get(t, call)
	return int32(n), throw(t, err)
}

// bytesOrThrow returns text as a byte[], unless the call that made it failed.
func bytesOrThrow(t *rt.Thread, text string, err error) (rt.Handle, error) {
	if err != nil {
		return rt.Handle{}, throw(t, err)
	}
	return t.NewBytes([]byte(text))
}
