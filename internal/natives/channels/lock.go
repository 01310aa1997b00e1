package channels

import (
	"io"
	"math"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// The results of lock, from sun.nio.ch.FileDispatcher.
const (
	lockRefused     = -1
	lockGranted     = 0
	lockInterrupted = 2
)

const longestLockPause = 32 * time.Millisecond

// lock waits by trying again and again, since nothing could wake a thread from F_OFD_SETLKW.
func (l *library) lock(t *rt.Thread, file rt.Handle, wait bool, position, size int64, shared bool) (int32, error) {
	var kind int16 = unix.F_WRLCK
	if shared {
		kind = unix.F_RDLCK
	}
	for pause := time.Millisecond; ; pause = min(2*pause, longestLockPause) {
		if err := setLock(t, file, kind, position, size); err != unix.EAGAIN && err != unix.EACCES {
			return lockGranted, posix.IOException(err)
		}
		if !wait {
			return lockRefused, nil
		}
		if _, err := l.host.Wait(t, pause, nil); err != nil {
			return lockInterrupted, nil
		}
	}
}

func unlock(t *rt.Thread, file rt.Handle, position, size int64) error {
	return posix.IOException(setLock(t, file, unix.F_UNLCK, position, size))
}

func setLock(t *rt.Thread, file rt.Handle, kind int16, position, size int64) error {
	if size == math.MaxInt64 {
		size = 0 // to the end, however the file grows
	}
	return posix.SetLock(t, posix.Number(file), unix.Flock_t{Type: kind, Whence: io.SeekStart, Start: position, Len: size})
}

func fileKeyNatives() rt.Natives {
	return rt.Natives{
		"initIDs":                           rt.Nothing(),
		"init(Ljava/io/FileDescriptor;)V":   rt.Proc2(identifyInKey),
		"init(Ljava/io/FileDescriptor;[J)V": rt.Proc2(identifyInArray),
	}
}

// identifyInKey fills a FileKey, by which Java finds the locks that this VM holds on a file.
func identifyInKey(t *rt.Thread, key, file rt.Handle) error {
	status, err := posix.Stat(t, posix.Number(file))
	*rt.Field[uint64](key, "st_dev"), *rt.Field[uint64](key, "st_ino") = status.Dev, status.Ino
	return posix.IOException(err)
}

func identifyInArray(t *rt.Thread, file, key rt.Handle) error {
	status, err := posix.Stat(t, posix.Number(file))
	copy(rt.Elements[uint64](key), []uint64{status.Dev, status.Ino})
	return posix.IOException(err)
}
