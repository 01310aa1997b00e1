package network

import (
	"encoding/hex"
	"fmt"
	"net"
	"net/netip"
	"testing"
)

func TestLookupOrder(t *testing.T) {
	var found []netip.Addr
	for _, text := range []string{"2001:db8::2", "::ffff:192.0.2.2", "::1", "192.0.2.1", "192.0.2.2"} {
		found = append(found, netip.MustParseAddr(text))
	}
	for policy, want := range map[lookupPolicy]string{
		ipv4First: "[192.0.2.2 192.0.2.1 2001:db8::2 ::1]",
		ipv6First: "[2001:db8::2 ::1 192.0.2.2 192.0.2.1]",
		0:         "[2001:db8::2 192.0.2.2 ::1 192.0.2.1]",
	} {
		if got := fmt.Sprint(policy.arrange(found)); got != want {
			t.Errorf("policy %d gave %s, want %s", policy, got, want)
		}
	}
}

func TestLookupFailures(t *testing.T) {
	for failure, want := range map[error]string{
		&net.DNSError{IsNotFound: true}:                  "Name or service not known",
		&net.AddrError{Err: "no suitable address found"}: "Name or service not known",
		&net.DNSError{IsTimeout: true}:                   "Temporary failure in name resolution",
	} {
		if got := lookupFailure(failure); got != want {
			t.Errorf("%#v gave %q", failure, got)
		}
	}
}

func TestEchoMessages(t *testing.T) {
	// The token's words add up to ddf2, and the type makes it e5f2.
	target, token := scopedIP{Addr: netip.MustParseAddr("127.0.0.1")}, []byte{0x00, 0x01, 0xf2, 0x03, 0xf4, 0xf5, 0xf6, 0xf7}
	request := echoRequest(target, token)
	if got := hex.EncodeToString(request[:icmpHeaderSize]); got != "08001a0d" {
		t.Errorf("the header is %s", got)
	}
	reply := append(make([]byte, 20+icmpHeaderSize), token...)
	if !isEchoReply(target, reply, token) || isEchoReply(target, request, token) || isEchoReply(target, reply, []byte("another!")) {
		t.Error("only the reply with the same token should count")
	}
}
