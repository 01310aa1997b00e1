package attach

import (
	"context"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/fastjvm/fastjvm/internal/profiling"
)

// profileCommand is fastjvm's addition to the protocol. Its arguments are the name of a profile and a query, as in the URLs of
// package profiling, and its reply is the profile. A tool that closes its side of the connection ends the recording early.
const profileCommand = "profile"

// lastAnswerLimit is how long the end of the VM waits for tools to read their profiles.
const lastAnswerLimit = 5 * time.Second

// ShareProfiles lets tools have the profiles that are under way. They record any others for themselves.
func (s *Server) ShareProfiles(live profiling.Live) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live = live
}

// serveProfile runs beside the other commands, since it may take a day.
func (s *Server) serveProfile(connection *net.UnixConn, args arguments) {
	live, isOpen := s.beginProfile()
	if !isOpen {
		return
	}
	defer s.profiles.Done()
	ctx, cancel := context.WithCancel(s.vm.Runtime.Life())
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, connection) // until either side closes it
		cancel()
	}()

	live.RecordsOnDemand, live.ThreadDump = true, s.vm.WriteThreadDump
	query, _ := url.ParseQuery(args[1]) // as over HTTP, what is malformed is left out
	answer, err := live.Take(ctx, s.vm.Runtime, args[0], query)
	if err != nil {
		reply{failed, err.Error() + "\n"}.writeTo(connection)
		return
	}
	reply{succeeded, string(answer.Content)}.writeTo(connection)
}

// awaitProfiles gives up on a tool that does not read, and on a profile that a fault has left unable to stop.
func (s *Server) awaitProfiles() {
	answered := make(chan struct{})
	go func() {
		s.profiles.Wait()
		close(answered)
	}()
	select {
	case <-answered:
	case <-time.After(lastAnswerLimit):
	}
}

func (s *Server) beginProfile() (live profiling.Live, isOpen bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isClosed {
		s.profiles.Add(1)
	}
	return s.live, !s.isClosed
}
