package network

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A probe is the question of InetAddress.isReachable.
type probe struct {
	target scopedIP
	source scopedIP // not valid if any interface will do
	hops   int32    // 0 for the default
}

const (
	echoPort     = 7
	pingInterval = time.Second
)

// The types of ICMP's messages (RFC 792 and RFC 4443).
const (
	echoRequest4 = 8
	echoReply4   = 0
	echoRequest6 = 128
	echoReply6   = 129
)

// isReachable pings, which takes privilege. Without it, any answer from the echo port will do.
func (l *library) isReachable(t *rt.Thread, p probe, milliseconds int32) (reachable bool, err error) {
	family, protocol, hopLimit := unix.AF_INET, unix.IPPROTO_ICMP, option{unix.IPPROTO_IP, unix.IP_TTL}
	if p.target.Is6() {
		family, protocol, hopLimit = unix.AF_INET6, unix.IPPROTO_ICMPV6, option{unix.IPPROTO_IPV6, unix.IPV6_UNICAST_HOPS}
		if enabled, err := l.usesIPv6(t); !enabled {
			return false, err
		}
	}
	ask := l.ping
	fd, err := l.newSocket(t, family, unix.SOCK_RAW|unix.SOCK_NONBLOCK, protocol)
	if err != nil {
		ask = l.knock
		if fd, err = l.newSocket(t, family, unix.SOCK_STREAM|unix.SOCK_NONBLOCK, 0); err != nil {
			return false, socketError(err)
		}
	}
	if p.hops > 0 {
		err = hopLimit.set(fd, int(p.hops))
	}
	if err == nil && p.source.IsValid() {
		err = inetSocketAddress(p.source, 0).passTo(unix.SYS_BIND, fd)
	}
	if err == nil {
		reachable, err = ask(t, fd, p.target, time.Now().Add(millis(milliseconds)))
	}
	_ = l.host.CloseDescriptor(t, fd)
	switch err {
	case unix.ENETUNREACH, unix.EHOSTUNREACH, unix.EAFNOSUPPORT, unix.EADDRNOTAVAIL, unix.EINVAL, unix.ETIMEDOUT:
		return false, nil
	}
	return reachable, socketError(err)
}

// awaitUntil ignores signals, which are meant for channels.
func (l *library) awaitUntil(t *rt.Thread, fd int, events int16, deadline time.Time) (bool, error) {
	for {
		if happened, err := l.await(t, fd, events, max(time.Until(deadline), 0)); err != unix.EINTR {
			return happened != 0, err
		}
	}
}

func (l *library) knock(t *rt.Thread, fd int, target scopedIP, deadline time.Time) (bool, error) {
	err := inetSocketAddress(target, echoPort).passTo(unix.SYS_CONNECT, fd)
	if err == unix.EINPROGRESS {
		if answered, err := l.awaitUntil(t, fd, unix.POLLOUT, deadline); !answered {
			return false, err
		}
		err = pendingError(fd)
	}
	if err == nil || err == unix.ECONNREFUSED {
		return true, nil
	}
	return false, err
}

func (l *library) ping(t *rt.Thread, fd int, target scopedIP, deadline time.Time) (bool, error) {
	// A raw socket sees all ICMP traffic, so the identifier, sequence number and data are random.
	token, packet := binary.BigEndian.AppendUint64(nil, rand.Uint64()), make([]byte, 256)
	request, to := echoRequest(target, token), inetSocketAddress(target, 0)
	for nextRequest := time.Now(); ; {
		if !time.Now().Before(nextRequest) {
			if _, err := sendTo(fd, request, to.bytes()); err != nil {
				return false, err
			}
			nextRequest = time.Now().Add(pingInterval)
		}
		if _, err := l.awaitUntil(t, fd, unix.POLLIN, time.Now().Add(min(time.Until(nextRequest), time.Until(deadline)))); err != nil {
			return false, err
		}
		for n, err := unix.Read(fd, packet); err == nil; n, err = unix.Read(fd, packet) {
			if isEchoReply(target, packet[:n], token) {
				return true, nil
			}
		}
		if !time.Now().Before(deadline) {
			return false, nil
		}
	}
}

// icmpHeaderSize covers the type, the code and the checksum.
const icmpHeaderSize = 4

// echoRequest needs a token of even length.
func echoRequest(target scopedIP, token []byte) []byte {
	if target.Is6() { // the kernel fills in the checksum
		return append([]byte{echoRequest6, 0, 0, 0}, token...)
	}
	message, sum := append([]byte{echoRequest4, 0, 0, 0}, token...), uint32(0)
	for i := 0; i < len(message); i += 2 {
		sum += uint32(binary.BigEndian.Uint16(message[i:]))
		sum = sum&0xffff + sum>>16
	}
	binary.BigEndian.PutUint16(message[2:], ^uint16(sum))
	return message
}

// isEchoReply looks from the end of the packet, since IPv4 delivers its own header too.
func isEchoReply(target scopedIP, packet, token []byte) bool {
	reply := byte(echoReply4)
	if target.Is6() {
		reply = echoReply6
	}
	headers, found := bytes.CutSuffix(packet, token)
	return found && len(headers) >= icmpHeaderSize && headers[len(headers)-icmpHeaderSize] == reply
}
