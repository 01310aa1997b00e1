package network

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func linuxSocketOptionsNatives() rt.Natives {
	quickAck, napiID := option{unix.IPPROTO_TCP, unix.TCP_QUICKACK}, option{unix.SOL_SOCKET, unix.SO_INCOMING_NAPI_ID}
	idle := option{unix.IPPROTO_TCP, unix.TCP_KEEPIDLE}
	interval := option{unix.IPPROTO_TCP, unix.TCP_KEEPINTVL}
	probes := option{unix.IPPROTO_TCP, unix.TCP_KEEPCNT}
	return rt.Natives{
		"keepAliveOptionsSupported0": supports(idle),
		"getTcpKeepAliveTime0":       rt.Func1(idle.getNumber),
		"setTcpKeepAliveTime0":       rt.Proc2(idle.setNumber),
		"getTcpKeepAliveIntvl0":      rt.Func1(interval.getNumber),
		"setTcpKeepAliveIntvl0":      rt.Proc2(interval.setNumber),
		"getTcpKeepAliveProbes0":     rt.Func1(probes.getNumber),
		"setTcpKeepAliveProbes0":     rt.Proc2(probes.setNumber),
		"getTcpkeepAliveProbes0":     rt.Func1(probes.getNumber), // as earlier updates spell them
		"setTcpkeepAliveProbes0":     rt.Proc2(probes.setNumber),
		"quickAckSupported0":         supports(quickAck),
		"getQuickAck0":               rt.Func1(quickAck.getFlag),
		"setQuickAck0":               rt.Proc2(quickAck.setFlag),
		"incomingNapiIdSupported0":   supports(napiID),
		"getIncomingNapiId0":         rt.Func1(napiID.getNumber),
		"getIpDontFragment0":         rt.Func2(forbidsFragments),
		"setIpDontFragment0":         rt.Proc3(forbidFragments),
		"getSoPeerCred0":             rt.Func1(peerCredentials),
	}
}

func extendedOptionError(err error) error {
	if err == unix.ENOPROTOOPT {
		return rt.Errorf(rt.UnsupportedOperationException, "unsupported socket option")
	}
	return posix.Exception(socketException, err)
}

func (o option) getNumber(_ *rt.Thread, fd int32) (int32, error) {
	value, err := o.get(int(fd))
	return int32(value), extendedOptionError(err)
}

func (o option) setNumber(_ *rt.Thread, fd, value int32) error {
	return extendedOptionError(o.set(int(fd), int(value)))
}

func (o option) getFlag(t *rt.Thread, fd int32) (bool, error) {
	value, err := o.getNumber(t, fd)
	return value != 0, err
}

func (o option) setFlag(t *rt.Thread, fd int32, on bool) error {
	return o.setNumber(t, fd, int32(rt.BoolValue(on)))
}

func pathDiscovery(ipv6 bool) option {
	if ipv6 {
		return option{unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER}
	}
	return option{unix.IPPROTO_IP, unix.IP_MTU_DISCOVER}
}

func forbidsFragments(t *rt.Thread, fd int32, ipv6 bool) (bool, error) {
	mode, err := pathDiscovery(ipv6).getNumber(t, fd)
	return mode == unix.IP_PMTUDISC_DO, err
}

func forbidFragments(t *rt.Thread, fd int32, forbid, ipv6 bool) error {
	var mode int32 = unix.IP_PMTUDISC_DONT
	if forbid {
		mode = unix.IP_PMTUDISC_DO
	}
	if err := pathDiscovery(ipv6).setNumber(t, fd, mode); err != nil || !ipv6 {
		return err
	}
	return pathDiscovery(false).setNumber(t, fd, mode) // the socket sends IPv4 too
}

// peerCredentials returns the user in the high half, and the group in the low.
func peerCredentials(_ *rt.Thread, fd int32) (int64, error) {
	peer, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err == nil && peer.Uid == math.MaxUint32 {
		err = unix.ENOTCONN
	}
	if err != nil {
		return 0, extendedOptionError(err)
	}
	return int64(peer.Uid)<<32 | int64(peer.Gid), nil
}
