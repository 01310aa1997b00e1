package posix

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const thread = 7

// newPipe returns a Host and the ends of a pipe that it owns.
func newPipe(t *testing.T) (h *Host, readable []unix.PollFd, sink int) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		t.Fatal(err)
	}
	h = NewHost(Surroundings{})
	h.Adopt(ends[:]...)
	t.Cleanup(func() {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	return h, []unix.PollFd{{Fd: int32(ends[0]), Events: unix.POLLIN}}, ends[1]
}

// startWaiting returns once the thread has its alarm or its parking.
func startWaiting(h *Host, descriptors []unix.PollFd) <-chan error {
	outcome := make(chan error)
	go func() {
		_, err := h.wait(thread, Forever, descriptors)
		outcome <- err
	}()
	for waiting := false; !waiting; runtime.Gosched() {
		h.mu.Lock()
		_, waiting = h.waiting[thread]
		h.mu.Unlock()
		waiting = waiting || h.interestCount() > 0
	}
	return outcome
}

func (h *Host) interestCount() (n int) {
	h.watcher.mu.Lock()
	defer h.watcher.mu.Unlock()
	for _, interests := range h.watcher.interests {
		n += len(interests)
	}
	return n
}

func TestAReaderAndAWriterParkOnOneSocket(t *testing.T) {
	h, _, _ := newPipe(t)
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	h.Adopt(ends[:]...)
	h.polling.Store(maxPolling)
	data := make([]byte, 64<<10)
	for err == nil {
		_, err = unix.Write(ends[0], data)
	}
	happened := make(chan int16)
	for i, events := range []int16{unix.POLLIN, unix.POLLOUT} {
		go func() {
			watched := []unix.PollFd{{Fd: int32(ends[0]), Events: events}}
			_, _ = h.wait(uint32(i), Forever, watched) // an error leaves no events
			happened <- watched[0].Revents
		}()
		for h.interestCount() <= i {
			runtime.Gosched()
		}
	}
	if _, err = unix.Write(ends[1], data[:1]); err != nil {
		t.Fatal(err)
	}
	if events := <-happened; events != unix.POLLIN {
		t.Errorf("data gave events %#x", events)
	}
	for err == nil {
		_, err = unix.Read(ends[1], data)
	}
	if events := <-happened; events != unix.POLLOUT {
		t.Errorf("room gave events %#x", events)
	}
}

func TestDataEndsAWait(t *testing.T) {
	h, readable, sink := newPipe(t)
	outcome := startWaiting(h, readable)
	h.Signal(thread + 1)
	if _, err := unix.Write(sink, []byte{1}); err != nil {
		t.Fatal(err)
	}
	if err := <-outcome; err != nil || readable[0].Revents != unix.POLLIN {
		t.Errorf("got events %#x, %v", readable[0].Revents, err)
	}
}

func TestAParkedWaitEndsLikeAnyOther(t *testing.T) {
	for name, test := range map[string]struct {
		end    func(h *Host, source, sink int)
		events int16
		err    error
	}{
		"data":   {func(_ *Host, _, sink int) { _, _ = unix.Write(sink, []byte{1}) }, unix.POLLIN, nil},
		"signal": {func(h *Host, _, _ int) { h.Signal(thread) }, 0, unix.EINTR},
		"halt":   {func(h *Host, _, _ int) { h.EndWaits() }, 0, unix.EINTR},
		"replaced": {func(h *Host, source, sink int) {
			_ = unix.Dup3(sink, source, unix.O_CLOEXEC) // the pipe then has no reader
			h.watcher.rouse(source)
		}, unix.POLLERR, nil},
	} {
		h, readable, sink := newPipe(t)
		h.polling.Store(maxPolling)
		if ready, err := h.wait(thread, time.Millisecond, readable); ready != 0 || err != nil {
			t.Errorf("a wait that timed out gave %d, %v", ready, err)
		}
		source, outcome := int(readable[0].Fd), startWaiting(h, readable)
		test.end(h, source, sink)
		if err := <-outcome; err != test.err || readable[0].Revents != test.events {
			t.Errorf("%s: got events %#x, %v", name, readable[0].Revents, err)
		}
	}
}

func TestASignalEndsOneWait(t *testing.T) {
	h, readable, _ := newPipe(t)
	outcome := startWaiting(h, readable)
	h.Signal(thread)
	if err := <-outcome; err != unix.EINTR {
		t.Errorf("a signal during the wait gave %v", err)
	}
	h.Signal(thread)
	if _, err := h.wait(thread, Forever, readable); err != unix.EINTR {
		t.Errorf("a signal before the wait gave %v", err)
	}
	if ready, err := h.wait(thread, time.Millisecond, readable); ready != 0 || err != nil {
		t.Errorf("the wait after that gave %d, %v", ready, err)
	}
	h.Signal(thread)
	h.DropSignal(thread)
	if ready, err := h.wait(thread, time.Millisecond, readable); ready != 0 || err != nil {
		t.Errorf("the wait after a dropped signal gave %d, %v", ready, err)
	}
}

func TestCloseEndsWaitsAndClosesDescriptors(t *testing.T) {
	h, _, sink := newPipe(t)
	outcome := startWaiting(h, nil)
	h.EndWaits()
	if err := <-outcome; err != unix.EINTR {
		t.Errorf("the wait gave %v", err)
	}
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := unix.FcntlInt(uintptr(sink), unix.F_GETFD, 0); err != unix.EBADF {
		t.Errorf("the descriptor is still there: %v", err)
	}
}
