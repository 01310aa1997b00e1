package network

import (
	"errors"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) epollNatives() rt.Natives {
	var event unix.EpollEvent
	return rt.Natives{
		"eventSize":    rt.Constant(int32(unsafe.Sizeof(event))),
		"eventsOffset": rt.Constant(int32(unsafe.Offsetof(event.Events))),
		"dataOffset":   rt.Constant(int32(unsafe.Offsetof(event.Fd))),
		"create":       rt.Func0(l.newEpoll),
		"ctl":          rt.Func4(changeEpoll),
		"wait":         rt.Func4(l.waitEpoll),
	}
}

func (l *library) newEpoll(t *rt.Thread) (int32, error) {
	fd, err := l.host.Create(t, func() (int, error) { return unix.EpollCreate1(unix.EPOLL_CLOEXEC) })
	return int32(fd), posix.IOException(err)
}

// changeEpoll returns the error's number.
func changeEpoll(_ *rt.Thread, epoll, operation, fd, events int32) (int32, error) {
	event := &unix.EpollEvent{Events: uint32(events), Fd: fd}
	errno, _ := errors.AsType[unix.Errno](unix.EpollCtl(int(epoll), int(operation), int(fd), event))
	return int32(errno), nil
}

// waitEpoll waits for the epoll descriptor itself to be readable, so that closing the VM ends the wait.
func (l *library) waitEpoll(t *rt.Thread, epoll int32, address int64, capacity, milliseconds int32) (int32, error) {
	events := unsafe.Slice((*unix.EpollEvent)(memory.Pointer(address)), capacity)
	timeout, start := millis(milliseconds), time.Now()
	for {
		n, err := posix.ReadyEvents(int(epoll), events)
		left := timeout
		if timeout != posix.Forever {
			left = max(timeout-time.Since(start), 0)
		}
		if n != 0 || err != nil || left == 0 {
			return posix.Status[int32](n, err)
		}
		if _, err := l.await(t, int(epoll), unix.POLLIN, left); err != nil {
			return posix.Status[int32](0, err)
		}
	}
}
