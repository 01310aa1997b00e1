package network

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// An option is a socket option whose value is an int.
type option struct{ level, name int }

func (o option) get(fd int) (int, error) { return unix.GetsockoptInt(fd, o.level, o.name) }
func (o option) set(fd, value int) error { return unix.SetsockoptInt(fd, o.level, o.name, value) }

// isKnownIn reports whether the system has stream sockets of a family with this option.
func (o option) isKnownIn(family int) bool {
	fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		_, err = o.get(fd)
		_ = unix.Close(fd)
	}
	return err == nil
}

func hasFamily(family int) bool { return option{unix.SOL_SOCKET, unix.SO_TYPE}.isKnownIn(family) }

// supports is the native that asks whether TCP has an option.
func supports(o option) rt.Native {
	return rt.Func0(func(*rt.Thread) (bool, error) { return o.isKnownIn(unix.AF_INET) || o.isKnownIn(unix.AF_INET6), nil })
}

const (
	// noLinger is Java's value for SO_LINGER when it is off.
	noLinger = -1
	// A smaller receive buffer would be all bookkeeping, and drop every packet.
	minReceiveBuffer = 1024
)

func getOption(_ *rt.Thread, socket rt.Handle, convert bool, level, name int32) (int32, error) {
	fd, o := posix.Number(socket), option{int(level), int(name)}
	if o == (option{unix.SOL_SOCKET, unix.SO_LINGER}) {
		linger, err := unix.GetsockoptLinger(fd, o.level, o.name)
		if err != nil || linger.Onoff == 0 {
			return noLinger, posix.Exception(socketException, err)
		}
		return linger.Linger, nil
	}
	value, err := o.get(fd)
	if convert && o.level == unix.SOL_SOCKET && (o.name == unix.SO_SNDBUF || o.name == unix.SO_RCVBUF) {
		value /= 2 // Linux doubled what it was asked for
	}
	return int32(value), posix.Exception(socketException, err)
}

func setOption(_ *rt.Thread, socket rt.Handle, convert bool, level, name, value int32) error {
	fd, o := posix.Number(socket), option{int(level), int(name)}
	switch {
	case o == option{unix.SOL_SOCKET, unix.SO_LINGER}:
		var linger unix.Linger
		if value > noLinger {
			linger = unix.Linger{Onoff: 1, Linger: value}
		}
		return posix.Exception(socketException, unix.SetsockoptLinger(fd, o.level, o.name, &linger))
	case convert && o == option{unix.SOL_SOCKET, unix.SO_RCVBUF}:
		value = max(value, minReceiveBuffer)
	}
	return posix.Exception(socketException, o.set(fd, int(value)))
}
