package network

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	socketException      = "java/net/SocketException"
	unknownHostException = "java/net/UnknownHostException"
)

// socketError describes the exception that stands for a failed system call, or returns nil for nil.
func socketError(err error) error { return posix.Exception(exceptionFor(err), err) }

func exceptionFor(err error) string {
	switch err {
	case unix.ECONNREFUSED, unix.ETIMEDOUT, unix.ENOTCONN:
		return "java/net/ConnectException"
	case unix.EADDRINUSE, unix.EADDRNOTAVAIL, unix.EACCES:
		return "java/net/BindException"
	case unix.EHOSTUNREACH:
		return "java/net/NoRouteToHostException"
	case unix.EPROTO:
		return "java/net/ProtocolException"
	}
	return socketException
}

// socketStatus is posix.Status with the exceptions of sockets.
func socketStatus(n int, err error) (int32, error) {
	if err == unix.EAGAIN || err == unix.EINTR {
		return posix.Status[int32](n, err)
	}
	return int32(n), socketError(err)
}

// failedStep describes an exception whose message also names what failed, or returns nil for nil.
func failedStep(class, step string, err error) error {
	if err == nil {
		return nil
	}
	return rt.Errorf(class, "%s (%s failed)", posix.Text(err), step)
}
