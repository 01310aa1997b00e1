package attach

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReadRequest(t *testing.T) {
	for text, want := range map[string]error{
		"1\x00load\x00a\x00\x00c\x00": nil,
		"2\x00":                       errVersion,
		"1\x00load\x00a":              io.EOF,
		"1\x00load\x00a\x00\x00" + strings.Repeat("c", maxRequestSize) + "\x00": io.EOF,
	} {
		r, err := readRequest(strings.NewReader(text))
		if !errors.Is(err, want) || err == nil && (r.command != "load" || r.arguments != arguments{"a", "", "c"}) {
			t.Errorf("%.30q gives %v, %v; want %v", text, r.command, err, want)
		}
	}
}

// Only root can stand in for another user. It does so on one thread, which then ends.
func TestOnlyTheOwnUserIsServed(t *testing.T) {
	const nobody, unchanged = 65534, ^uintptr(0)
	users := []int{os.Geteuid()}
	if os.Geteuid() == 0 {
		users = append(users, nobody)
	}
	for _, user := range users {
		// An abstract socket has no permissions, so it is the credentials that are tested.
		address := &net.UnixAddr{Net: "unix", Name: "@" + filepath.Base(filepath.Dir(t.TempDir())) + string(rune('a'+user%26))}
		listener, err := net.ListenUnix("unix", address)
		if err != nil {
			t.Fatal(err)
		}
		dialed := make(chan error)
		go func() {
			runtime.LockOSThread()
			if _, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, unchanged, uintptr(user), unchanged); errno != 0 {
				dialed <- errno
				return
			}
			connection, err := net.DialUnix("unix", nil, address)
			if err == nil {
				err = connection.Close()
			}
			dialed <- err
		}()
		if err := <-dialed; err != nil {
			t.Fatal(err)
		}
		connection, err := listener.AcceptUnix()
		if err != nil {
			t.Fatal(err)
		}
		if got := isOwnUser(connection); got != (user == users[0]) {
			t.Errorf("user %d is served: %v", user, got)
		}
		if err := errors.Join(connection.Close(), listener.Close()); err != nil {
			t.Error(err)
		}
	}
}
