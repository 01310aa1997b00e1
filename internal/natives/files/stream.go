package files

import (
	"io"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file has what FileInputStream, FileOutputStream and RandomAccessFile share.
// Each keeps a FileDescriptor in its field fd.

// createMode is the permissions of a new file, before the umask.
const createMode = 0o666

func (l *library) open(t *rt.Thread, stream, name rt.Handle, flags int) error {
	path, err := posix.Encode(t, name)
	if err != nil {
		return err
	}
	fd, err := l.openFile(t, path, flags)
	if err != nil {
		return t.ThrowNew("java/io/FileNotFoundException", "(Ljava/lang/String;Ljava/lang/String;)V", name, posix.Text(err))
	}
	descriptor := stream.Get("fd")
	posix.SetNumber(descriptor, fd)
	*rt.Field[bool](descriptor, "append") = flags&unix.O_APPEND != 0
	return nil
}

// openFile refuses directories, which the system would open for reading.
func (l *library) openFile(t *rt.Thread, path string, flags int) (int, error) {
	fd, err := l.host.Open(t, unix.AT_FDCWD, path, flags, createMode)
	if err != nil {
		return 0, err
	}
	status, err := posix.Stat(t, fd)
	if err == nil && status.Mode&unix.S_IFMT == unix.S_IFDIR {
		err = unix.EISDIR
	}
	if err != nil {
		l.discard(t, fd)
	}
	return fd, err
}

func descriptorOf(t *rt.Thread, stream rt.Handle) (int, error) {
	defer t.Release(t.Held())
	fd := posix.Number(stream.Get("fd"))
	if fd == posix.Closed {
		return fd, rt.Errorf(rt.IOException, "Stream Closed")
	}
	return fd, nil
}

// withDescriptor calls use with the descriptor of an open stream, and makes its error an IOException.
func withDescriptor[T any](t *rt.Thread, stream rt.Handle, use func(fd int) (T, error)) (result T, err error) {
	fd, err := descriptorOf(t, stream)
	if err != nil {
		return result, err
	}
	result, err = use(fd)
	return result, posix.IOException(err)
}

func checkRange(array rt.Handle, offset, length int32) error {
	switch {
	case array.IsNull():
		return rt.NullPointer()
	case offset < 0 || length < 0 || array.Length()-offset < length:
		return rt.Errorf(rt.IndexOutOfBoundsException, "")
	}
	return nil
}

func (l *library) readByte(t *rt.Thread, stream rt.Handle) (int32, error) {
	return withDescriptor(t, stream, func(fd int) (int32, error) {
		var one [1]byte
		n, err := l.host.ReadUninterruptibly(t, fd, one[:])
		if n == 0 {
			return posix.EndOfFile, err
		}
		return int32(one[0]), err
	})
}

func (l *library) readBytes(t *rt.Thread, stream, array rt.Handle, offset, length int32) (count int32, err error) {
	if err := checkRange(array, offset, length); err != nil || length == 0 {
		return 0, err
	}
	err = l.buffers.lend(length, func(buffer []byte) error {
		n, err := withDescriptor(t, stream, func(fd int) (int, error) { return l.host.ReadUninterruptibly(t, fd, buffer) })
		if n > 0 {
			count = int32(copy(rt.Elements[byte](array)[offset:], buffer[:n]))
		} else {
			count = posix.EndOfFile
		}
		return err
	})
	return count, err
}

func (l *library) write(t *rt.Thread, stream rt.Handle, data []byte) error {
	for len(data) > 0 {
		fd, err := descriptorOf(t, stream)
		if err != nil {
			return err
		}
		n, err := l.host.WriteUninterruptibly(t, fd, data)
		if err != nil {
			return posix.IOException(err)
		}
		data = data[n:]
	}
	return nil
}

func (l *library) writeByte(t *rt.Thread, stream rt.Handle, value int32) error {
	return l.write(t, stream, []byte{byte(value)})
}

func (l *library) writeBytes(t *rt.Thread, stream, array rt.Handle, offset, length int32) error {
	if err := checkRange(array, offset, length); err != nil {
		return err
	}
	return l.buffers.lend(length, func(buffer []byte) error {
		copy(buffer, rt.Elements[byte](array)[offset:])
		return l.write(t, stream, buffer)
	})
}

func position(t *rt.Thread, stream rt.Handle) (int64, error) {
	return withDescriptor(t, stream, func(fd int) (int64, error) { return posix.Seek(t, fd, 0, io.SeekCurrent) })
}

func length(t *rt.Thread, stream rt.Handle) (int64, error) {
	return withDescriptor(t, stream, func(fd int) (int64, error) { return posix.Size(t, fd) })
}
