package channels

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) ioUtilNatives() rt.Natives {
	return rt.Natives{
		"initIDs":           rt.Nothing(),
		"fdVal":             rt.Func1(numberOf),
		"setfdVal":          rt.Proc2(setNumber),
		"configureBlocking": rt.Proc2(configureBlocking),
		"makePipe":          rt.Func1(l.makePipe),
		"write1":            rt.Func2(l.writeByte),
		"drain":             rt.Func1(l.drain),
		"drain1":            rt.Func1(l.drainByte),
		"fdLimit":           rt.Func0(descriptorLimit),
		"iovMax":            rt.Func0(longestVector),
		"writevMax":         rt.Func0(largestVectorWrite),
	}
}

func numberOf(_ *rt.Thread, file rt.Handle) (int32, error) { return int32(posix.Number(file)), nil }

func setNumber(_ *rt.Thread, file rt.Handle, fd int32) error {
	posix.SetNumber(file, int(fd))
	return nil
}

func configureBlocking(_ *rt.Thread, file rt.Handle, blocking bool) error {
	return posix.IOException(posix.SetBlocking(posix.Number(file), blocking))
}

// makePipe returns the end for reading in the high half, and that for writing in the low.
func (l *library) makePipe(_ *rt.Thread, blocking bool) (int64, error) {
	flags := unix.O_CLOEXEC
	if !blocking {
		flags |= unix.O_NONBLOCK
	}
	var ends [2]int
	if err := unix.Pipe2(ends[:], flags); err != nil {
		return 0, posix.IOException(err)
	}
	l.host.Adopt(ends[:]...)
	return int64(ends[0])<<32 | int64(ends[1]), nil
}

func (l *library) writeByte(t *rt.Thread, fd int32, value int8) (int32, error) {
	return posix.Status[int32](l.host.Write(t, int(fd), []byte{byte(value)}))
}

// drain empties a descriptor that does not block, and reports whether there was anything in it.
func (l *library) drain(t *rt.Thread, fd int32) (drained bool, err error) {
	discarded := make([]byte, 16)
	for {
		n, err := l.host.Read(t, int(fd), discarded)
		if err != nil && err != unix.EAGAIN {
			return false, posix.IOException(err)
		}
		drained = drained || n > 0
		if n < len(discarded) {
			return drained, nil
		}
	}
}

func (l *library) drainByte(t *rt.Thread, fd int32) (int32, error) {
	n, err := l.host.Read(t, int(fd), make([]byte, 1))
	if err == unix.EAGAIN {
		return 0, nil
	}
	return posix.Status[int32](n, err)
}

func descriptorLimit(*rt.Thread) (int32, error) {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return int32(min(limit.Max, math.MaxInt32)), posix.IOException(err)
}

// longestVector is Linux's IOV_MAX.
func longestVector(*rt.Thread) (int32, error) { return 1024, nil }

func largestVectorWrite(*rt.Thread) (int64, error) { return math.MaxInt32, nil }
