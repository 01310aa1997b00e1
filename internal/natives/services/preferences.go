package services

import (
	"errors"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// preferences has the natives of FileSystemPreferences, which report failure as an errno.
type preferences struct{ host *posix.Host }

func (p preferences) natives() rt.Natives {
	return rt.Natives{"chmod": rt.Func2(chmod), "lockFile0": rt.Func3(p.lock), "unlockFile0": rt.Func1(p.unlock)}
}

func errno(err error) int32 {
	number, _ := errors.AsType[unix.Errno](err)
	return int32(number)
}

func chmod(t *rt.Thread, name rt.Handle, mode int32) (int32, error) {
	path, err := posix.Encode(t, name)
	if err != nil {
		return 0, err
	}
	return errno(posix.Do(t, func() error { return unix.Chmod(path, uint32(mode)) })), nil
}

// lock returns a descriptor, or 0, and an errno. It does not wait for another process's lock.
func (p preferences) lock(t *rt.Thread, name rt.Handle, mode int32, shared bool) (rt.Handle, error) {
	path, err := posix.Encode(t, name)
	if err != nil {
		return rt.Handle{}, err
	}
	fd, err := p.openLocked(t, path, uint32(mode), shared)
	return rt.NewArrayFrom(t, classfile.Int, []int32{int32(fd), errno(err)})
}

func (p preferences) openLocked(t *rt.Thread, path string, mode uint32, shared bool) (int, error) {
	flags, whole := unix.O_RDONLY, unix.Flock_t{Type: unix.F_RDLCK}
	if !shared {
		flags, whole.Type = unix.O_WRONLY|unix.O_CREAT, unix.F_WRLCK
	}
	fd, err := p.host.Open(t, unix.AT_FDCWD, path, flags, mode)
	if err != nil {
		return 0, err
	}
	if !shared {
		// Other users must be able to lock it, whatever the umask. Only the owner can see to that.
		_ = unix.Fchmod(fd, mode)
	}
	if err := posix.SetLock(t, fd, whole); err != nil {
		return 0, errors.Join(err, p.host.CloseDescriptor(t, fd))
	}
	return fd, nil
}

// unlock closes the file, which drops its lock.
func (p preferences) unlock(t *rt.Thread, fd int32) (int32, error) {
	return errno(p.host.CloseDescriptor(t, int(fd))), nil
}
