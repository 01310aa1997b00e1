package network

import (
	"maps"
	"net/netip"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) netNatives() rt.Natives {
	natives := rt.Natives{
		"initIDs":           rt.Nothing(),
		"socket0":           rt.Func3(l.openInet),
		"bind0":             rt.Proc5(l.bindInet),
		"listen":            rt.Proc2(listen),
		"connect0":          rt.Func4(l.connectInet),
		"pollConnect":       rt.Func2(l.pollConnect),
		"accept":            rt.Func3(l.acceptInet),
		"shutdown":          rt.Proc2(shutdown),
		"localPort":         rt.Func1(localEnd.port),
		"remotePort":        rt.Func1(remoteEnd.port),
		"localInetAddress":  rt.Func1(localEnd.inetAddress),
		"remoteInetAddress": rt.Func1(remoteEnd.inetAddress),
		"available":         rt.Func1(available),
		"poll":              rt.Func3(l.poll),
		"sendOOB":           rt.Func2(l.sendUrgent),
		"discardOOB":        rt.Func1(discardUrgent),
		"getIntOption0":     rt.Func4(getOption),
		"setIntOption0":     rt.Proc5(setOption),

		"isIPv6Available0":                       rt.Func0(l.usesIPv6),
		"isReusePortAvailable0":                  supports(option{unix.SOL_SOCKET, unix.SO_REUSEPORT}),
		"isExclusiveBindAvailable":               rt.Constant(int32(-1)), // only Windows has it
		"shouldShutdownWriteBeforeClose0":        rt.Constant(false),
		"shouldSetBothIPv4AndIPv6Options0":       rt.Constant(true),
		"canUseIPv6OptionsWithIPv4LocalAddress0": rt.Constant(true),

		"pollinValue":   rt.Constant(int16(unix.POLLIN)),
		"polloutValue":  rt.Constant(int16(unix.POLLOUT)),
		"pollconnValue": rt.Constant(int16(unix.POLLOUT)),
		"pollerrValue":  rt.Constant(int16(unix.POLLERR)),
		"pollhupValue":  rt.Constant(int16(unix.POLLHUP)),
		"pollnvalValue": rt.Constant(int16(unix.POLLNVAL)),
	}
	maps.Copy(natives, multicastNatives())
	return natives
}

func (l *library) openInet(t *rt.Thread, preferIPv6, stream, reuseAddress bool) (int32, error) {
	ipv6, err := l.usesIPv6(t)
	if err != nil {
		return 0, err
	}
	ipv6 = ipv6 && preferIPv6
	family, kind, settings := unix.AF_INET, unix.SOCK_STREAM, map[option]int{}
	if ipv6 {
		family, settings[option{unix.IPPROTO_IPV6, unix.IPV6_V6ONLY}] = unix.AF_INET6, 0
	}
	if reuseAddress {
		settings[option{unix.SOL_SOCKET, unix.SO_REUSEADDR}] = 1
	}
	if !stream {
		// Linux would also deliver the groups that other sockets have joined.
		kind, settings[option{unix.IPPROTO_IP, unix.IP_MULTICAST_ALL}] = unix.SOCK_DGRAM, 0
		if ipv6 {
			settings[option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_ALL}] = 0
			settings[option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_HOPS}] = 1
		}
	}
	fd, err := l.newSocket(t, family, kind, 0)
	if err != nil {
		return 0, socketError(err)
	}
	for o, value := range settings {
		if err := o.set(fd, value); err != nil && err != unix.ENOPROTOOPT {
			_ = l.host.CloseDescriptor(t, fd)
			return 0, posix.Exception(socketException, err)
		}
	}
	return int32(fd), nil
}

// endpoint returns an InetAddress and a port in the family of a socket that was opened with preferIPv6.
func (l *library) endpoint(t *rt.Thread, preferIPv6 bool, address rt.Handle, port int32) (*socketAddress, error) {
	if address.IsNull() {
		return nil, rt.NullPointer()
	}
	ipv6, err := l.usesIPv6(t)
	ip := ipOf(address)
	switch {
	case err != nil:
		return nil, err
	case !ipv6 && ip.Is6():
		return nil, rt.Errorf(socketException, "Protocol family unavailable")
	case ipv6 && preferIPv6 && ip.IsUnspecified():
		ip.Addr = netip.IPv6Unspecified()
	case ipv6 && preferIPv6:
		ip.Addr = netip.AddrFrom16(ip.As16())
	}
	return inetSocketAddress(ip, port), nil
}

