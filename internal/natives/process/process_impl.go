package process

import (
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func (l *library) processNatives() rt.Natives {
	return rt.Natives{"init": rt.Nothing(), "forkAndExec": rt.Func11(l.forkAndExec)}
}

// forkAndExec starts a child. streams has its three descriptors, with posix.Closed for each that
// is to be a new pipe, and gets this side's ends of those. Go has only one launch mechanism.
func (l *library) forkAndExec(t *rt.Thread, _ rt.Handle, _ int32, _, program, arguments rt.Handle, argumentCount int32,
	environment rt.Handle, variableCount int32, folder, streams rt.Handle, mergeErrors bool) (int32, error) {
	c := command{path: defaultPath, arguments: append(splitBlock(program, 1), splitBlock(arguments, argumentCount)...)}
	if path, isSet := l.host.LookupEnv("PATH"); isSet {
		c.path = path
	}
	if environment.IsNull() {
		c.environment = l.host.Environment
	} else {
		c.environment = splitBlock(environment, variableCount)
	}
	if !folder.IsNull() {
		if c.folder = splitBlock(folder, 1)[0]; c.folder == "" {
			return 0, startFailure(t, unix.ENOENT)
		}
	}
	pid, ours, err := l.startWithPipes(t, c, [3]int32(rt.Elements[int32](streams)), mergeErrors)
	if err != nil {
		return 0, startFailure(t, err)
	}
	copy(rt.Elements[int32](streams), ours[:])
	return int32(pid), nil
}

// splitBlock returns the first count strings of a byte[] in which each ends with a zero.
func splitBlock(block rt.Handle, count int32) []string {
	return strings.Split(string(rt.Elements[byte](block)), "\x00")[:count]
}

func startFailure(t *rt.Thread, err error) error {
	errno, _ := err.(unix.Errno)
	if t.VM.Classes.Dialect() >= loader.Dialect21 {
		return rt.Errorf(rt.IOException, "Exec failed, error: %d (%s) ", int(errno), posix.Text(err))
	}
	return rt.Errorf(rt.IOException, "error=%d, %s", int(errno), posix.Text(err))
}

func (l *library) startWithPipes(t *rt.Thread, c command, streams [3]int32, mergeErrors bool) (pid int, ours [3]int32, err error) {
	var unwanted []int
	defer func() {
		for _, fd := range unwanted {
			_ = l.host.CloseDescriptor(t, fd) // closing a pipe cannot fail
		}
	}()
	var kept []int
	for i, fd := range streams {
		c.streams[i], ours[i] = int(fd), posix.Closed
		if fd != posix.Closed {
			continue
		}
		var ends [2]int
		if err = unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
			break
		}
		l.host.Adopt(ends[:]...)
		our, their := ends[0], ends[1]
		if i == unix.Stdin {
			our, their = their, our
		}
		c.streams[i], ours[i] = their, int32(our)
		unwanted, kept = append(unwanted, their), append(kept, our)
	}
	if mergeErrors {
		c.streams[unix.Stderr] = c.streams[unix.Stdout]
	}
	if err == nil {
		err = posix.Do(t, func() (err error) {
			if pid, err = c.start(); err == nil {
				l.host.AdoptChild(pid)
			}
			return err
		})
	}
	if err != nil {
		unwanted = append(unwanted, kept...)
	}
	return pid, ours, err
}
