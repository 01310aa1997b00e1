package posix

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sys/unix"
)

// newTerminal returns the program's end of a new pseudoterminal, at which nobody types.
func newTerminal(t *testing.T, access int) (*Host, int) {
	h, _, _ := newPipe(t)
	master, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Skip("no pseudoterminals: ", err)
	}
	h.Adopt(master)
	number, err := unix.IoctlGetUint32(master, unix.TIOCGPTN)
	if err = errors.Join(err, unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0)); err != nil {
		t.Fatal(err)
	}
	fd, err := unix.Open(fmt.Sprint("/dev/pts/", number), access|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	h.Adopt(fd)
	return h, fd
}

func TestATerminalIsWaitedForOnlyIfItsReadWouldWait(t *testing.T) {
	h, fd := newTerminal(t, unix.O_RDWR)
	into := [][]byte{make([]byte, 1)}
	if _, err := h.readNow(fd, into); err != unix.EAGAIN {
		t.Errorf("a read of a line gave %v", err)
	}
	settings, err := unix.IoctlGetTermios(fd, unix.TCGETS)
	if err != nil {
		t.Fatal(err)
	}
	settings.Lflag &^= unix.ICANON
	settings.Cc[unix.VMIN], settings.Cc[unix.VTIME] = 0, 0
	if err := unix.IoctlSetTermios(fd, unix.TCSETS, settings); err != nil {
		t.Fatal(err)
	}
	if n, err := h.readNow(fd, into); n != 0 || err != nil {
		t.Errorf("a read with a timeout gave %d, %v", n, err)
	}
}

func TestATerminalThatIsOpenForWritingTakesWholeWritesAndRefusesReads(t *testing.T) {
	h, fd := newTerminal(t, unix.O_WRONLY)
	data := [][]byte{make([]byte, pipeAtom+1)}
	if n, err := h.writeNow(fd, data); n != pipeAtom+1 || err != nil {
		t.Errorf("a write gave %d, %v", n, err)
	}
	if _, err := h.readNow(fd, data); err != unix.EBADF {
		t.Errorf("a read gave %v", err)
	}
}
