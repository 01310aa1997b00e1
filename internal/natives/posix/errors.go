package posix

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Text returns what the C library's strerror says. Go has the same words without the capital.
func Text(err error) string {
	text := err.Error()
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		if text = errno.Error(); strings.HasPrefix(text, "errno ") {
			return fmt.Sprintf("Unknown error %d", int(errno))
		}
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Exception describes an exception of a class with the text of a system call's error, or returns nil for nil.
func Exception(class string, err error) error {
	if err == nil {
		return nil
	}
	return rt.Errorf(class, "%s", Text(err))
}

// IOException is Exception for java.io.IOException.
func IOException(err error) error { return Exception(rt.IOException, err) }

// IsUnsupported reports whether a newer system call may have failed for being unknown, so that an older one should be tried.
// The seccomp filters of old container runtimes answer EPERM. If that is the file's own answer, the older call repeats it.
func IsUnsupported(err error) bool {
	return err == unix.EOPNOTSUPP || err == unix.ENOSYS || err == unix.EPERM
}

// The results with which the natives of channels report that nothing was transferred (sun.nio.ch.IOStatus).
const (
	EndOfFile       = -1
	Unavailable     = -2
	Interrupted     = -3
	UnsupportedCase = -6
)

// Status turns the outcome of a system call into the result of a channel's native.
func Status[T int32 | int64](n int, err error) (T, error) {
	switch err {
	case unix.EAGAIN:
		return Unavailable, nil
	case unix.EINTR:
		return Interrupted, nil
	}
	return T(n), IOException(err)
}

// ReadStatus is Status for a read, where no bytes mean the end.
func ReadStatus[T int32 | int64](n int, err error) (T, error) {
	if n == 0 && err == nil {
		return EndOfFile, nil
	}
	return Status[T](n, err)
}
