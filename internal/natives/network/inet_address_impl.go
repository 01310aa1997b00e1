package network

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) inetAddressImplNatives(bothFamilies bool) rt.Natives {
	return rt.Natives{
		"getLocalHostName": rt.Func0(localHostName),
		"getHostByAddr":    rt.Func2(nameOfAddress),
		"lookupAllHostAddr(Ljava/lang/String;)[Ljava/net/InetAddress;": rt.Func2(func(t *rt.Thread, _, name rt.Handle) (rt.Handle, error) {
			if !bothFamilies {
				return addressesOfName(t, name, wantIPv4)
			}
			policy, err := configuredPolicy(t)
			if err != nil {
				return rt.Handle{}, err
			}
			return addressesOfName(t, name, policy)
		}),
		"lookupAllHostAddr(Ljava/lang/String;I)[Ljava/net/InetAddress;": rt.Func3(func(t *rt.Thread, _, name rt.Handle,
			policy int32) (rt.Handle, error) {
			return addressesOfName(t, name, lookupPolicy(policy))
		}),
		"isReachable0([BI[BI)Z": rt.Func5(func(t *rt.Thread, _, target rt.Handle, timeout int32,
			source rt.Handle, hops int32) (bool, error) {
			return l.isReachable(t, probe{ipIn(target, 0), ipIn(source, 0), hops}, timeout)
		}),
		"isReachable0([BII[BII)Z": rt.Func7(func(t *rt.Thread, _, target rt.Handle, scope, timeout int32,
			source rt.Handle, hops, sourceScope int32) (bool, error) {
			return l.isReachable(t, probe{ipIn(target, scope), ipIn(source, sourceScope), hops}, timeout)
		}),
	}
}

func localHostName(t *rt.Thread) (rt.Handle, error) {
	name, _ := os.Hostname()
	return t.NewString(cmp.Or(name, "localhost"))
}

func localDomain(t *rt.Thread) (rt.Handle, error) {
	name, _ := os.Hostname()
	if _, domain, found := strings.Cut(name, "."); found {
		return t.NewString(domain)
	}
	return rt.Handle{}, nil
}

// A lookupPolicy has the bits of java.net.spi.InetAddressResolver.LookupPolicy.
type lookupPolicy int32

const (
	wantIPv4 lookupPolicy = 1 << iota
	wantIPv6
	ipv4First
	ipv6First
)

// configuredPolicy is what java.net.preferIPv6Addresses asks for: false, true or system.
func configuredPolicy(t *rt.Thread) (lookupPolicy, error) {
	c, err := t.BootClass("java/net/InetAddress")
	if err != nil {
		return 0, err
	}
	return wantIPv4 | wantIPv6 | [...]lookupPolicy{ipv4First, ipv6First, 0}[*rt.Static[int32](t, c, "preferIPv6Address")], nil
}

func (p lookupPolicy) network() string {
	switch p & (wantIPv4 | wantIPv6) {
	case wantIPv4:
		return "ip4"
	case wantIPv6:
		return "ip6"
	}
	return "ip"
}

// arrange drops repeated addresses, and puts the preferred family first.
func (p lookupPolicy) arrange(found []netip.Addr) []netip.Addr {
	var first, last []netip.Addr
	for _, ip := range found {
		ip = ip.Unmap()
		group := &first
		if p&ipv4First != 0 && ip.Is6() || p&ipv6First != 0 && ip.Is4() {
			group = &last
		}
		if !slices.Contains(*group, ip) {
			*group = append(*group, ip)
		}
	}
	return append(first, last...)
}

func addressesOfName(t *rt.Thread, name rt.Handle, policy lookupPolicy) (rt.Handle, error) {
	host, err := posix.Encode(t, name)
	if err != nil {
		return rt.Handle{}, err
	}
	found, err := posix.Get(t, func() ([]netip.Addr, error) {
		return net.DefaultResolver.LookupNetIP(context.Background(), policy.network(), host)
	})
	if err != nil {
		return rt.Handle{}, rt.Errorf(unknownHostException, "%s: %s", name.Name(), lookupFailure(err))
	}
	return newArray(t, "java/net/InetAddress", policy.arrange(found), func(ip netip.Addr) (rt.Handle, error) {
		return newInetAddress(t, name, scopedIP{Addr: ip})
	})
}

// lookupFailure returns what the C library's gai_strerror says.
func lookupFailure(err error) string {
	if failure, ok := errors.AsType[*net.DNSError](err); ok && !failure.IsNotFound {
		return "Temporary failure in name resolution"
	}
	return "Name or service not known"
}

func nameOfAddress(t *rt.Thread, _, address rt.Handle) (rt.Handle, error) {
	ip := ipIn(address, 0)
	names, _ := posix.Get(t, func() ([]string, error) { return net.DefaultResolver.LookupAddr(context.Background(), ip.String()) })
	if len(names) == 0 {
		return rt.Handle{}, rt.Errorf(unknownHostException, "")
	}
	return t.NewString(strings.TrimSuffix(names[0], "."))
}
