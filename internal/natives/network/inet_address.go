package network

import (
	"encoding/binary"
	"net/netip"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A scopedIP is the value of an InetAddress.
type scopedIP struct {
	netip.Addr
	scope uint32 // the index of an interface, or 0
}

// Java keeps an IPv4 address in an int.
func ipv4Bytes(ip int32) (bytes [4]byte) {
	binary.BigEndian.PutUint32(bytes[:], uint32(ip))
	return bytes
}

func ipv4Number(bytes [4]byte) int32 { return int32(binary.BigEndian.Uint32(bytes[:])) }

// ipOf reads an InetAddress.
func ipOf(address rt.Handle) scopedIP {
	if !address.Has("holder6") {
		return scopedIP{Addr: netip.AddrFrom4(ipv4Bytes(*rt.Field[int32](address.Get("holder"), "address")))}
	}
	holder := address.Get("holder6")
	return ipIn(holder.Get("ipaddress"), *rt.Field[int32](holder, "scope_id"))
}

// ipIn reads an array of 4 or 16 bytes. For null, the result is not valid.
func ipIn(array rt.Handle, scope int32) (ip scopedIP) {
	if !array.IsNull() {
		ip.Addr, _ = netip.AddrFromSlice(rt.Elements[byte](array))
		ip.scope = uint32(max(scope, 0))
	}
	return ip
}

// newInetAddress is the reverse of ipOf. name may be null.
func newInetAddress(t *rt.Thread, name rt.Handle, ip scopedIP) (rt.Handle, error) {
	if ip.Is4() {
		return t.New("java/net/Inet4Address", "(Ljava/lang/String;I)V", name, ipv4Number(ip.As4()))
	}
	bytes, err := t.NewBytes(ip.AsSlice())
	if err != nil {
		return rt.Handle{}, err
	}
	scope := int32(ip.scope)
	if scope == 0 {
		scope = -1 // or it would print as "%0"
	}
	return t.New("java/net/Inet6Address", "(Ljava/lang/String;[BI)V", name, bytes, scope)
}

// newArray is rt.MapToArray for a class of the JDK.
func newArray[T any](t *rt.Thread, class string, items []T, convert func(T) (rt.Handle, error)) (rt.Handle, error) {
	component, err := t.BootClass(class)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, component, items, convert)
}

func (l *library) inetAddressNatives() rt.Natives {
	return rt.Natives{
		"init":            rt.Nothing(),
		"isIPv4Available": rt.Func0(func(*rt.Thread) (bool, error) { return hasFamily(unix.AF_INET), nil }),
		"isIPv6Supported": rt.Func0(l.usesIPv6),
	}
}

// usesIPv6 reports whether sockets serve both families. The first answer stands, whatever becomes of the property.
func (l *library) usesIPv6(t *rt.Thread) (bool, error) {
	if l.ipv6.Load() == nil {
		system, err := t.BootClass("java/lang/System")
		if err != nil {
			return false, err
		}
		// System.getProperty would ask a security manager.
		onlyIPv4, err := t.HoldResult(t.CallVirtual(t.GetStatic(system, "props"),
			"getProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", "java.net.preferIPv4Stack", ""))
		if err != nil {
			return false, err
		}
		l.ipv6.CompareAndSwap(nil, new(!strings.EqualFold(onlyIPv4.Text(), "true") && systemHasIPv6()))
	}
	return *l.ipv6.Load(), nil
}

const ipv6AddressTable = "/proc/net/if_inet6"

func systemHasIPv6() bool {
	// A server that inetd started keeps to the family of the socket that it was given.
	if inherited, err := localEnd.of(unix.Stdin); err == nil && inherited.family() == unix.AF_INET {
		return false
	}
	addresses, _ := os.ReadFile(ipv6AddressTable)
	return len(addresses) > 0 && hasFamily(unix.AF_INET6)
}
