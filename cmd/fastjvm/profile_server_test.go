package main

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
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

func TestReboundNamesAreRefused(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	handler := refuseReboundNames(listener, "mine.test:6060", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for host, served := range map[string]bool{
		"localhost:6060": true, "LOCALHOST.": true, "127.0.0.1:1": true, "[::1]:6060": true, "mine.test:6060": true,
		"page.test:6060": false, "localhost.page.test": false, "127.0.0.1.page.test:6060": false,
	} {
		request, response := httptest.NewRequest(http.MethodGet, "/debug/pprof/", nil), httptest.NewRecorder()
		request.Host = host
		handler.ServeHTTP(response, request)
		if want := map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[served]; response.Code != want {
			t.Errorf("%s: status %d, want %d", host, response.Code, want)
		}
	}
	if err := listener.Close(); err != nil {
		t.Fatal(err)
	}
}
