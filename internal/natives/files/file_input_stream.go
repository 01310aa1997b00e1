package files

import (
	"io"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) fileInputStreamNatives() rt.Natives {
	return rt.Natives{
		"initIDs":        rt.Nothing(),
		"open0":          rt.Proc2(l.openForReading),
		"read0":          rt.Func1(l.readByte),
		"readBytes":      rt.Func4(l.readBytes),
		"length0":        rt.Func1(length),
		"position0":      rt.Func1(position),
		"skip0":          rt.Func2(skip),
		"available0":     rt.Func1(available),
		"isRegularFile0": rt.Func2(isRegularFile),
	}
}

func (l *library) openForReading(t *rt.Thread, this, name rt.Handle) error {
	return l.open(t, this, name, unix.O_RDONLY)
}

func skip(t *rt.Thread, this rt.Handle, distance int64) (int64, error) {
	return withDescriptor(t, this, func(fd int) (int64, error) {
		before, err := posix.Seek(t, fd, 0, io.SeekCurrent)
		if err != nil {
			return 0, err
		}
		after, err := posix.Seek(t, fd, distance, io.SeekCurrent)
		return after - before, err
	})
}

func available(t *rt.Thread, this rt.Handle) (int32, error) {
	return withDescriptor(t, this, func(fd int) (int32, error) { return posix.Available(t, fd) })
}

func isRegularFile(t *rt.Thread, _, descriptor rt.Handle) (bool, error) {
	status, err := posix.Stat(t, posix.Number(descriptor))
	return err == nil && status.Mode&unix.S_IFMT == unix.S_IFREG, nil
}
