package posix

import (
	"io"
	"math"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Closed is the number in a java.io.FileDescriptor that is not open.
const Closed = -1

// Number returns the descriptor in a java.io.FileDescriptor.
func Number(object rt.Handle) int {
	if object.IsNull() {
		return Closed
	}
	return int(atomic.LoadInt32(rt.Field[int32](object, "fd")))
}

// SetNumber puts a descriptor in a java.io.FileDescriptor, and returns the one that was there.
func SetNumber(object rt.Handle, fd int) int {
	return int(atomic.SwapInt32(rt.Field[int32](object, "fd"), int32(fd)))
}

// Vector returns the buffers that count iovec structures at an address describe.
func Vector(address int64, count int32) [][]byte {
	buffers := make([][]byte, count)
	for i, v := range unsafe.Slice((*unix.Iovec)(memory.Pointer(address)), count) {
		buffers[i] = unsafe.Slice(v.Base, v.Len)
	}
	return buffers
}

// Stat is fstat.
func Stat(t *rt.Thread, fd int) (status unix.Stat_t, err error) {
	err = Do(t, func() error { return unix.Fstat(fd, &status) })
	if isListing(&status) {
		status.Mode = unix.S_IFDIR | status.Mode&0o777
	}
	return status, err
}

// Seek is lseek.
func Seek(t *rt.Thread, fd int, offset int64, whence int) (int64, error) {
	return Get(t, func() (int64, error) { return unix.Seek(fd, offset, whence) })
}

// Size returns the length of a file or of a block device.
func Size(t *rt.Thread, fd int) (int64, error) {
	status, err := Stat(t, fd)
	if err != nil || status.Mode&unix.S_IFMT != unix.S_IFBLK {
		return status.Size, err
	}
	size, err := unix.IoctlGetInt(fd, unix.BLKGETSIZE64)
	return int64(size), err
}

// Available returns how many bytes can be read without waiting, as InputStream.available does.
func Available(t *rt.Thread, fd int) (int32, error) {
	switch status, _ := Stat(t, fd); status.Mode & unix.S_IFMT {
	case unix.S_IFCHR, unix.S_IFIFO, unix.S_IFSOCK:
		if n, err := unix.IoctlGetUint32(fd, unix.TIOCINQ); err == nil {
			return int32(n), nil
		}
	}
	position, err := Seek(t, fd, 0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	size, err := Size(t, fd)
	return int32(min(max(size-position, 0), math.MaxInt32)), err
}
