package network

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// These are natives of sun.nio.ch.Net. An interface is an address to IPv4, and an index to IPv6.
func multicastNatives() rt.Natives {
	return rt.Natives{
		"canIPv6SocketJoinIPv4Group0": rt.Constant(true),
		"canJoin6WithIPv4Group0":      rt.Constant(false),
		"joinOrDrop4":                 rt.Func5(joinOrDrop4),
		"joinOrDrop6":                 rt.Func5(joinOrDrop6),
		"blockOrUnblock4":             rt.Func5(blockOrUnblock4),
		"blockOrUnblock6":             rt.Func5(blockOrUnblock6),
		"getInterface4":               rt.Func1(outgoingInterface4),
		"setInterface4":               rt.Proc2(setOutgoingInterface4),
		"getInterface6":               rt.Func1(outgoingInterface6),
		"setInterface6":               rt.Proc2(setOutgoingInterface6),
	}
}

// A filter is a pair of options: one adds an entry to a socket's multicast filter, and one removes it.
type filter struct{ level, add, remove int }

func (f filter) change(add bool, socket rt.Handle, entry []byte) (int32, error) {
	name := f.remove
	if add {
		name = f.add
	}
	err := unix.SetsockoptString(posix.Number(socket), f.level, name, string(entry))
	switch {
	case add && (err == unix.ENOPROTOOPT || err == unix.EOPNOTSUPP):
		return posix.Unavailable, nil
	case f.add == unix.IP_BLOCK_SOURCE || f.add == unix.MCAST_BLOCK_SOURCE:
		return 0, socketError(err)
	}
	return 0, failedStep(exceptionFor(err), "setsockopt", err)
}

// entry4 returns a struct ip_mreq, or with a source a struct ip_mreq_source.
func entry4(groupInterfaceAndSource ...int32) (entry []byte) {
	for _, ip := range groupInterfaceAndSource {
		entry = binary.BigEndian.AppendUint32(entry, uint32(ip))
	}
	return entry
}

// sourceEntry6 returns a struct group_source_req: an index, and two of struct sockaddr_storage.
func sourceEntry6(group rt.Handle, index int32, source rt.Handle) []byte {
	const groupOffset, storageSize = 8, 128
	entry := make([]byte, groupOffset+2*storageSize)
	binary.NativeEndian.PutUint32(entry, uint32(index))
	copy(entry[groupOffset:], inetSocketAddress(ipIn(group, 0), 0).bytes())
	copy(entry[groupOffset+storageSize:], inetSocketAddress(ipIn(source, 0), 0).bytes())
	return entry
}

func joinOrDrop4(_ *rt.Thread, join bool, socket rt.Handle, group, local, source int32) (int32, error) {
	if source == 0 {
		return filter{unix.IPPROTO_IP, unix.IP_ADD_MEMBERSHIP, unix.IP_DROP_MEMBERSHIP}.change(join, socket, entry4(group, local))
	}
	membership := filter{unix.IPPROTO_IP, unix.IP_ADD_SOURCE_MEMBERSHIP, unix.IP_DROP_SOURCE_MEMBERSHIP}
	return membership.change(join, socket, entry4(group, local, source))
}

func blockOrUnblock4(_ *rt.Thread, block bool, socket rt.Handle, group, local, source int32) (int32, error) {
	return filter{unix.IPPROTO_IP, unix.IP_BLOCK_SOURCE, unix.IP_UNBLOCK_SOURCE}.change(block, socket, entry4(group, local, source))
}

func joinOrDrop6(_ *rt.Thread, join bool, socket, group rt.Handle, index int32, source rt.Handle) (int32, error) {
	if source.IsNull() {
		entry := binary.NativeEndian.AppendUint32(ipIn(group, 0).AsSlice(), uint32(index)) // a struct ipv6_mreq
		return filter{unix.IPPROTO_IPV6, unix.IPV6_JOIN_GROUP, unix.IPV6_LEAVE_GROUP}.change(join, socket, entry)
	}
	membership := filter{unix.IPPROTO_IPV6, unix.MCAST_JOIN_SOURCE_GROUP, unix.MCAST_LEAVE_SOURCE_GROUP}
	return membership.change(join, socket, sourceEntry6(group, index, source))
}

func blockOrUnblock6(_ *rt.Thread, block bool, socket, group rt.Handle, index int32, source rt.Handle) (int32, error) {
	blocking := filter{unix.IPPROTO_IPV6, unix.MCAST_BLOCK_SOURCE, unix.MCAST_UNBLOCK_SOURCE}
	return blocking.change(block, socket, sourceEntry6(group, index, source))
}

func outgoingInterface4(_ *rt.Thread, socket rt.Handle) (int32, error) {
	local, err := unix.GetsockoptInet4Addr(posix.Number(socket), unix.IPPROTO_IP, unix.IP_MULTICAST_IF)
	return ipv4Number(local), socketError(err)
}

func setOutgoingInterface4(_ *rt.Thread, socket rt.Handle, local int32) error {
	return socketError(unix.SetsockoptInet4Addr(posix.Number(socket), unix.IPPROTO_IP, unix.IP_MULTICAST_IF, ipv4Bytes(local)))
}

func outgoingInterface6(_ *rt.Thread, socket rt.Handle) (int32, error) {
	index, err := option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF}.get(posix.Number(socket))
	return int32(index), socketError(err)
}

func setOutgoingInterface6(_ *rt.Thread, socket rt.Handle, index int32) error {
	return socketError(option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF}.set(posix.Number(socket), int(index)))
}
