package network

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) inheritedChannelNatives() rt.Natives {
	return rt.Natives{
		"initIDs":          rt.Nothing(),
		"dup":              rt.Func1(l.duplicate),
		"dup2":             rt.Proc2(l.replace),
		"open0":            rt.Func2(l.open),
		"close0":           rt.Proc1(l.close),
		"soType0":          rt.Func1(socketKind),
		"addressFamily":    rt.Func1(socketFamily),
		"isConnected":      rt.Func1(isConnected),
		"peerPort0":        rt.Func1(peerPort),
		"inetPeerAddress0": rt.Func1(peerInetAddress),
		"unixPeerAddress0": rt.Func1(peerPath),
	}
}

// InheritedChannel's numbers for families. Those for kinds of socket and modes of opening are Linux's.
const (
	unknown     = -1
	familyInet  = 1
	familyInet6 = 2
	familyUnix  = 3
)

func (l *library) duplicate(t *rt.Thread, fd int32) (int32, error) {
	duplicate, err := l.host.Create(t, func() (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0) })
	return int32(duplicate), posix.IOException(err)
}

func (l *library) replace(t *rt.Thread, source, target int32) error {
	return posix.IOException(l.host.Replace(t, int(target), int(source)))
}

func (l *library) open(t *rt.Thread, path rt.Handle, mode int32) (int32, error) {
	fd, err := l.host.Open(t, unix.AT_FDCWD, path.Text(), int(mode), 0)
	return int32(fd), posix.IOException(err)
}

func (l *library) close(t *rt.Thread, fd int32) error {
	return posix.IOException(l.host.CloseDescriptor(t, int(fd)))
}

func socketKind(_ *rt.Thread, fd int32) (int32, error) {
	if kind, _ := (option{unix.SOL_SOCKET, unix.SO_TYPE}).get(int(fd)); kind == unix.SOCK_STREAM || kind == unix.SOCK_DGRAM {
		return int32(kind), nil
	}
	return unknown, nil
}

func socketFamily(_ *rt.Thread, fd int32) (int32, error) {
	switch local, _ := localEnd.of(int(fd)); local.family() {
	case unix.AF_INET:
		return familyInet, nil
	case unix.AF_INET6:
		return familyInet6, nil
	case unix.AF_UNIX:
		return familyUnix, nil
	}
	return unknown, nil
}

// peerOf returns nil for a socket that is not connected.
func peerOf(fd int32) *socketAddress {
	if peer, err := remoteEnd.of(int(fd)); err == nil {
		return peer
	}
	return nil
}

func isConnected(_ *rt.Thread, fd int32) (bool, error) { return peerOf(fd) != nil, nil }

func peerPort(_ *rt.Thread, fd int32) (int32, error) {
	if peer := peerOf(fd); peer != nil {
		return peer.port(), nil
	}
	return unknown, nil
}

func peerInetAddress(t *rt.Thread, fd int32) (rt.Handle, error) {
	if peer := peerOf(fd); peer != nil {
		return newInetAddress(t, rt.Handle{}, peer.ip())
	}
	return rt.Handle{}, nil
}

func peerPath(t *rt.Thread, fd int32) (rt.Handle, error) {
	if peer := peerOf(fd); peer != nil {
		return t.NewBytes(peer.path())
	}
	return rt.Handle{}, nil
}
