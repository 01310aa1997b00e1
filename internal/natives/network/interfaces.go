package network

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A networkInterface is an interface that has addresses. Java knows no others.
type networkInterface struct {
	name     string
	index    int
	bindings []binding
	// aliases, such as "eth0:1", each have some of the bindings.
	aliases interfaceList
}

// A binding is the value of an InterfaceAddress.
type binding struct {
	ip           scopedIP
	broadcast    netip.Addr // not valid if the interface cannot broadcast
	prefixLength int
}

// interfaceList has OpenJDK's order, in which whatever was found last comes first.
type interfaceList []*networkInterface

func (list interfaceList) find(matches func(*networkInterface) bool) *networkInterface {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}

func (list interfaceList) named(name string) *networkInterface {
	return list.find(func(n *networkInterface) bool { return n.name == name })
}

func (list interfaceList) bound(ip netip.Addr) *networkInterface {
	return list.find(func(n *networkInterface) bool {
		return slices.ContainsFunc(n.bindings, func(b binding) bool { return b.ip.Addr == ip })
	})
}

func (list *interfaceList) add(label string, index int, b binding) {
	name, _, isAlias := strings.Cut(label, ":")
	owner := list.bind(name, index, b)
	if isAlias {
		owner.aliases.bind(label, index, b)
	}
}

func (list *interfaceList) bind(name string, index int, b binding) *networkInterface {
	n := list.named(name)
	if n == nil {
		n = &networkInterface{name: name, index: index}
		*list = slices.Insert(*list, 0, n)
	}
	n.bindings = slices.Insert(n.bindings, 0, b)
	return n
}

// addIPv4 asks the kernel itself, since package net drops labels and broadcast addresses.
func (list *interfaceList) addIPv4() error {
	links, err := net.Interfaces()
	if err != nil {
		return err
	}
	dump, err := syscall.NetlinkRIB(unix.RTM_GETADDR, unix.AF_INET)
	if err != nil {
		return err
	}
	messages, err := syscall.ParseNetlinkMessage(dump)
	for _, m := range messages {
		if m.Header.Type != unix.RTM_NEWADDR {
			continue
		}
		attributes, err := syscall.ParseNetlinkRouteAttr(&m)
		if err != nil {
			return err
		}
		header := (*unix.IfAddrmsg)(unsafe.Pointer(&m.Data[0]))
		label := ""
		index := int(header.Index)
		b := binding{prefixLength: int(header.Prefixlen)}
		broadcast := netip.IPv4Unspecified()
		for _, a := range attributes {
			switch a.Attr.Type {
			case unix.IFA_LABEL:
				label = unix.ByteSliceToString(a.Value)
			case unix.IFA_LOCAL:
				b.ip.Addr, _ = netip.AddrFromSlice(a.Value)
			case unix.IFA_BROADCAST:
				broadcast, _ = netip.AddrFromSlice(a.Value)
			}
		}
		if slices.ContainsFunc(links, func(link net.Interface) bool { return link.Index == index && link.Flags&net.FlagBroadcast != 0 }) {
			b.broadcast = broadcast
		}
		if b.ip.Is4() {
			list.add(label, index, b)
		}
	}
	return err
}

func (list *interfaceList) addIPv6() error {
	table, err := os.ReadFile(ipv6AddressTable)
	for line := range strings.Lines(string(table)) {
		var ip []byte
		var index, prefixLength, scopeKind, flags int
		var name string
		if _, err := fmt.Sscanf(line, "%x %x %x %x %x %s", &ip, &index, &prefixLength, &scopeKind, &flags, &name); err != nil {
			return fmt.Errorf("%s: %w", ipv6AddressTable, err)
		}
		address, _ := netip.AddrFromSlice(ip)
		list.add(name, index, binding{ip: scopedIP{address, uint32(index)}, prefixLength: prefixLength})
	}
	return err
}
