package files

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) fileDescriptorNatives() rt.Natives {
	return rt.Natives{
		"initIDs":   rt.Nothing(),
		"getHandle": rt.Func0(windowsHandle),
		"getAppend": rt.Func1(isAppending),
		"close0":    rt.Proc1(l.close),
		"sync":      rt.Proc1(syncToDisk),
		"sync0":     rt.Proc1(syncToDisk),
	}
}

// windowsHandle is -1 on every other system.
func windowsHandle(*rt.Thread) (int64, error) { return -1, nil }

func isAppending(_ *rt.Thread, fd int32) (bool, error) {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_APPEND != 0, nil
}

func (l *library) close(t *rt.Thread, this rt.Handle) error {
	fd := posix.SetNumber(this, posix.Closed)
	if !posix.IsStandard(fd) {
		return l.closeNumber(t, int32(fd))
	}
	// The number stays taken, or the next file opened would become a standard stream.
	null, err := l.host.Open(t, unix.AT_FDCWD, os.DevNull, unix.O_WRONLY, 0)
	if err != nil {
		posix.SetNumber(this, fd)
		return posix.IOException(err)
	}
	err = l.host.Replace(t, fd, null)
	l.discard(t, null)
	return posix.IOException(err)
}

func (l *library) closeNumber(t *rt.Thread, fd int32) error {
	if fd == posix.Closed {
		return nil
	}
	return posix.IOException(l.host.CloseDescriptor(t, int(fd)))
}

// discard closes a descriptor that nothing was written to, which cannot lose data.
func (l *library) discard(t *rt.Thread, fd int) { _ = l.host.CloseDescriptor(t, fd) }

func syncToDisk(t *rt.Thread, this rt.Handle) error {
	fd := posix.Number(this)
	if posix.Do(t, func() error { return unix.Fsync(fd) }) != nil {
		return rt.Errorf("java/io/SyncFailedException", "sync failed")
	}
	return nil
}