func (l *library) bindInet(t *rt.Thread, socket rt.Handle, preferIPv6, _ bool, address rt.Handle, port int32) error {
	local, err := l.endpoint(t, preferIPv6, address, port)
	if err != nil {
		return err
	}
	// Linux would allow a broadcast address such as 127.0.0.255. OpenJDK knows one by these bits.
	const broadcastBits = 0x7f0000ff
	if local.family() == unix.AF_INET && ipv4Number(local.inet4().Addr)&broadcastBits == broadcastBits {
		return socketError(unix.EADDRNOTAVAIL)
	}
	return socketError(local.passTo(unix.SYS_BIND, posix.Number(socket)))
}

func listen(_ *rt.Thread, socket rt.Handle, backlog int32) error {
	return socketError(unix.Listen(posix.Number(socket), int(backlog)))
}

func (l *library) connectInet(t *rt.Thread, preferIPv6 bool, socket, address rt.Handle, port int32) (int32, error) {
	remote, err := l.endpoint(t, preferIPv6, address, port)
	if err != nil {
		return 0, err
	}
	return l.connect(t, posix.Number(socket), remote)
}

func (l *library) pollConnect(t *rt.Thread, socket rt.Handle, timeout int64) (bool, error) {
	err := l.finishConnect(t, posix.Number(socket), millis(timeout))
	if err == unix.EINPROGRESS || err == unix.EINTR {
		return false, nil
	}
	return true, socketError(err)
}

func (l *library) acceptInet(t *rt.Thread, server, connection, peers rt.Handle) (int32, error) {
	return l.accept(t, server, connection, peers, func(peer *socketAddress) (rt.Handle, error) {
		address, err := newInetAddress(t, rt.Handle{}, peer.ip())
		if err != nil {
			return rt.Handle{}, err
		}
		return t.New("java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V", address, peer.port())
	})
}

// Java's numbers for the directions are Linux's.
func shutdown(_ *rt.Thread, socket rt.Handle, direction int32) error {
	if err := unix.Shutdown(posix.Number(socket), int(direction)); err != unix.ENOTCONN {
		return socketError(err)
	}
	return nil
}

func (e end) port(_ *rt.Thread, socket rt.Handle) (int32, error) {
	address, err := e.of(posix.Number(socket))
	return address.port(), socketError(err)
}

func (e end) inetAddress(t *rt.Thread, socket rt.Handle) (rt.Handle, error) {
	address, err := e.of(posix.Number(socket))
	if err != nil {
		return rt.Handle{}, socketError(err)
	}
	return newInetAddress(t, rt.Handle{}, address.ip())
}

func available(_ *rt.Thread, socket rt.Handle) (int32, error) {
	n, err := unix.IoctlGetUint32(posix.Number(socket), unix.SIOCINQ)
	return int32(n), socketError(err)
}

func (l *library) poll(t *rt.Thread, socket rt.Handle, events int32, timeout int64) (int32, error) {
	happened, err := l.await(t, posix.Number(socket), int16(events), millis(timeout))
	if err == unix.EINTR {
		return 0, nil
	}
	return int32(happened), socketError(err)
}

func (l *library) sendUrgent(t *rt.Thread, socket rt.Handle, data int8) (int32, error) {
	fd := posix.Number(socket)
	return posix.Status[int32](l.host.WhenReady(t, fd, unix.POLLOUT, func() (int, error) {
		return unix.SendmsgN(fd, []byte{byte(data)}, nil, nil, unix.MSG_OOB|unix.MSG_DONTWAIT)
	}))
}

// discardUrgent reports whether there was urgent data, of which TCP keeps one byte.
func discardUrgent(_ *rt.Thread, socket rt.Handle) (bool, error) {
	n, _, err := unix.Recvfrom(posix.Number(socket), make([]byte, 1), unix.MSG_OOB|unix.MSG_DONTWAIT)
	if err == unix.EAGAIN {
		return false, nil
	}
	return n > 0, posix.IOException(err)
}
