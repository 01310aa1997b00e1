package attach

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/perfdata"
)

// This file is the tool's side of the protocol, for fastjvm pprof.

// listenerLimit is how long the JDK's tools wait for a VM to listen.
const listenerLimit = 10 * time.Second

// A Connection leads to a fastjvm process, and is good for one request.
type Connection struct{ socket *net.UnixConn }

// Dial attaches to a fastjvm process of this user. It signals no other kind of process, since SIGQUIT would end that.
func Dial(pid int) (*Connection, error) {
	switch err := unix.Kill(pid, 0); {
	case errors.Is(err, unix.EPERM):
		return nil, errOtherUser(pid)
	case err != nil:
		return nil, fmt.Errorf("there is no process %d; jps lists those that run Java", pid)
	}
	temporary, number := perfdata.Whereabouts(pid)
	address := &net.UnixAddr{Net: "unix", Name: filepath.Join(temporary, socketPrefix+number)}
	socket, err := net.DialUnix("unix", nil, address)
	if err != nil {
		socket, err = wake(pid, filepath.Join(temporary, requestPrefix+number), address)
	}
	if err != nil {
		return nil, err
	}
	if !isOwnUser(socket) {
		return nil, errors.Join(errOtherUser(pid), socket.Close())
	}
	return &Connection{socket}, nil
}

func errOtherUser(pid int) error {
	return fmt.Errorf("process %d is another user's or group's; run this as that user, as with sudo -u", pid)
}

// wake asks a process to listen, and connects to it.
func wake(pid int, requestPath string, address *net.UnixAddr) (*net.UnixConn, error) {
	var process unix.Stat_t
	if unix.Stat("/proc/"+strconv.Itoa(pid), &process) == nil && int(process.Uid) != os.Geteuid() {
		return nil, errOtherUser(pid)
	}
	counters := perfdata.HeldBy(pid)
	switch {
	case perfdata.TextOf(counters, perfdata.VMName) != "fastjvm":
		return nil, fmt.Errorf("process %d is not known to be fastjvm; "+
			"if it is, and publishes no counters, first run: jcmd %[1]d VM.version", pid)
	case !strings.HasPrefix(perfdata.TextOf(counters, perfdata.Capabilities), perfdata.Attachable):
		return nil, fmt.Errorf("process %d lets no tool attach; start it without -XX:+DisableAttachMechanism", pid)
	}
	request, err := os.OpenFile(requestPath, os.O_RDONLY|os.O_CREATE|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot ask process %d to listen: %w", pid, err)
	}
	defer func() { _, _ = request.Close(), os.Remove(requestPath) }() // another tool may have been first
	if err := unix.Kill(pid, unix.SIGQUIT); err != nil {
		return nil, fmt.Errorf("cannot signal process %d: %w", pid, err)
	}
	for deadline := time.Now().Add(listenerLimit); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if socket, err := net.DialUnix("unix", nil, address); err == nil {
			return socket, nil
		}
	}
	return nil, fmt.Errorf("process %d has not answered in %v; it may be stopped, or say why on standard error", pid, listenerLimit)
}

// Profile asks for a profile as profiling.Live.Take does, and closes the connection. If ctx ends, so does the recording.
func (c *Connection) Profile(ctx context.Context, name string, query url.Values) ([]byte, error) {
	defer func() { _ = c.socket.Close() }()
	if err := (request{command: profileCommand, arguments: arguments{name, query.Encode()}}).writeTo(c.socket); err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = c.socket.CloseWrite() }) // reading tells of a failure
	defer stop()
	answer, err := io.ReadAll(c.socket)
	status, content, _ := bytes.Cut(answer, []byte("\n"))
	switch {
	case err != nil:
		return nil, err
	case len(status) == 0:
		return nil, errors.New("the process has ended without an answer")
	case string(status) != strconv.Itoa(succeeded):
		return nil, fmt.Errorf("the process says %q", bytes.TrimSpace(content))
	}
	return content, nil
}
