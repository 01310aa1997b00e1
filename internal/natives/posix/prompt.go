package posix

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// The calls of this file never wait, so they keep the thread running and do not tell Go's scheduler. That would
// take a processor from any call that lasts 20 µs, as one does that wakes its peer, and pay for it in switches.

// maxPromptTransfer bounds how long a transfer can hold up a safepoint.
const maxPromptTransfer = 256 << 10

func promptResult(n uintptr, errno unix.Errno) (int, error) {
	if errno != 0 {
		return -1, errno
	}
	return int(n), nil
}

// transferPromptly is one recvfrom or sendto. isMade is false if the transfer needs another way.
func (h *Host) transferPromptly(call uintptr, fd int, buffers [][]byte) (n int, isMade bool, err error) {
	if len(buffers) != 1 || len(buffers[0]) == 0 || len(buffers[0]) > maxPromptTransfer || h.knownKind(fd) != socket {
		return 0, false, nil
	}
	data := buffers[0]
	result, _, errno := unix.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), unix.MSG_DONTWAIT, 0, 0)
	n, err = promptResult(result, errno)
	return n, errno != unix.EINTR && errno != unix.ENOTSOCK, err // Replace may just have made it something else
}

// statusFlags is fcntl with F_GETFL.
func statusFlags(fd int) (int, error) {
	flags, _, errno := unix.RawSyscall(unix.SYS_FCNTL, uintptr(fd), unix.F_GETFL, 0)
	return promptResult(flags, errno)
}

// SetBlocking clears or sets O_NONBLOCK.
func SetBlocking(fd int, blocking bool) error {
	const fionbio = 0x5421 // Linux's asm-generic/ioctls.h
	var on int32
	if !blocking {
		on = 1
	}
	_, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(fd), fionbio, uintptr(unsafe.Pointer(&on)))
	_, err := promptResult(0, errno)
	return err
}

// ReadyEvents is epoll_wait with a timeout of zero.
func ReadyEvents(epoll int, events []unix.EpollEvent) (int, error) {
	first := unsafe.SliceData(events)
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(first)), uintptr(len(events)), 0, 0, 0)
	return promptResult(n, errno)
}
