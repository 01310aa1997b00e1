// Package network holds the natives of java.net and jdk.net, and those of sun.nio.ch for sockets and selectors.
//
// A socket blocks or not as Java asks, but no system call waits for a peer: a thread tries without
// waiting, and waits in posix.Host.Wait, from which closing the socket wakes it.
package network

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A library is this area's state in one VM.
type library struct {
	host *posix.Host
	// ipv6 is nil until usesIPv6 has decided.
	ipv6 atomic.Pointer[bool]
}

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(host *posix.Host) rt.Library { return (&library{host: host}).nativesOf }

func (l *library) nativesOf(class string) rt.Natives {
	switch class {
	case "java/net/DatagramPacket", "java/net/Inet4Address", "java/net/Inet6Address":
		return rt.Natives{"init": rt.Nothing()}
	case "java/net/InetAddress", "java/net/InetAddressImplFactory":
		return l.inetAddressNatives()
	case "java/net/Inet4AddressImpl", "java/net/Inet6AddressImpl":
		return l.inetAddressImplNatives(class == "java/net/Inet6AddressImpl")
	case "java/net/NetworkInterface":
		return l.networkInterfaceNatives()
	case "jdk/net/LinuxSocketOptions":
		return linuxSocketOptionsNatives()
	case "sun/net/PortConfig":
		return portConfigNatives()
	case "sun/net/dns/ResolverConfigurationImpl":
		return rt.Natives{"fallbackDomain0": rt.Func0(localDomain)}
	case "sun/net/spi/DefaultProxySelector":
		// OpenJDK asks GNOME's libraries for the desktop's proxies, and gives this answer where it cannot load them.
		return rt.Natives{"init": rt.Constant(false)}
	case "sun/nio/ch/Net":
		return l.netNatives()
	case "sun/nio/ch/NativeSocketAddress":
		return nativeSocketAddressNatives()
	case "sun/nio/ch/SocketDispatcher":
		return l.socketDispatcherNatives()
	case "sun/nio/ch/DatagramChannelImpl", "sun/nio/ch/DatagramDispatcher":
		return l.datagramNatives()
	case "sun/nio/ch/UnixDomainSockets":
		return l.unixDomainNatives()
	case "sun/nio/ch/UnixAsynchronousSocketChannelImpl":
		return rt.Natives{"checkConnect": rt.Proc1(checkConnect)}
	case "sun/nio/ch/InheritedChannel":
		return l.inheritedChannelNatives()
	case "sun/nio/ch/EPoll":
		return l.epollNatives()
	case "sun/nio/ch/EventFD":
		return l.eventFDNatives()
	case "sun/nio/ch/PollSelectorImpl":
		return rt.Natives{"poll": rt.Func3(l.pollAll)}
	}
	return nil
}
