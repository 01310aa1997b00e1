package filesystem

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func (l *library) watchServiceNatives() rt.Natives {
	return rt.Natives{
		"eventSize":         rt.Func0(eventSize),
		"eventOffsets":      rt.Func0(eventOffsets),
		"inotifyInit":       rt.Func0(l.newWatcher),
		"inotifyAddWatch":   rt.Func3(addWatch),
		"inotifyRmWatch":    rt.Proc2(removeWatch),
		"configureBlocking": rt.Proc2(configureBlocking),
		"socketpair":        rt.Proc1(l.socketPair),
		"poll":              rt.Func2(l.awaitEither),
	}
}

func eventSize(*rt.Thread) (int32, error) { return unix.SizeofInotifyEvent, nil }

// eventOffsets describes struct inotify_event, which the name follows.
func eventOffsets(t *rt.Thread) (rt.Handle, error) {
	var e unix.InotifyEvent
	return rt.NewArrayFrom(t, classfile.Int, []int32{int32(unsafe.Offsetof(e.Wd)), int32(unsafe.Offsetof(e.Mask)),
		int32(unsafe.Offsetof(e.Cookie)), int32(unsafe.Offsetof(e.Len)), unix.SizeofInotifyEvent})
}

func (l *library) newWatcher(t *rt.Thread) (int32, error) {
	fd, err := l.host.Create(t, func() (int, error) { return unix.InotifyInit1(unix.IN_CLOEXEC) })
	return int32(fd), throw(t, err)
}

func addWatch(t *rt.Thread, watcher int32, path int64, events int32) (int32, error) {
	return count(t, func() (int, error) { return unix.InotifyAddWatch(int(watcher), memory.CString(path), uint32(events)) })
}

func removeWatch(t *rt.Thread, watcher, watch int32) error {
	_, err := count(t, func() (int, error) { return unix.InotifyRmWatch(int(watcher), uint32(watch)) })
	return err
}

func configureBlocking(t *rt.Thread, fd int32, blocking bool) error {
	return throw(t, unix.SetNonblock(int(fd), !blocking))
}

func (l *library) socketPair(t *rt.Thread, ends rt.Handle) error {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return throw(t, err)
	}
	l.host.Adopt(fds[:]...)
	copy(rt.Elements[int32](ends), []int32{int32(fds[0]), int32(fds[1])})
	return nil
}

// awaitEither returns how many of the two can be read.
func (l *library) awaitEither(t *rt.Thread, first, second int32) (int32, error) {
	ready, err := l.host.Wait(t, posix.Forever, []unix.PollFd{{Fd: first, Events: unix.POLLIN}, {Fd: second, Events: unix.POLLIN}})
	if err == unix.EINTR {
		return 0, nil
	}
	return int32(ready), throw(t, err)
}
