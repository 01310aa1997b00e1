package channels

import (
	"io"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Releases spread these natives over FileDispatcherImpl and its superclasses in different ways.
func (l *library) dispatcherNatives() rt.Natives {
	return rt.Natives{
		"init":       rt.Proc0(l.reserveDeadEnd),
		"init0":      rt.Nothing(),
		"read0":      rt.Func3(l.read),
		"readv0":     rt.Func3(l.readVector),
		"pread0":     rt.Func4(readAt),
		"write0":     rt.Func3(l.write),
		"writev0":    rt.Func3(l.writeVector),
		"pwrite0":    rt.Func4(l.writeAt),
		"seek0":      rt.Func2(l.seek),
		"size0":      rt.Func1(l.size),
		"available0": rt.Func1(available),
		"isOther0":   rt.Func1(l.isOther),
		"truncate0":  rt.Func2(l.truncate),
		"force0":     rt.Func2(force),
		"setDirect0": rt.Func1(bypassCache),
		"lock0":      rt.Func5(l.lock),
		"release0":   rt.Proc3(unlock),
		"preClose0":  rt.Proc1(l.preClose),
		"dup0":       rt.Proc2(l.replace),
		"close0":     rt.Proc1(l.close),
		"closeIntFD": rt.Proc1(l.closeNumber),

		"map0":                            rt.Func5(l.mapFile),
		"unmap0":                          rt.Func1(l.unmap),
		"allocationGranularity0":          rt.Func0(pageSize),
		"transferTo0":                     rt.Func4(l.transferTo),
		"transferFrom0":                   rt.Func4(l.transferFrom),
		"canTransferToFromOverlappedMap0": rt.Func0(canWriteFromOwnMapping),
	}
}

func (l *library) read(t *rt.Thread, file rt.Handle, address int64, size int32) (int32, error) {
	return posix.ReadStatus[int32](l.host.Read(t, posix.Number(file), memory.Bytes(address, int(size))))
}

func (l *library) readVector(t *rt.Thread, file rt.Handle, vector int64, count int32) (int64, error) {
	return posix.ReadStatus[int64](l.host.Read(t, posix.Number(file), posix.Vector(vector, count)...))
}

func readAt(t *rt.Thread, file rt.Handle, address int64, size int32, position int64) (int32, error) {
	fd := posix.Number(file)
	return posix.ReadStatus[int32](posix.Get(t, func() (int, error) { return unix.Pread(fd, memory.Bytes(address, int(size)), position) }))
}

func (l *library) write(t *rt.Thread, file rt.Handle, address int64, size int32) (int32, error) {
	return posix.Status[int32](l.host.Write(t, posix.Number(file), memory.Bytes(address, int(size))))
}

func (l *library) writeVector(t *rt.Thread, file rt.Handle, vector int64, count int32) (int64, error) {
	return posix.Status[int64](l.host.Write(t, posix.Number(file), posix.Vector(vector, count)...))
}

func (l *library) isRedirected(file rt.Handle) bool { return l.host.IsRedirected(posix.Number(file)) }

func (l *library) writeAt(t *rt.Thread, file rt.Handle, address int64, size int32, position int64) (int32, error) {
	if l.isRedirected(file) {
		return 0, posix.IOException(unix.ESPIPE)
	}
	fd := posix.Number(file)
	return posix.Status[int32](posix.Get(t, func() (int, error) { return unix.Pwrite(fd, memory.Bytes(address, int(size)), position) }))
}

// seek only returns the position if to is negative.
func (l *library) seek(t *rt.Thread, file rt.Handle, to int64) (int64, error) {
	if l.isRedirected(file) {
		return 0, posix.IOException(unix.ESPIPE)
	}
	whence := io.SeekStart
	if to < 0 {
		to, whence = 0, io.SeekCurrent
	}
	position, err := posix.Seek(t, posix.Number(file), to, whence)
	return position, posix.IOException(err)
}

func (l *library) size(t *rt.Thread, file rt.Handle) (int64, error) {
	if l.isRedirected(file) {
		return 0, nil
	}
	n, err := posix.Size(t, posix.Number(file))
	return n, posix.IOException(err)
}

func available(t *rt.Thread, file rt.Handle) (int32, error) {
	n, err := posix.Available(t, posix.Number(file))
	return n, posix.IOException(err)
}

func (l *library) isOther(t *rt.Thread, file rt.Handle) (bool, error) {
	if l.isRedirected(file) {
		return true, nil
	}
	status, err := posix.Stat(t, posix.Number(file))
	format := status.Mode & unix.S_IFMT
	return format != unix.S_IFREG && format != unix.S_IFDIR && format != unix.S_IFLNK, posix.IOException(err)
}

func (l *library) truncate(t *rt.Thread, file rt.Handle, size int64) (int32, error) {
	if l.isRedirected(file) {
		return 0, posix.IOException(unix.EINVAL)
	}
	fd := posix.Number(file)
	return 0, posix.IOException(posix.Do(t, func() error { return unix.Ftruncate(fd, size) }))
}

func force(t *rt.Thread, file rt.Handle, withMetadata bool) (int32, error) {
	fd, flush := posix.Number(file), unix.Fdatasync
	if withMetadata {
		flush = unix.Fsync
	}
	return 0, posix.IOException(posix.Do(t, func() error { return flush(fd) }))
}

// bypassCache returns the block size, to which transfers must then be aligned.
func bypassCache(t *rt.Thread, file rt.Handle) (int32, error) {
	fd := posix.Number(file)
	var store unix.Statfs_t
	err := posix.Do(t, func() error {
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
		if err == nil {
			_, err = unix.FcntlInt(uintptr(fd), unix.F_SETFL, flags|unix.O_DIRECT)
		}
		if err == nil {
			err = unix.Fstatfs(fd, &store)
		}
		return err
	})
	return int32(store.Frsize), posix.IOException(err)
}

func (l *library) newDeadEnd() (int, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	l.host.Adopt(ends[0])
	return ends[0], unix.Close(ends[1])
}

// reserveDeadEnd runs early, so that a channel can still be closed when descriptors have run out.
func (l *library) reserveDeadEnd(*rt.Thread) error {
	_, err := l.deadEnd()
	return posix.IOException(err)
}

// preClose lets go of the file but keeps its number taken, for threads that are still about to use it.
func (l *library) preClose(t *rt.Thread, file rt.Handle) error {
	deadEnd, err := l.deadEnd()
	if err == nil {
		err = l.host.Replace(t, posix.Number(file), deadEnd)
	}
	return posix.IOException(err)
}

func (l *library) replace(t *rt.Thread, source, target rt.Handle) error {
	return posix.IOException(l.host.Replace(t, posix.Number(target), posix.Number(source)))
}

func (l *library) close(t *rt.Thread, file rt.Handle) error {
	return l.closeNumber(t, int32(posix.Number(file)))
}

func (l *library) closeNumber(t *rt.Thread, fd int32) error {
	if fd == posix.Closed {
		return nil
	}
	return posix.IOException(l.host.CloseDescriptor(t, int(fd)))
}
