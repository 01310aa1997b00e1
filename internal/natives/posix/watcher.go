package posix

import (
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A watcher rouses parked threads when their descriptors may be ready. All share one epoll descriptor,
// which Go's poller watches in turn. An event disarms its descriptor and rouses every thread that waits
// for it, and those that park again arm it again.
type watcher struct {
	mu        sync.Mutex
	file      *os.File // nil until a thread parks on a descriptor
	epoll     int
	interests map[int32][]interest // by descriptor
}

// An interest is what one thread wants of a descriptor.
type interest struct {
	parking
	events int16
}

// watch must be followed by forget, even if it fails.
func (w *watcher) watch(p parking, descriptors []unix.PollFd) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range descriptors {
		if d.Fd < 0 { // as poll does
			continue
		}
		if err := w.start(); err != nil {
			return err
		}
		w.interests[d.Fd] = append(w.interests[d.Fd], interest{p, d.Events})
		if err := w.arm(d.Fd); err != nil {
			return err
		}
	}
	return nil
}

func (w *watcher) arm(fd int32) error {
	event := unix.EpollEvent{Events: unix.EPOLLONESHOT, Fd: fd}
	for _, i := range w.interests[fd] {
		event.Events |= uint32(uint16(i.events))
	}
	err := unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, int(fd), &event)
	if err == unix.EEXIST {
		return unix.EpollCtl(w.epoll, unix.EPOLL_CTL_MOD, int(fd), &event)
	}
	return err
}

func (w *watcher) forget(p parking, descriptors []unix.PollFd) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range descriptors {
		all := w.interests[d.Fd]
		others := slices.DeleteFunc(all, func(i interest) bool { return i.parking == p })
		if len(others) > 0 {
			w.interests[d.Fd] = others
		} else if len(all) > 0 {
			delete(w.interests, d.Fd)
			_ = unix.EpollCtl(w.epoll, unix.EPOLL_CTL_DEL, int(d.Fd), nil) // fails if it has been closed
		}
	}
}

// rouse must also follow the closing of fd, which epoll forgets without a word.
func (w *watcher) rouse(fd int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, i := range w.interests[int32(fd)] {
		i.rouse()
	}
}

func (w *watcher) start() error {
	if w.file != nil {
		return nil
	}
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(epoll, true) // for NewFile to use the poller; if it does not, a deadline is refused
	file := os.NewFile(uintptr(epoll), "epoll")
	raw, err := file.SyscallConn()
	if err == nil {
		err = file.SetReadDeadline(time.Time{})
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	w.file, w.epoll, w.interests = file, epoll, map[int32][]interest{}
	go func() {
		events := make([]unix.EpollEvent, 128)
		_ = raw.Read(func(uintptr) (done bool) { // fails once the file is closed
			w.dispatch(events)
			return false
		})
	}()
	return nil
}

// dispatch takes every event there is, since Go's poller tells only of new ones.
func (w *watcher) dispatch(events []unix.EpollEvent) {
	for {
		n, err := ReadyEvents(w.epoll, events)
		for i := range n {
			w.rouse(int(events[i].Fd))
		}
		if n < len(events) && err != unix.EINTR {
			return
		}
	}
}

// close ends the goroutine. No thread may be left.
func (w *watcher) close() error {
	w.mu.Lock()
	file := w.file
	w.file = nil
	w.mu.Unlock()
	if file == nil {
		return nil
	}
	return file.Close()
}
