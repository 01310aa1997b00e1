package network

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// DatagramChannelImpl has the natives that take an address, and DatagramDispatcher those for a connected socket.
func (l *library) datagramNatives() rt.Natives {
	return rt.Natives{
		"receive0":    rt.Func5(l.receive),
		"send0":       rt.Func5(l.send),
		"disconnect0": rt.Proc1(disconnect),

		"read0": rt.Func3(func(t *rt.Thread, socket rt.Handle, address int64, size int32) (int32, error) {
			return readDatagram[int32](t, l.host, socket, memory.Bytes(address, int(size)))
		}),
		"readv0": rt.Func3(func(t *rt.Thread, socket rt.Handle, vector int64, count int32) (int64, error) {
			return readDatagram[int64](t, l.host, socket, posix.Vector(vector, count)...)
		}),
		"write0": rt.Func3(func(t *rt.Thread, socket rt.Handle, address int64, size int32) (int32, error) {
			return writeDatagram[int32](t, l.host, socket, memory.Bytes(address, int(size)))
		}),
		"writev0": rt.Func3(func(t *rt.Thread, socket rt.Handle, vector int64, count int32) (int64, error) {
			return writeDatagram[int64](t, l.host, socket, posix.Vector(vector, count)...)
		}),
		"dup0": rt.Proc2(func(t *rt.Thread, source, target rt.Handle) error {
			return posix.IOException(l.host.Replace(t, posix.Number(target), posix.Number(source)))
		}),
	}
}

// portUnreachable describes how a socket learns that an earlier datagram found nobody.
func portUnreachable() error { return rt.Errorf("java/net/PortUnreachableException", "") }

// receive writes the sender's socket address to the memory at sender.
func (l *library) receive(t *rt.Thread, socket rt.Handle, address int64, size int32, sender int64, connected bool) (int32, error) {
	fd := posix.Number(socket)
	for {
		n, err := l.host.WhenReady(t, fd, unix.POLLIN, func() (int, error) {
			senderSize := uint32(unix.SizeofSockaddrInet6)
			n, _, errno := unix.Syscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(address), uintptr(size),
				unix.MSG_DONTWAIT, uintptr(sender), uintptr(unsafe.Pointer(&senderSize)))
			return int(n), errorOf(errno)
		})
		if err != unix.ECONNREFUSED {
			return socketStatus(n, err)
		} else if connected {
			return 0, portUnreachable()
		}
	}
}

func (l *library) send(t *rt.Thread, socket rt.Handle, address int64, size int32, target int64, targetSize int32) (int32, error) {
	fd := posix.Number(socket)
	n, err := l.host.WhenReady(t, fd, unix.POLLOUT, func() (int, error) {
		return sendTo(fd, memory.Bytes(address, int(size)), memory.Bytes(target, int(targetSize)))
	})
	if err == unix.ECONNREFUSED {
		return 0, portUnreachable()
	}
	return socketStatus(n, err)
}

// sendTo does not wait. target is a sockaddr.
func sendTo(fd int, data, target []byte) (int, error) {
	n, _, errno := unix.Syscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)),
		unix.MSG_DONTWAIT, uintptr(unsafe.Pointer(&target[0])), uintptr(len(target)))
	return int(n), errorOf(errno)
}

// disconnect connects to an address of no family.
func disconnect(_ *rt.Thread, socket rt.Handle) error {
	return socketError(new(socketAddress).passTo(unix.SYS_CONNECT, posix.Number(socket)))
}

// readDatagram and writeDatagram cannot be readv and writev, which do nothing for an empty datagram.
func readDatagram[T int32 | int64](t *rt.Thread, host *posix.Host, socket rt.Handle, buffers ...[]byte) (T, error) {
	fd := posix.Number(socket)
	n, err := host.WhenReady(t, fd, unix.POLLIN, func() (int, error) {
		n, _, _, _, err := unix.RecvmsgBuffers(fd, buffers, nil, unix.MSG_DONTWAIT)
		return n, err
	})
	if err == unix.ECONNREFUSED {
		return 0, portUnreachable()
	}
	return posix.ReadStatus[T](n, err)
}

func writeDatagram[T int32 | int64](t *rt.Thread, host *posix.Host, socket rt.Handle, buffers ...[]byte) (T, error) {
	fd := posix.Number(socket)
	send := func() (int, error) { return unix.SendmsgBuffers(fd, buffers, nil, nil, unix.MSG_DONTWAIT) }
	n, err := host.WhenReady(t, fd, unix.POLLOUT, send)
	if err == unix.ECONNREFUSED {
		return 0, portUnreachable()
	}
	return posix.Status[T](n, err)
}
