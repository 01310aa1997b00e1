package filesystem

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file has the calls that change attributes.

func setOwner(t *rt.Thread, path int64, user, group int32) error {
	return do(t, func() error { return unix.Chown(memory.CString(path), int(user), int(group)) })
}

func setLinkOwner(t *rt.Thread, path int64, user, group int32) error {
	return do(t, func() error { return unix.Lchown(memory.CString(path), int(user), int(group)) })
}

func setDescriptorOwner(t *rt.Thread, fd, user, group int32) error {
	return do(t, func() error { return unix.Fchown(int(fd), int(user), int(group)) })
}

func setMode(t *rt.Thread, path int64, mode int32) error {
	return setModeAt(t, unix.AT_FDCWD, path, mode, 0)
}

func setModeAt(t *rt.Thread, directory int32, path int64, mode, flags int32) error {
	return do(t, func() error { return unix.Fchmodat(int(directory), memory.CString(path), uint32(mode), int(flags)) })
}

func setDescriptorMode(t *rt.Thread, fd, mode int32) error {
	return do(t, func() error { return unix.Fchmod(int(fd), uint32(mode)) })
}

// linksHaveModes is false on Linux.
func linksHaveModes(*rt.Thread) (bool, error) { return false, nil }

// timesIn splits two counts of a unit into seconds and nanoseconds. A fraction before 1970 comes
// out negative, which the system refuses; Java expects that, and tries again with zero.
func timesIn(unit time.Duration, accessed, modified int64) []unix.Timespec {
	perSecond := int64(time.Second / unit)
	return []unix.Timespec{
		{Sec: accessed / perSecond, Nsec: accessed % perSecond * int64(unit)},
		{Sec: modified / perSecond, Nsec: modified % perSecond * int64(unit)},
	}
}

func setTimes(t *rt.Thread, directory int32, path int64, times []unix.Timespec, flags int32) error {
	return do(t, func() error {
		// A null path means the descriptor itself, which package unix has no way to say.
		_, _, errno := unix.Syscall6(unix.SYS_UTIMENSAT,
			uintptr(directory), uintptr(path), uintptr(unsafe.Pointer(&times[0])), uintptr(flags), 0, 0)
		if errno != 0 {
			return errno
		}
		return nil
	})
}

func setMicroseconds(t *rt.Thread, path, accessed, modified int64) error {
	return setTimes(t, unix.AT_FDCWD, path, timesIn(time.Microsecond, accessed, modified), 0)
}

func setLinkMicroseconds(t *rt.Thread, path, accessed, modified int64) error {
	return setTimes(t, unix.AT_FDCWD, path, timesIn(time.Microsecond, accessed, modified), unix.AT_SYMLINK_NOFOLLOW)
}

func setDescriptorMicroseconds(t *rt.Thread, fd int32, accessed, modified int64) error {
	return setTimes(t, fd, 0, timesIn(time.Microsecond, accessed, modified), 0)
}

func setDescriptorNanoseconds(t *rt.Thread, fd int32, accessed, modified int64) error {
	return setNanosecondsAt(t, fd, 0, accessed, modified, 0)
}

func setNanosecondsAt(t *rt.Thread, directory int32, path, accessed, modified int64, flags int32) error {
	return setTimes(t, directory, path, timesIn(time.Nanosecond, accessed, modified), flags)
}

func setExtended(t *rt.Thread, fd int32, name, value int64, size int32) error {
	return do(t, func() error { return unix.Fsetxattr(int(fd), memory.CString(name), memory.Bytes(value, int(size)), 0) })
}

func removeExtended(t *rt.Thread, fd int32, name int64) error {
	return do(t, func() error { return unix.Fremovexattr(int(fd), memory.CString(name)) })
}
