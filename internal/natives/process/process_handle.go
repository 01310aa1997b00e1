package process

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// What ProcessHandleImpl and its natives pass in place of a pid, a start time or an exit status.
const (
	unknown      = -1
	notAChild    = -2
	anyStartTime = 0
	anyParent    = 0
)

func (l *library) handleNatives() rt.Natives {
	return rt.Natives{
		"initNative":          rt.Nothing(),
		"getCurrentPid0":      rt.Constant(int64(os.Getpid())),
		"isAlive0":            rt.Func1(l.startTime),
		"parent0":             rt.Func2(l.parent),
		"getProcessPids0":     rt.Func4(l.list),
		"destroy0":            rt.Func3(l.destroy),
		"waitForProcessExit0": rt.Func2(l.awaitExit),
	}
}

// find returns the status of a process, unless its pid has gone to one that started at another time.
func (l *library) find(t *rt.Thread, pid, started int64) (s status, exists bool) {
	t.Blocking(func() { s, exists = l.readStatus(pid) })
	return s, exists && (started == anyStartTime || started == s.started)
}

func (l *library) startTime(t *rt.Thread, pid int64) (int64, error) {
	if s, exists := l.find(t, pid, anyStartTime); exists {
		return s.started, nil
	}
	return unknown, nil
}

func (l *library) parent(t *rt.Thread, pid, started int64) (int64, error) {
	if s, exists := l.find(t, pid, started); exists {
		return s.parent, nil
	}
	return unknown, nil
}

// list stores as many children of a process as fit, and returns how many there are.
func (l *library) list(t *rt.Thread, parent int64, pids, parents, startTimes rt.Handle) (int32, error) {
	found, err := posix.Get(t, func() (found []status, err error) {
		all, err := posix.Processes()
		for _, pid := range all {
			if s, exists := l.readStatus(int64(pid)); exists && (parent == anyParent || s.parent == parent) {
				found = append(found, s)
			}
		}
		return found, err
	})
	if err != nil {
		return 0, rt.Errorf("java/lang/RuntimeException", "Unable to open /proc")
	}
	store := func(array rt.Handle, i int, value int64) {
		if !array.IsNull() && i < int(array.Length()) {
			rt.Elements[int64](array)[i] = value
		}
	}
	for i, s := range found {
		store(pids, i, s.pid)
		store(parents, i, s.parent)
		store(startTimes, i, s.started)
	}
	return int32(len(found)), nil
}

func (l *library) destroy(t *rt.Thread, pid, started int64, forcibly bool) (bool, error) {
	signal := unix.SIGTERM
	if forcibly {
		signal = unix.SIGKILL
	}
	// Without /proc, no start time is known.
	_, exists := l.find(t, pid, started)
	return pid > 0 && (exists || started == unknown && l.bootTime() == 0) && unix.Kill(int(pid), signal) == nil, nil
}

// awaitExit returns a child's exit status once it has ended. Unless reap is set, it can be waited for again.
func (l *library) awaitExit(t *rt.Thread, pid int64, reap bool) (int32, error) {
	options := unix.WEXITED
	if !reap {
		options |= unix.WNOWAIT
	}
	var child childInfo
	err := child.wait(pid, options|unix.WNOHANG)
	for err == nil && child.pid == 0 {
		l.awaitQuietly(t, pid)
		err = child.wait(pid, options|unix.WNOHANG)
	}
	if reap {
		l.host.ForgetChild(int(pid))
	}
	switch {
	case err == unix.ECHILD:
		return notAChild, nil
	case err != nil:
		return unknown, nil
	}
	return child.exitStatus(), nil
}

// awaitQuietly waits for a process to end in a way that closing the Host ends. If the
// kernel is older than 5.3 or descriptors have run out, it only sleeps a while: waitid would hold a system thread.
func (l *library) awaitQuietly(t *rt.Thread, pid int64) {
	fd, err := l.host.Create(t, func() (int, error) { return unix.PidfdOpen(int(pid), 0) })
	if err != nil {
		const interval = 20 * time.Millisecond
		t.Blocking(func() { time.Sleep(interval) })
		return
	}
	for l.host.WaitFor(t, fd, unix.POLLIN) == unix.EINTR {
	}
	_ = l.host.CloseDescriptor(t, fd) // nothing was written
}

// A childInfo is a siginfo_t as waitid fills it in.
type childInfo struct {
	_, _, code, _  int32
	pid, _, status int32
	_              [unsafe.Sizeof(unix.Siginfo{}) - 7*4]byte
}

func (c *childInfo) wait(pid int64, options int) error {
	return unix.Waitid(unix.P_PID, int(pid), (*unix.Siginfo)(unsafe.Pointer(c)), options, nil)
}

// exitStatus is as a shell gives it: 128 and the number of the signal, if one ended the child.
func (c *childInfo) exitStatus() int32 {
	const exited = 1 // CLD_EXITED
	if c.code == exited {
		return c.status
	}
	return 128 + c.status
}
