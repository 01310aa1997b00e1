package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/profiling"
)

// liveProfiles has the profiles of events that the options ask for. --pprof asks for both.
func (p *profiler) liveProfiles(vm *boot.VM, r *recordings) profiling.Live {
	live := profiling.Live{CPUPeriod: p.cpuPeriod, MemoryRate: p.memoryRate, ThreadDump: vm.WriteThreadDump}
	if p.listener != nil || p.paths["memprofile"] != "" {
		live.Memory = r.memory()
	}
	if p.listener != nil || p.paths["mutexprofile"] != "" {
		live.Mutex = r.mutex()
	}
	return live
}

// listenAddress completes [HOST]:PORT or PORT. Profiles tell much about a program, so other machines must be asked for.
func listenAddress(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return "", errors.New("give a port up to 65535, as in :6060, or a host and a port, as in 0.0.0.0:6060")
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

// refuseReboundNames keeps web pages from a server on a loopback address, which they could reach by pointing a name of their own at it.
// address is the one that the user gave.
func refuseReboundNames(listener net.Listener, address string, handler http.Handler) http.Handler {
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		return handler
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := hostName(r.Host)
		_, notNumeric := netip.ParseAddr(host)
		isOwn := notNumeric == nil || host == "" || host == "localhost" || host == hostName(address)
		if !isOwn {
			http.Error(w, fmt.Sprintf("profiles are not served under the name %q; use localhost or 127.0.0.1", host), http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

func hostName(address string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: address}).Hostname(), "."))
}

// serveProfiles serves until stop, which answers the requests under way with what they have so far.
func serveProfiles(listener net.Listener, handler http.Handler) (stop func()) {
	running, end := context.WithCancel(context.Background())
	server := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return running },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	fmt.Fprintf(os.Stderr, "Serving profiles at http://%s/debug/pprof/\n", listener.Addr())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			warn("Profiles are no longer served: %v", err)
		}
	}()
	return func() {
		end()
		patience, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = server.Shutdown(patience) // a slow client does not keep the process alive
	}
}
