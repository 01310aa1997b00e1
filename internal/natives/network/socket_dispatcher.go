package network

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// In JDK 17, sockets are written with the natives for files.
func (l *library) socketDispatcherNatives() rt.Natives {
	return rt.Natives{
		"read0": rt.Func3(func(t *rt.Thread, socket rt.Handle, address int64, size int32) (int32, error) {
			return streamReadStatus[int32](l.host.Read(t, posix.Number(socket), memory.Bytes(address, int(size))))
		}),
		"readv0": rt.Func3(func(t *rt.Thread, socket rt.Handle, vector int64, count int32) (int64, error) {
			return streamReadStatus[int64](l.host.Read(t, posix.Number(socket), posix.Vector(vector, count)...))
		}),
		"write0": rt.Func3(func(t *rt.Thread, socket rt.Handle, address int64, size int32) (int32, error) {
			return posix.Status[int32](l.host.Write(t, posix.Number(socket), memory.Bytes(address, int(size))))
		}),
		"writev0": rt.Func3(func(t *rt.Thread, socket rt.Handle, vector int64, count int32) (int64, error) {
			return posix.Status[int64](l.host.Write(t, posix.Number(socket), posix.Vector(vector, count)...))
		}),
	}
}

func streamReadStatus[T int32 | int64](n int, err error) (T, error) {
	if err == unix.ECONNRESET {
		return 0, rt.Errorf("sun/net/ConnectionResetException", "Connection reset")
	}
	return posix.ReadStatus[T](n, err)
}
