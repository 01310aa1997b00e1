package filesystem

import (
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// This file copies the rest of one open file to another. cancel is 0, or the address
// of an int that another thread sets to stop the copy.

// copyStep is how much the kernel copies between two looks at cancel.
const copyStep = 1 << 20

// repeat calls step until it copies nothing.
func repeat(cancel int64, step func() (int, error)) error {
	for {
		if n, err := step(); n <= 0 {
			return err
		}
		if cancel != 0 && atomic.LoadInt32((*int32)(memory.Pointer(cancel))) != 0 {
			return unix.ECANCELED
		}
	}
}

// directCopy copies inside the kernel, where the files allow it.
func (l *library) directCopy(t *rt.Thread, to, from int32, cancel int64) (int32, error) {
	if l.host.MayWait(int(from)) || l.host.MayWait(int(to)) {
		return posix.UnsupportedCase, nil
	}
	err := posix.Do(t, func() error {
		return repeat(cancel, func() (int, error) { return unix.Sendfile(int(to), int(from), nil, copyStep) })
	})
	if err == unix.EINVAL || posix.IsUnsupported(err) {
		return posix.UnsupportedCase, nil
	}
	return 0, throw(t, err)
}

func (l *library) bufferedCopy(t *rt.Thread, to, from int32, buffer int64, size int32, cancel int64) error {
	return l.copyThrough(t, to, from, memory.Bytes(buffer, int(size)), cancel)
}

func (l *library) copyThrough(t *rt.Thread, to, from int32, buffer []byte, cancel int64) error {
	return throw(t, repeat(cancel, func() (int, error) {
		n, err := l.host.ReadUninterruptibly(t, int(from), buffer)
		for written := 0; written < n; {
			more, err := l.host.WriteUninterruptibly(t, int(to), buffer[written:n])
			if err != nil {
				return 0, err
			}
			written += more
		}
		return n, err
	}))
}

func (l *library) transfer(t *rt.Thread, to, from int32, cancel int64) error {
	if status, err := l.directCopy(t, to, from, cancel); status != posix.UnsupportedCase {
		return err
	}
	return l.copyThrough(t, to, from, make([]byte, 16<<10), cancel)
}
