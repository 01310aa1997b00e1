package files

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// The writes also get an append flag, which O_APPEND makes needless.
func (l *library) fileOutputStreamNatives() rt.Natives {
	return rt.Natives{
		"initIDs":    rt.Nothing(),
		"open0":      rt.Proc3(l.openForWriting),
		"write":      rt.Proc2(l.writeByte),
		"writeBytes": rt.Proc4(l.writeBytes),
	}
}

func (l *library) openForWriting(t *rt.Thread, this, name rt.Handle, appending bool) error {
	if appending {
		return l.open(t, this, name, unix.O_WRONLY|unix.O_CREAT|unix.O_APPEND)
	}
	return l.open(t, this, name, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC)
}
