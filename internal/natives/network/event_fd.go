package network

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) eventFDNatives() rt.Natives {
	return rt.Natives{
		"eventfd0": rt.Func0(func(t *rt.Thread) (int32, error) {
			fd, err := l.host.Create(t, func() (int, error) { return unix.Eventfd(0, unix.EFD_CLOEXEC) })
			return int32(fd), posix.IOException(err)
		}),
		"set0": rt.Func1(func(_ *rt.Thread, fd int32) (int32, error) {
			return posix.Status[int32](unix.Write(int(fd), binary.NativeEndian.AppendUint64(nil, 1)))
		}),
	}
}
