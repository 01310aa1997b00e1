package files

import (
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Most of these natives take a java.io.File, and answer a failure with false, 0 or null.
func (l *library) fileSystemNatives() rt.Natives {
	return posix.WithSuffixedNames(rt.Natives{
		"initIDs":               rt.Nothing(),
		"canonicalize":          rt.Func2(l.canonicalize),
		"getBooleanAttributes":  rt.Func2(l.booleanAttributes),
		"checkAccess":           rt.Func3(l.checkAccess),
		"getLastModifiedTime":   rt.Func2(l.lastModifiedTime),
		"getLength":             rt.Func2(l.fileLength),
		"getSpace":              rt.Func3(space),
		"getNameMax":            rt.Func2(longestName),
		"list":                  rt.Func2(l.list),
		"createFileExclusively": rt.Func2(l.createExclusively),
		"createDirectory":       rt.Func2(createDirectory),
		"delete":                rt.Func2(remove),
		"rename":                rt.Func3(rename),
		"setLastModifiedTime":   rt.Func3(setLastModifiedTime),
		"setPermission":         rt.Func5(setPermission),
		"setReadOnly":           rt.Func2(setReadOnly),
	})
}

func pathOf(t *rt.Thread, file rt.Handle) (string, error) {
	if file.IsNull() {
		return "", rt.NullPointer()
	}
	return posix.Encode(t, file.Get("path"))
}

// attempt makes system calls on the path of a file, and reports whether they succeeded.
func attempt(t *rt.Thread, file rt.Handle, calls func(path string) error) (bool, error) {
	path, err := pathOf(t, file)
	return err == nil && posix.Do(t, func() error { return calls(path) }) == nil, err
}

// stat returns zeros for a file that cannot be examined.
func (l *library) stat(t *rt.Thread, file rt.Handle) (status unix.Stat_t, err error) {
	_, err = attempt(t, file, func(path string) error { return l.host.StatPath(path, &status) })
	return status, err
}

// canonicalize resolves as much of an absolute path as exists, and cleans the rest as text.
func (l *library) canonicalize(t *rt.Thread, _, name rt.Handle) (rt.Handle, error) {
	path, err := posix.Encode(t, name)
	if err != nil {
		return rt.Handle{}, err
	}
	if len(path) > unix.PathMax {
		return rt.Handle{}, posix.IOException(unix.ENAMETOOLONG)
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		resolved, err := l.host.RealPath(t, path[:end])
		if err == nil {
			return posix.Decode(t, filepath.Join(resolved, path[end:]))
		}
		if end < len(path) && err != unix.ENOENT && err != unix.ENOTDIR && err != unix.EACCES {
			return rt.Handle{}, posix.IOException(err)
		}
	}
	return posix.Decode(t, filepath.Clean(path))
}

func (l *library) booleanAttributes(t *rt.Thread, _, file rt.Handle) (int32, error) {
	const exists, regular, directory = 1, 2, 4
	switch status, err := l.stat(t, file); status.Mode & unix.S_IFMT {
	case 0:
		return 0, err
	case unix.S_IFREG:
		return exists | regular, nil
	case unix.S_IFDIR:
		return exists | directory, nil
	}
	return exists, nil
}

// checkAccess gets R_OK, W_OK or X_OK, which are Java's numbers too.
func (l *library) checkAccess(t *rt.Thread, _, file rt.Handle, access int32) (bool, error) {
	return attempt(t, file, func(path string) error { return l.host.Access(path, uint32(access)) })
}

func (l *library) lastModifiedTime(t *rt.Thread, _, file rt.Handle) (int64, error) {
	status, err := l.stat(t, file)
	return time.Unix(status.Mtim.Unix()).UnixMilli(), err
}

func (l *library) fileLength(t *rt.Thread, _, file rt.Handle) (int64, error) {
	status, err := l.stat(t, file)
	return status.Size, err
}

func space(t *rt.Thread, _, file rt.Handle, which int32) (int64, error) {
	var store unix.Statfs_t
	_, err := attempt(t, file, func(path string) error { return unix.Statfs(path, &store) })
	totalFreeUsable := [...]uint64{store.Blocks, store.Bfree, store.Bavail}
	return int64(totalFreeUsable[which]) * store.Frsize, err
}

func longestName(t *rt.Thread, _, directory rt.Handle) (int64, error) {
	if directory.IsNull() {
		return unix.NAME_MAX, nil
	}
	path, err := posix.Encode(t, directory)
	var store unix.Statfs_t
	if err != nil || posix.Do(t, func() error { return unix.Statfs(path, &store) }) != nil {
		return unix.NAME_MAX, err
	}
	return store.Namelen, nil
}

func (l *library) list(t *rt.Thread, _, directory rt.Handle) (rt.Handle, error) {
	path, err := pathOf(t, directory)
	if err != nil {
		return rt.Handle{}, err
	}
	fd, err := l.host.Open(t, unix.AT_FDCWD, path, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return rt.Handle{}, nil
	}
	var names []string
	for {
		more, err := posix.ReadNames(t, fd)
		if err != nil || len(more) == 0 {
			break
		}
		names = append(names, more...)
	}
	l.discard(t, fd)
	return posix.DecodeAll(t, names)
}

func (l *library) createExclusively(t *rt.Thread, _, name rt.Handle) (bool, error) {
	path, err := posix.Encode(t, name)
	if err != nil {
		return false, err
	}
	fd, err := l.host.Open(t, unix.AT_FDCWD, path, unix.O_RDWR|unix.O_CREAT|unix.O_EXCL, createMode)
	if err == unix.EEXIST {
		return false, nil
	} else if err != nil {
		return false, posix.IOException(err)
	}
	return true, posix.IOException(l.host.CloseDescriptor(t, fd))
}

func createDirectory(t *rt.Thread, _, file rt.Handle) (bool, error) {
	return attempt(t, file, func(path string) error { return unix.Mkdir(path, 0o777) })
}

func remove(t *rt.Thread, _, file rt.Handle) (bool, error) {
	return attempt(t, file, func(path string) error {
		if err := unix.Unlink(path); err != unix.EISDIR {
			return err
		}
		return unix.Rmdir(path)
	})
}

func rename(t *rt.Thread, _, from, to rt.Handle) (bool, error) {
	target, err := pathOf(t, to)
	if err != nil {
		return false, err
	}
	return attempt(t, from, func(path string) error { return unix.Rename(path, target) })
}

func setLastModifiedTime(t *rt.Thread, _, file rt.Handle, milliseconds int64) (bool, error) {
	times := []unix.Timespec{{Nsec: unix.UTIME_OMIT}, {Sec: milliseconds / 1e3, Nsec: milliseconds % 1e3 * 1e6}}
	return attempt(t, file, func(path string) error { return unix.UtimesNano(path, times) })
}

func setPermission(t *rt.Thread, _, file rt.Handle, access int32, enable, ownerOnly bool) (bool, error) {
	bits := uint32(access) * 0o111
	if ownerOnly {
		bits &= unix.S_IRWXU
	}
	return attempt(t, file, func(path string) error {
		var status unix.Stat_t
		if err := unix.Stat(path, &status); err != nil {
			return err
		}
		if enable {
			return unix.Chmod(path, status.Mode|bits)
		}
		return unix.Chmod(path, status.Mode&^bits)
	})
}

func setReadOnly(t *rt.Thread, this, file rt.Handle) (bool, error) {
	return setPermission(t, this, file, unix.W_OK, false, false)
}
