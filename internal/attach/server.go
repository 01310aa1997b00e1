// Package attach serves HotSpot's attach protocol, by which a tool loads an agent into a running VM or asks it questions.
//
// A tool makes a file .attach_pidN and sends SIGQUIT. The VM then listens on the socket /tmp/.java_pidN. Each connection carries
// one request and its reply. The requests are the rows of the table in commands.go, and one for profiles.
//
// Invariants:
//   - Only a process with the VM's own effective user and group is served.
//   - Nothing is opened or started before Start. Signals are the caller's business.
//   - Commands run one at a time, on the Java thread "Attach Listener". Profiles are recorded beside them.
package attach

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/profiling"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// The names of the socket, and of the file by which a tool asks for it, end with the process's number.
const socketPrefix, requestPrefix = ".java_pid", ".attach_pid"

// Options say what a tool may do.
type Options struct {
	// RefusesAgents is -XX:-EnableDynamicAgentLoading, and ExpectsAgents the flag with a plus, which spares a warning.
	RefusesAgents, ExpectsAgents bool
}

// A Server is the one of a process.
type Server struct {
	vm      *boot.VM
	options Options
	// requests leads to the Java thread.
	requests chan request
	// profiles counts those that tools are waiting for.
	profiles sync.WaitGroup

	mu sync.Mutex
	// listener is nil until Start.
	listener *net.UnixListener
	isClosed bool
	live     profiling.Live
}

// NewServer returns a server that does not listen yet. It removes the socket of an earlier process with the same number,
// for which a tool would not send its signal.
func NewServer(vm *boot.VM, options Options) *Server {
	_ = unix.Unlink(SocketPath()) // there seldom is one
	return &Server{vm: vm, options: options, requests: make(chan request)}
}

// SocketPath returns where this process listens.
func SocketPath() string {
	return filepath.Join(perfdata.Temporary, socketPrefix+strconv.Itoa(os.Getpid()))
}

// IsWanted reports whether a tool of this user has left the file that says that a SIGQUIT is a request to Start.
func IsWanted() bool {
	name := requestPrefix + strconv.Itoa(os.Getpid())
	for _, path := range []string{name, filepath.Join(perfdata.Temporary, name)} {
		var status unix.Stat_t
		if unix.Lstat(path, &status) == nil && int(status.Uid) == os.Geteuid() {
			return true
		}
	}
	return false
}

// Start listens, unless the server already does. It makes the socket again if that has been removed.
func (s *Server) Start() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := os.Lstat(SocketPath()); s.isClosed || s.listener != nil && err == nil {
		return nil
	}
	listener, err := listen(SocketPath())
	if err != nil {
		return fmt.Errorf("cannot listen for tools that attach: %w", err)
	}
	if s.listener != nil {
		_ = s.listener.Close() // nobody can reach it
	} else if err := s.vm.Runtime.Go(s.serve); err != nil {
		return errors.Join(fmt.Errorf("cannot serve tools that attach: %w", err), listener.Close(), os.Remove(SocketPath()))
	}
	s.listener = listener
	go s.accept(listener)
	return nil
}

// StartWithoutSignals is Start for a process that SIGQUIT would end. A tool sends that if a cleaner of the
// temporary folder has removed the socket, so the server looks every second, and makes it again.
func (s *Server) StartWithoutSignals() error {
	if err := s.Start(); err != nil {
		return err
	}
	go func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-ticks:
				_ = s.Start() // there will be another try
			case <-s.vm.Runtime.Halted():
				return
			}
		}
	}()
	return nil
}

// listen gives the socket its name only once it is private.
func listen(path string) (*net.UnixListener, error) {
	draft := path + ".tmp"
	_ = unix.Unlink(draft) // if another user's is in the way, binding fails
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: draft})
	if err != nil {
		return nil, err
	}
	// The folder may have given it a group of its own.
	if err = errors.Join(os.Chmod(draft, 0o600), os.Lchown(draft, os.Geteuid(), os.Getegid())); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

// Close stops listening, and removes the socket. If the VM has halted, it waits for tools to get what there is of their profiles.
func (s *Server) Close() {
	hasListened := s.stopListening()
	if hasListened && s.vm.Runtime.Life().Err() != nil {
		s.awaitProfiles()
	}
}

func (s *Server) stopListening() (hasListened bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listener != nil && !s.isClosed {
		_, _ = os.Remove(SocketPath()), s.listener.Close() // a cleaner of the folder may have been first
	}
	s.isClosed = true
	return s.listener != nil
}

func (s *Server) accept(listener *net.UnixListener) {
	const pause = 100 * time.Millisecond
	for {
		switch connection, err := listener.AcceptUnix(); {
		case err == nil:
			go s.converse(connection)
		case errors.Is(err, net.ErrClosed):
			return
		default: // descriptors or memory may come free
			time.Sleep(pause)
		}
	}
}

// converse has a goroutine of its own, so that a tool that stalls holds up no other.
func (s *Server) converse(connection *net.UnixConn) {
	defer func() { _ = connection.Close() }()
	if !isOwnUser(connection) {
		return
	}
	r, err := readRequest(connection)
	if errors.Is(err, errVersion) {
		reply{status: badVersion}.writeTo(connection)
	}
	if err != nil {
		return
	}
	if r.command == profileCommand {
		s.serveProfile(connection, r.arguments)
		return
	}
	r.done = make(chan reply, 1)
	select {
	case s.requests <- r:
	case <-s.vm.Runtime.Halted():
		return
	}
	select {
	case answer := <-r.done:
		answer.writeTo(connection)
	case <-s.vm.Runtime.Halted():
	}
}

func isOwnUser(connection *net.UnixConn) (isOwn bool) {
	raw, err := connection.SyscallConn()
	if err != nil {
		return false
	}
	err = raw.Control(func(fd uintptr) {
		peer, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
		isOwn = err == nil && int(peer.Uid) == os.Geteuid() && int(peer.Gid) == os.Getegid()
	})
	return isOwn && err == nil
}

// serve is the life of the Java thread. It ends at a safepoint once the VM has halted.
func (s *Server) serve(t *rt.Thread) {
	caller := jcmd.StarvedTool
	for {
		if caller == jcmd.StarvedTool {
			err := t.Attach(t.HoldCell(t.VM.SystemGroup), "Attach Listener", true)
			t.Discard(err)
			if err == nil {
				caller = jcmd.Tool
			}
		}
		var r request
		t.Blocking(func() {
			select {
			case r = <-s.requests:
			case <-t.VM.Halted():
			}
		})
		r.done <- session{s, t, caller}.perform(r)
	}
}
