package network

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) unixDomainNatives() rt.Natives {
	return rt.Natives{
		"init":          rt.Constant(true),
		"socket0":       rt.Func0(l.openUnix),
		"bind0":         rt.Proc2(bindUnix),
		"connect0":      rt.Func2(l.connectUnix),
		"accept0":       rt.Func3(l.acceptUnix),
		"localAddress0": rt.Func1(localPath),
	}
}

func (l *library) openUnix(t *rt.Thread) (int32, error) {
	fd, err := l.newSocket(t, unix.AF_UNIX, unix.SOCK_STREAM, 0)
	return int32(fd), socketError(err)
}

func bindUnix(t *rt.Thread, socket, path rt.Handle) error {
	local, err := unixSocketAddress(rt.Elements[byte](path))
	if err != nil {
		return err
	}
	fd := posix.Number(socket)
	return socketError(posix.Do(t, func() error { return local.passTo(unix.SYS_BIND, fd) }))
}

func (l *library) connectUnix(t *rt.Thread, socket, path rt.Handle) (int32, error) {
	remote, err := unixSocketAddress(rt.Elements[byte](path))
	if err != nil {
		return 0, err
	}
	return l.connect(t, posix.Number(socket), remote)
}

func (l *library) acceptUnix(t *rt.Thread, server, connection, peers rt.Handle) (int32, error) {
	return l.accept(t, server, connection, peers, func(peer *socketAddress) (rt.Handle, error) { return t.NewBytes(peer.path()) })
}

func localPath(t *rt.Thread, socket rt.Handle) (rt.Handle, error) {
	local, err := localEnd.of(posix.Number(socket))
	if err != nil {
		return rt.Handle{}, socketError(err)
	}
	return t.NewBytes(local.path())
}
