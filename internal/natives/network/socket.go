package network

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) newSocket(t *rt.Thread, family, kind, protocol int) (int, error) {
	return l.host.Create(t, func() (int, error) { return unix.Socket(family, kind|unix.SOCK_CLOEXEC, protocol) })
}

// millis converts one of Java's timeouts, where a negative one is none.
func millis[T int32 | int64](timeout T) time.Duration {
	if timeout < 0 {
		return posix.Forever
	}
	const longest = 1<<31 - 1
	return time.Duration(min(timeout, longest)) * time.Millisecond
}

// await is poll for one descriptor. It returns the events that happened.
func (l *library) await(t *rt.Thread, fd int, events int16, timeout time.Duration) (int16, error) {
	watched := []unix.PollFd{{Fd: int32(fd), Events: events}}
	_, err := l.host.Wait(t, timeout, watched)
	return watched[0].Revents, err
}

// succeeded is the result of a connect or an accept that is complete.
const succeeded = 1

// backlogPause is how long a connect waits before it tries a full Unix-domain server again. No event tells of room.
const backlogPause = 5 * time.Millisecond

func (l *library) connect(t *rt.Thread, fd int, to *socketAddress) (int32, error) {
	blocking := posix.IsBlocking(fd)
	start := func() error {
		if blocking {
			// Java holds the channel's locks, so no other thread sees the mode change.
			if err := posix.SetBlocking(fd, false); err != nil {
				return err
			}
			defer func() { _ = posix.SetBlocking(fd, true) }()
		}
		return to.passTo(unix.SYS_CONNECT, fd)
	}
	err := posix.Do(t, start)
	for blocking && err == unix.EAGAIN && to.family() == unix.AF_UNIX {
		if _, err = l.host.Wait(t, backlogPause, nil); err == nil {
			err = posix.Do(t, start)
		}
	}
	if blocking && err == unix.EINPROGRESS {
		err = l.finishConnect(t, fd, posix.Forever)
	}
	switch err {
	case unix.EINPROGRESS:
		return posix.Unavailable, nil
	case unix.EINTR:
		return posix.Interrupted, nil
	}
	return succeeded, socketError(err)
}

// finishConnect fails with EINPROGRESS once the timeout has passed.
func (l *library) finishConnect(t *rt.Thread, fd int, timeout time.Duration) error {
	events, err := l.await(t, fd, unix.POLLOUT, timeout)
	if err != nil {
		return err
	} else if events == 0 {
		return unix.EINPROGRESS
	}
	if err = pendingError(fd); err == nil && events&unix.POLLHUP != 0 {
		return unix.ENOTCONN
	}
	return err
}

func pendingError(fd int) error {
	errno, err := option{unix.SOL_SOCKET, unix.SO_ERROR}.get(fd)
	if err != nil {
		return err
	}
	return errorOf(unix.Errno(errno))
}

func checkConnect(_ *rt.Thread, fd int32) error { return socketError(pendingError(int(fd))) }

// accept puts a new socket in connection, and what describe makes of its peer's address in peers[0].
func (l *library) accept(t *rt.Thread, server, connection, peers rt.Handle,
	describe func(*socketAddress) (rt.Handle, error)) (int32, error) {
	listener, peer := posix.Number(server), new(socketAddress)
	fd, err := l.host.WhenReady(t, listener, unix.POLLIN, func() (int, error) {
		// accept4 has no flag for not waiting.
		for !posix.IsBlocking(listener) || posix.IsReady(listener, unix.POLLIN) {
			fd, err := peer.fillFrom(unix.SYS_ACCEPT4, listener, unix.SOCK_CLOEXEC)
			if err == nil {
				l.host.Adopt(fd)
			}
			if err != unix.ECONNABORTED {
				return fd, err
			}
		}
		return 0, unix.EAGAIN
	})
	if err != nil {
		return posix.Status[int32](0, err)
	}
	address, err := describe(peer)
	if err != nil {
		_ = l.host.CloseDescriptor(t, fd)
		return 0, err
	}
	posix.SetNumber(connection, fd)
	peers.SetElement(0, address)
	return succeeded, nil
}
