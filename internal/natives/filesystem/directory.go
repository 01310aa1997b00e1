package filesystem

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A directory is C's DIR. Java lets one thread at a time read it.
type directory struct {
	fd     int
	unread []string
}

func (l *library) openDirectory(t *rt.Thread, path int64) (int64, error) {
	fd, err := l.open(t, path, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return 0, err
	}
	return l.directories.Add(&directory{fd: int(fd)}), nil
}

func (l *library) directoryFrom(t *rt.Thread, fd int32) (int64, error) {
	status, err := posix.Stat(t, int(fd))
	if err == nil && status.Mode&unix.S_IFMT != unix.S_IFDIR {
		err = unix.ENOTDIR
	}
	if err != nil {
		return 0, throw(t, err)
	}
	return l.directories.Add(&directory{fd: int(fd)}), nil
}

// nextName returns null at the end.
func (l *library) nextName(t *rt.Thread, stream int64) (name rt.Handle, err error) {
	d, found := l.directories.Get(stream)
	if !found {
		return name, throw(t, unix.EBADF)
	}
	if len(d.unread) == 0 {
		if d.unread, err = posix.ReadNames(t, d.fd); len(d.unread) == 0 {
			return name, throw(t, err)
		}
	}
	name, err = t.NewBytes([]byte(d.unread[0]))
	d.unread = d.unread[1:]
	return name, err
}

func (l *library) closeDirectory(t *rt.Thread, stream int64) error {
	d, found := l.directories.Remove(stream)
	if !found {
		return throw(t, unix.EBADF)
	}
	return l.close(t, int32(d.fd))
}
