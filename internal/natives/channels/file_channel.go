package channels

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Later releases have these natives in the dispatcher.
func (l *library) fileChannelNatives() rt.Natives {
	return rt.Natives{
		"initIDs":                rt.Func0(pageSize),
		"maxDirectTransferSize0": rt.Func0(largestTransfer),
		"unmap0":                 rt.Func1(l.unmap),
		"map0": rt.Func5(func(t *rt.Thread, this rt.Handle, mode int32, position, size int64, synchronous bool) (int64, error) {
			return l.mapFile(t, this.Get("fd"), mode, position, size, synchronous)
		}),
		"transferTo0": rt.Func5(func(t *rt.Thread, _, from rt.Handle, position, count int64, to rt.Handle) (int64, error) {
			return l.transferTo(t, from, position, count, to)
		}),
	}
}

func pageSize(*rt.Thread) (int64, error) { return int64(os.Getpagesize()), nil }

// largestTransfer is the limit in sendfile(2).
func largestTransfer(*rt.Thread) (int32, error) { return 0x7ffff000, nil }

// canWriteFromOwnMapping is true on Linux, even where the two ranges of the file overlap.
func canWriteFromOwnMapping(*rt.Thread) (bool, error) { return true, nil }

// The modes of FileChannelImpl.map.
const (
	mapReadOnly = 0
	mapPrivate  = 2
)

func (l *library) mapFile(t *rt.Thread, file rt.Handle, mode int32, position, size int64, synchronous bool) (int64, error) {
	fd := posix.Number(file)
	protection := unix.PROT_READ | unix.PROT_WRITE
	flags := unix.MAP_SHARED
	switch mode {
	case mapReadOnly:
		protection = unix.PROT_READ
	case mapPrivate:
		flags = unix.MAP_PRIVATE
	}
	if synchronous {
		flags = unix.MAP_SHARED_VALIDATE | unix.MAP_SYNC
	}
	address, err := posix.Get(t, func() (int64, error) { return l.allocator.MapFile(fd, position, size, protection, flags) })
	if err == unix.ENOMEM { // Java collects unreachable buffers and tries again
		return 0, rt.Errorf(rt.OutOfMemoryError, "Map failed")
	}
	return address, posix.IOException(err)
}

func (l *library) unmap(t *rt.Thread, address int64) (int32, error) {
	return 0, posix.IOException(posix.Do(t, func() error { return l.allocator.Unmap(address) }))
}

// transferTo leaves a target that may wait to Java's slower ways, since nothing could wake a thread from sendfile.
func (l *library) transferTo(t *rt.Thread, from rt.Handle, position, count int64, to rt.Handle) (int64, error) {
	source, target := posix.Number(from), posix.Number(to)
	if l.host.IsRedirected(target) || l.host.MayWait(target) {
		return posix.UnsupportedCase, nil
	}
	return transferStatus(posix.Get(t, func() (int, error) { return unix.Sendfile(target, source, &position, int(count)) }))
}

func (l *library) transferFrom(t *rt.Thread, from, to rt.Handle, position, count int64) (int64, error) {
	source, target := posix.Number(from), posix.Number(to)
	if l.host.IsRedirected(target) {
		return posix.UnsupportedCase, nil
	}
	n, err := posix.Get(t, func() (int, error) { return unix.CopyFileRange(source, nil, target, &position, int(count), 0) })
	if err == unix.EBADF { // the target appends
		return posix.UnsupportedCase, nil
	}
	return transferStatus(n, err)
}

func transferStatus(n int, err error) (int64, error) {
	if err == unix.EINVAL || err == unix.EXDEV || posix.IsUnsupported(err) {
		return posix.UnsupportedCase, nil
	}
	return posix.Status[int64](n, err)
}
