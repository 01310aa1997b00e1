package network

import (
	"net"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const networkInterfaceClass = "java/net/NetworkInterface"

func (l *library) networkInterfaceNatives() rt.Natives {
	return rt.Natives{
		"init":               rt.Nothing(),
		"getAll":             rt.Func0(l.allInterfaces),
		"getByName0":         rt.Func1(l.interfaceByName),
		"getByIndex0":        rt.Func1(l.interfaceByIndex),
		"getByInetAddress0":  rt.Func1(l.interfaceByAddress),
		"boundInetAddress0":  rt.Func1(l.isBound),
		"isUp0":              hasFlags(net.FlagUp | net.FlagRunning),
		"isLoopback0":        hasFlags(net.FlagLoopback),
		"isP2P0":             hasFlags(net.FlagPointToPoint),
		"supportsMulticast0": hasFlags(net.FlagMulticast),
		"getMacAddr0":        rt.Func3(hardwareAddress),
		"getMTU0":            rt.Func2(largestPacket),
	}
}

func (l *library) interfaces(t *rt.Thread) (list interfaceList, err error) {
	ipv6, err := l.usesIPv6(t)
	if err != nil {
		return nil, err
	}
	t.Blocking(func() {
		if err = list.addIPv4(); err == nil && ipv6 {
			err = list.addIPv6()
		}
	})
	return list, posix.Exception(socketException, err)
}

func (l *library) allInterfaces(t *rt.Thread) (rt.Handle, error) {
	list, err := l.interfaces(t)
	if err != nil || len(list) == 0 {
		return rt.Handle{}, err
	}
	return newInterfaces(t, list, rt.Handle{})
}

// findInterface returns null if choose returns nil.
func (l *library) findInterface(t *rt.Thread, choose func(interfaceList) *networkInterface) (rt.Handle, error) {
	list, err := l.interfaces(t)
	if chosen := choose(list); err == nil && chosen != nil {
		return newInterface(t, chosen, rt.Handle{})
	}
	return rt.Handle{}, err
}

func (l *library) interfaceByName(t *rt.Thread, name rt.Handle) (rt.Handle, error) {
	label := name.Text()
	return l.findInterface(t, func(list interfaceList) *networkInterface {
		ownerName, _, isAlias := strings.Cut(label, ":")
		owner := list.named(ownerName)
		if owner != nil && isAlias {
			return owner.aliases.named(label)
		}
		return owner
	})
}

func (l *library) interfaceByIndex(t *rt.Thread, index int32) (rt.Handle, error) {
	return l.findInterface(t, func(list interfaceList) *networkInterface {
		return list.find(func(n *networkInterface) bool { return n.index == int(index) })
	})
}

func (l *library) interfaceByAddress(t *rt.Thread, address rt.Handle) (rt.Handle, error) {
	return l.findInterface(t, func(list interfaceList) *networkInterface { return list.bound(ipOf(address).Addr) })
}

func (l *library) isBound(t *rt.Thread, address rt.Handle) (bool, error) {
	list, err := l.interfaces(t)
	return list.bound(ipOf(address).Addr) != nil, err
}

func newInterfaces(t *rt.Thread, list interfaceList, parent rt.Handle) (rt.Handle, error) {
	return newArray(t, networkInterfaceClass, list, func(n *networkInterface) (rt.Handle, error) { return newInterface(t, n, parent) })
}

func newInterface(t *rt.Thread, n *networkInterface, parent rt.Handle) (rt.Handle, error) {
	object, err := t.New(networkInterfaceClass, "(Ljava/lang/String;I[Ljava/net/InetAddress;)V", n.name, n.index, nil)
	if err != nil {
		return rt.Handle{}, err
	}
	describe := func(b binding) (rt.Handle, error) { return newBinding(t, b, object) }
	bindings, err := newArray(t, "java/net/InterfaceAddress", n.bindings, describe)
	if err != nil {
		return rt.Handle{}, err
	}
	next := int32(-1)
	addresses, err := newArray(t, "java/net/InetAddress", n.bindings, func(binding) (rt.Handle, error) {
		next++
		return bindings.Element(next).Get("address"), nil
	})
	if err != nil {
		return rt.Handle{}, err
	}
	aliases, err := newInterfaces(t, n.aliases, object)
	object.Set("displayName", object.Get("name"))
	object.Set("bindings", bindings)
	object.Set("addrs", addresses)
	object.Set("childs", aliases)
	object.Set("parent", parent)
	*rt.Field[int8](object, "virtual") = int8(rt.BoolValue(strings.Contains(n.name, ":")))
	return object, err
}

func newBinding(t *rt.Thread, b binding, owner rt.Handle) (rt.Handle, error) {
	object, err := t.New("java/net/InterfaceAddress", "()V")
	if err != nil {
		return rt.Handle{}, err
	}
	address, err := newInetAddress(t, rt.Handle{}, b.ip)
	if err != nil {
		return rt.Handle{}, err
	}
	object.Set("address", address)
	*rt.Field[int16](object, "maskLength") = int16(b.prefixLength)
	if b.ip.Is6() {
		address.Get("holder6").Set("scope_ifname", owner)
	}
	if b.broadcast.IsValid() {
		broadcast, err := newInetAddress(t, rt.Handle{}, scopedIP{Addr: b.broadcast})
		if err != nil {
			return rt.Handle{}, err
		}
		object.Set("broadcast", broadcast)
	}
	return object, nil
}

// linkAt returns the present state of an interface. step is what OpenJDK blames if it is gone.
func linkAt(t *rt.Thread, index int32, step string) (net.Interface, error) {
	link, err := posix.Get(t, func() (*net.Interface, error) { return net.InterfaceByIndex(int(index)) })
	if err != nil {
		return net.Interface{}, failedStep(socketException, step, unix.ENODEV)
	}
	return *link, nil
}

func hasFlags(flags net.Flags) rt.Native {
	return rt.Func2(func(t *rt.Thread, _ rt.Handle, index int32) (bool, error) {
		link, err := linkAt(t, index, "getFlags()")
		return link.Flags&flags == flags, err
	})
}

func hardwareAddress(t *rt.Thread, _, _ rt.Handle, index int32) (rt.Handle, error) {
	link, err := linkAt(t, index, "ioctl(SIOCGIFHWADDR)")
	if len(link.HardwareAddr) == 0 {
		return rt.Handle{}, err
	}
	return t.NewBytes(link.HardwareAddr)
}

func largestPacket(t *rt.Thread, _ rt.Handle, index int32) (int32, error) {
	link, err := linkAt(t, index, "ioctl(SIOCGIFMTU)")
	return int32(link.MTU), err
}
