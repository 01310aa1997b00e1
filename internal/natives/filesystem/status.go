package filesystem

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file has the calls that read attributes. Some releases want errno returned, not thrown.

func (l *library) stat(t *rt.Thread, path int64, attributes rt.Handle) error {
	return l.statAt(t, unix.AT_FDCWD, path, 0, attributes)
}

func (l *library) statErrno(t *rt.Thread, path int64, attributes rt.Handle) (int32, error) {
	return errnoOf(l.readAttributes(t, unix.AT_FDCWD, memory.CString(path), 0, attributes)), nil
}

func (l *library) statLink(t *rt.Thread, path int64, attributes rt.Handle) error {
	return l.statAt(t, unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, attributes)
}

func (l *library) statDescriptor(t *rt.Thread, fd int32, attributes rt.Handle) error {
	return throw(t, l.readAttributes(t, fd, "", unix.AT_EMPTY_PATH, attributes))
}

func (l *library) statAt(t *rt.Thread, directory int32, path int64, flags int32, attributes rt.Handle) error {
	return throw(t, l.readAttributes(t, directory, memory.CString(path), flags, attributes))
}

// readAttributes fills a UnixFileAttributes.
func (l *library) readAttributes(t *rt.Thread, directory int32, path string, flags int32, attributes rt.Handle) error {
	s, err := posix.Get(t, func() (unix.Statx_t, error) { return l.statx(int(directory), path, int(flags)) })
	if err != nil {
		return err
	}
	setInt := func(field string, value uint32) { *rt.Field[uint32](attributes, field) = value }
	setLong := func(field string, value uint64) { *rt.Field[uint64](attributes, field) = value }
	setTime := func(seconds, nanoseconds string, value unix.StatxTimestamp) {
		setLong(seconds, uint64(value.Sec))
		setLong(nanoseconds, uint64(value.Nsec))
	}
	setInt("st_mode", uint32(s.Mode))
	setInt("st_nlink", s.Nlink)
	setInt("st_uid", s.Uid)
	setInt("st_gid", s.Gid)
	setLong("st_ino", s.Ino)
	setLong("st_dev", unix.Mkdev(s.Dev_major, s.Dev_minor))
	setLong("st_rdev", unix.Mkdev(s.Rdev_major, s.Rdev_minor))
	setLong("st_size", s.Size)
	setTime("st_atime_sec", "st_atime_nsec", s.Atime)
	setTime("st_mtime_sec", "st_mtime_nsec", s.Mtime)
	setTime("st_ctime_sec", "st_ctime_nsec", s.Ctime)
	hasBirth := s.Mask&unix.STATX_BTIME != 0
	if !hasBirth {
		s.Btime = s.Mtime
	}
	setLong("st_birthtime_sec", uint64(s.Btime.Sec))
	if attributes.Has("st_birthtime_nsec") {
		setLong("st_birthtime_nsec", uint64(s.Btime.Nsec))
	}
	if attributes.Has("birthtime_available") {
		*rt.Field[bool](attributes, "birthtime_available") = hasBirth
	}
	return nil
}

// statx is the one call that knows when a file was made. Where it is refused, fstatat gives the rest.
func (l *library) statx(directory int, path string, flags int) (s unix.Statx_t, err error) {
	var old unix.Stat_t
	if l.host.IsMounted(path) {
		err = l.host.StatPath(path, &old)
		return asStatx(old), err
	}
	err = unix.Statx(directory, path, flags, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &s)
	if !posix.IsUnsupported(err) {
		return s, err
	}
	err = unix.Fstatat(directory, path, &old, flags)
	return asStatx(old), err
}

func asStatx(old unix.Stat_t) unix.Statx_t {
	timestamp := func(t unix.Timespec) unix.StatxTimestamp {
		return unix.StatxTimestamp{Sec: t.Sec, Nsec: uint32(t.Nsec)}
	}
	return unix.Statx_t{
		Mode: uint16(old.Mode), Nlink: uint32(old.Nlink), Uid: old.Uid, Gid: old.Gid, Ino: old.Ino, Size: uint64(old.Size),
		Dev_major: unix.Major(old.Dev), Dev_minor: unix.Minor(old.Dev), Rdev_major: unix.Major(old.Rdev), Rdev_minor: unix.Minor(old.Rdev),
		Atime: timestamp(old.Atim), Mtime: timestamp(old.Mtim), Ctime: timestamp(old.Ctim),
	}
}

// modeOf returns 0 for a file that cannot be examined.
func (l *library) modeOf(t *rt.Thread, path int64) (int32, error) {
	var status unix.Stat_t
	if posix.Do(t, func() error { return l.host.StatPath(memory.CString(path), &status) }) != nil {
		return 0, nil
	}
	return int32(status.Mode), nil
}

func statStore(t *rt.Thread, path int64, attributes rt.Handle) error {
	var store unix.Statfs_t
	if err := do(t, func() error { return unix.Statfs(memory.CString(path), &store) }); err != nil {
		return err
	}
	*rt.Field[int64](attributes, "f_frsize") = store.Frsize
	*rt.Field[uint64](attributes, "f_blocks") = store.Blocks
	*rt.Field[uint64](attributes, "f_bfree") = store.Bfree
	*rt.Field[uint64](attributes, "f_bavail") = store.Bavail
	return nil
}

func (l *library) checkAccess(t *rt.Thread, path int64, mode int32) error {
	return posix.Do(t, func() error { return l.host.Access(memory.CString(path), uint32(mode)) })
}

func (l *library) exists(t *rt.Thread, path int64) (bool, error) {
	return l.checkAccess(t, path, unix.F_OK) == nil, nil
}

func (l *library) access(t *rt.Thread, path int64, mode int32) error {
	return throw(t, l.checkAccess(t, path, mode))
}

func (l *library) accessErrno(t *rt.Thread, path int64, mode int32) (int32, error) {
	return errnoOf(l.checkAccess(t, path, mode)), nil
}

func getExtended(t *rt.Thread, fd int32, name, value int64, size int32) (int32, error) {
	return count(t, func() (int, error) {
		return unix.Fgetxattr(int(fd), memory.CString(name), memory.Bytes(value, int(size)))
	})
}

func listExtended(t *rt.Thread, fd int32, names int64, size int32) (int32, error) {
	return count(t, func() (int, error) { return unix.Flistxattr(int(fd), memory.Bytes(names, int(size))) })
}
