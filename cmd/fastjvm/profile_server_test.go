package main

import (
	"errors"
	"net"
	"syscall"
	"testing"
)

func TestListenAddress(t *testing.T) {
	for text, want := range map[string]string{
		":6060": "127.0.0.1:6060", "6060": "127.0.0.1:6060", "0.0.0.0:1": "0.0.0.0:1", "[::1]:0": "[::1]:0",
		"": "", ":": "", "Main": "", ":-1": "", "::1": "",
	} {
		if got, err := listenAddress(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestPortInUseIsRefused(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := run("fastjvm", []string{"--pprof", taken.Addr().String(), "Main"}); !errors.Is(err, syscall.EADDRINUSE) {
		t.Errorf("got %v", err)
	}
	if err := taken.Close(); err != nil {
		t.Fatal(err)
	}
}
