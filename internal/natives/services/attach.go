package services

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// attachClient has the natives with which a tool reaches another VM. Package attach is the other end.
type attachClient struct{ host *posix.Host }

func (c attachClient) natives() rt.Natives {
	return rt.Natives{
		"checkPermissions": rt.Proc1(checkSocketIsPrivate),
		"socket":           rt.Func0(c.socket),
		"connect":          rt.Proc2(connectTo),
		"read":             rt.Func4(c.read),
		"write":            rt.Proc4(c.write),
		"sendQuitTo": rt.Proc1(func(_ *rt.Thread, pid int32) error {
			return posix.IOException(unix.Kill(int(pid), unix.SIGQUIT))
		}),
		"close": rt.Proc1(func(t *rt.Thread, fd int32) error {
			_ = c.host.CloseDescriptor(t, int(fd)) // the reply has been read, or is not wanted
			return nil
		}),
	}
}

// checkSocketIsPrivate keeps a tool from talking to another user who poses as the VM. Root may use anyone's.
func checkSocketIsPrivate(t *rt.Thread, name rt.Handle) error {
	const insecure, sharedAccess = "well-known file %s is not secure: ", 0o066
	path, err := posix.Encode(t, name)
	if err != nil {
		return err
	}
	var status unix.Stat_t
	if err := posix.Do(t, func() error { return unix.Stat(path, &status) }); err != nil {
		return posix.IOException(err)
	}
	switch user, group := os.Geteuid(), os.Getegid(); {
	case user != 0 && int(status.Uid) != user:
		return rt.Errorf(rt.IOException, insecure+"file should be owned by the current user (which is %d) but is owned by %d",
			path, user, status.Uid)
	case user != 0 && int(status.Gid) != group:
		return rt.Errorf(rt.IOException, insecure+"file's group should be the current group (which is %d) but the group is %d",
			path, group, status.Gid)
	case status.Mode&sharedAccess != 0:
		return rt.Errorf(rt.IOException, insecure+"file should only be readable and writable by the owner but has 0%03o access",
			path, status.Mode&0o777)
	}
	return nil
}

func (c attachClient) socket(t *rt.Thread) (int32, error) {
	fd, err := c.host.Create(t, func() (int, error) { return unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0) })
	return int32(fd), posix.IOException(err)
}

func connectTo(t *rt.Thread, fd int32, name rt.Handle) error {
	path, err := posix.Encode(t, name)
	if err != nil {
		return err
	}
	err = posix.Do(t, func() error { return unix.Connect(int(fd), &unix.SockaddrUnix{Name: path}) })
	if errors.Is(err, unix.ENOENT) {
		return rt.Errorf("java/io/FileNotFoundException", "")
	}
	return posix.IOException(err)
}

func (c attachClient) read(t *rt.Thread, fd int32, into rt.Handle, offset, length int32) (int32, error) {
	const chunk = 8 << 10
	buffer := make([]byte, min(length, chunk))
	n, err := c.host.ReadUninterruptibly(t, int(fd), buffer)
	if err != nil || n == 0 {
		return -1, posix.IOException(err)
	}
	return int32(copy(rt.Elements[byte](into)[offset:], buffer[:n])), nil
}

func (c attachClient) write(t *rt.Thread, fd int32, from rt.Handle, offset, length int32) error {
	for data := slices.Clone(rt.Elements[byte](from)[offset:][:length]); len(data) > 0; {
		n, err := c.host.WriteUninterruptibly(t, int(fd), data)
		if err != nil {
			return posix.IOException(err)
		}
		data = data[n:]
	}
	return nil
}
