package network

import (
	"encoding/binary"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A socketAddress is a sockaddr of any family. Those of package unix will not
// do, since they take a path that starts with "@" for an abstract name.
type socketAddress struct{ raw unix.RawSockaddrAny }

func (a *socketAddress) family() int { return int(a.raw.Addr.Family) }

func (a *socketAddress) inet4() *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(a))
}
func (a *socketAddress) inet6() *unix.RawSockaddrInet6 {
	return (*unix.RawSockaddrInet6)(unsafe.Pointer(a))
}

// portBytes is in the same place in both Internet families.
func (a *socketAddress) portBytes() []byte { return (*[2]byte)(unsafe.Pointer(&a.inet4().Port))[:] }

func (a *socketAddress) pathBytes() []byte {
	path := &(*unix.RawSockaddrUnix)(unsafe.Pointer(a)).Path
	return unsafe.Slice((*byte)(unsafe.Pointer(path)), len(path))
}

func (a *socketAddress) port() int32  { return int32(binary.BigEndian.Uint16(a.portBytes())) }
func (a *socketAddress) path() []byte { return []byte(unix.ByteSliceToString(a.pathBytes())) }

func (a *socketAddress) ip() scopedIP {
	if a.family() == unix.AF_INET {
		return scopedIP{Addr: netip.AddrFrom4(a.inet4().Addr)}
	}
	return scopedIP{netip.AddrFrom16(a.inet6().Addr).Unmap(), a.inet6().Scope_id}
}

func (a *socketAddress) size() uintptr {
	switch a.family() {
	case unix.AF_INET:
		return unix.SizeofSockaddrInet4
	case unix.AF_UNIX:
		return unix.SizeofSockaddrUnix
	}
	return unix.SizeofSockaddrInet6
}

func (a *socketAddress) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(a)), a.size()) }

func inetSocketAddress(ip scopedIP, port int32) *socketAddress {
	a := new(socketAddress)
	if ip.Is4() {
		*a.inet4() = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: ip.As4()}
	} else {
		*a.inet6() = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: ip.As16(), Scope_id: ip.scope}
	}
	binary.BigEndian.PutUint16(a.portBytes(), uint16(port))
	return a
}

func unixSocketAddress(path []byte) (*socketAddress, error) {
	a := new(socketAddress)
	if len(path)+1 >= len(a.pathBytes()) {
		return nil, rt.Errorf(socketException, "Unix domain path too long")
	}
	a.raw.Addr.Family = unix.AF_UNIX
	copy(a.pathBytes(), path)
	return a, nil
}

// passTo makes a system call that takes an address: bind or connect.
func (a *socketAddress) passTo(call uintptr, fd int) error {
	_, _, errno := unix.Syscall(call, uintptr(fd), uintptr(unsafe.Pointer(a)), a.size())
	return errorOf(errno)
}

// fillFrom makes a system call that gives an address: getsockname, getpeername or accept4.
func (a *socketAddress) fillFrom(call uintptr, fd int, flags uintptr) (int, error) {
	size := uint32(unix.SizeofSockaddrAny)
	result, _, errno := unix.Syscall6(call, uintptr(fd), uintptr(unsafe.Pointer(a)), uintptr(unsafe.Pointer(&size)), flags, 0, 0)
	return int(result), errorOf(errno)
}

func errorOf(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

// An end is one of the two addresses of a socket. Its value is the system call that gives it.
type end uintptr

const (
	localEnd  end = unix.SYS_GETSOCKNAME
	remoteEnd end = unix.SYS_GETPEERNAME
)

func (e end) of(fd int) (*socketAddress, error) {
	a := new(socketAddress)
	_, err := a.fillFrom(uintptr(e), fd, 0)
	return a, err
}

func nativeSocketAddressNatives() rt.Natives {
	var inet4 unix.RawSockaddrInet4
	var inet6 unix.RawSockaddrInet6
	constant := func(n uintptr) rt.Native { return rt.Constant(int32(n)) }
	return rt.Natives{
		"AFINET":             constant(unix.AF_INET),
		"AFINET6":            constant(unix.AF_INET6),
		"sizeofSockAddr4":    constant(unsafe.Sizeof(inet4)),
		"sizeofSockAddr6":    constant(unsafe.Sizeof(inet6)),
		"sizeofFamily":       constant(unsafe.Sizeof(inet4.Family)),
		"offsetFamily":       constant(unsafe.Offsetof(inet4.Family)),
		"offsetSin4Port":     constant(unsafe.Offsetof(inet4.Port)),
		"offsetSin4Addr":     constant(unsafe.Offsetof(inet4.Addr)),
		"offsetSin6Port":     constant(unsafe.Offsetof(inet6.Port)),
		"offsetSin6Addr":     constant(unsafe.Offsetof(inet6.Addr)),
		"offsetSin6ScopeId":  constant(unsafe.Offsetof(inet6.Scope_id)),
		"offsetSin6FlowInfo": constant(unsafe.Offsetof(inet6.Flowinfo)),
	}
}
