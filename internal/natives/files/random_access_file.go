package files

import (
	"io"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) randomAccessFileNatives() rt.Natives {
	return posix.WithSuffixedNames(rt.Natives{
		"initIDs":        rt.Nothing(),
		"open":           rt.Proc3(l.openInMode),
		"read":           rt.Func1(l.readByte),
		"readBytes":      rt.Func4(l.readBytes),
		"write":          rt.Proc2(l.writeByte),
		"writeBytes":     rt.Proc4(l.writeBytes),
		"getFilePointer": rt.Func1(position),
		"seek":           rt.Proc2(seek),
		"length":         rt.Func1(length),
		"setLength":      rt.Proc2(setLength),
	})
}

// The bits of RandomAccessFile's mode.
const (
	modeReadWrite = 2
	modeSync      = 4
	modeSyncData  = 8
)

func (l *library) openInMode(t *rt.Thread, this, name rt.Handle, mode int32) error {
	flags := unix.O_RDONLY
	if mode&modeReadWrite != 0 {
		flags = unix.O_RDWR | unix.O_CREAT
	}
	if mode&modeSync != 0 {
		flags |= unix.O_SYNC
	}
	if mode&modeSyncData != 0 {
		flags |= unix.O_DSYNC
	}
	return l.open(t, this, name, flags)
}

func seek(t *rt.Thread, this rt.Handle, to int64) error {
	_, err := withDescriptor(t, this, func(fd int) (int64, error) { return posix.Seek(t, fd, to, io.SeekStart) })
	return err
}

// setLength also pulls back a position that would lie beyond the new end.
func setLength(t *rt.Thread, this rt.Handle, size int64) error {
	_, err := withDescriptor(t, this, func(fd int) (int64, error) {
		at, err := posix.Seek(t, fd, 0, io.SeekCurrent)
		if err == nil {
			err = posix.Do(t, func() error { return unix.Ftruncate(fd, size) })
		}
		if err != nil || at <= size {
			return at, err
		}
		return posix.Seek(t, fd, 0, io.SeekEnd)
	})
	return err
}
