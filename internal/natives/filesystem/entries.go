package filesystem

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file has the calls that make, follow, move and remove the entries of directories.

func link(t *rt.Thread, existing, path int64) error {
	return do(t, func() error { return unix.Link(memory.CString(existing), memory.CString(path)) })
}

func symbolicLink(t *rt.Thread, target, path int64) error {
	return do(t, func() error { return unix.Symlink(memory.CString(target), memory.CString(path)) })
}

func readLink(t *rt.Thread, path int64) (rt.Handle, error) {
	target := make([]byte, unix.PathMax)
	n, err := count(t, func() (int, error) { return unix.Readlink(memory.CString(path), target) })
	if err != nil {
		return rt.Handle{}, err
	}
	return t.NewBytes(target[:n])
}

func (l *library) realPath(t *rt.Thread, path int64) (rt.Handle, error) {
	resolved, err := l.host.RealPath(t, memory.CString(path))
	return bytesOrThrow(t, resolved, err)
}

func unlink(t *rt.Thread, path int64) error { return unlinkAt(t, unix.AT_FDCWD, path, 0) }

func removeDirectory(t *rt.Thread, path int64) error {
	return unlinkAt(t, unix.AT_FDCWD, path, unix.AT_REMOVEDIR)
}

func unlinkAt(t *rt.Thread, directory int32, path int64, flags int32) error {
	return do(t, func() error { return unix.Unlinkat(int(directory), memory.CString(path), int(flags)) })
}

func rename(t *rt.Thread, from, to int64) error {
	return renameAt(t, unix.AT_FDCWD, from, unix.AT_FDCWD, to)
}

func renameAt(t *rt.Thread, fromDirectory int32, from int64, toDirectory int32, to int64) error {
	return do(t, func() error {
		return unix.Renameat(int(fromDirectory), memory.CString(from), int(toDirectory), memory.CString(to))
	})
}

func makeNode(t *rt.Thread, path int64, mode int32, device int64) error {
	return do(t, func() error { return unix.Mknod(memory.CString(path), uint32(mode), int(device)) })
}

func makeDirectory(t *rt.Thread, path int64, mode int32) error {
	return do(t, func() error { return unix.Mkdir(memory.CString(path), uint32(mode)) })
}
