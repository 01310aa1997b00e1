package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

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
