package posix

import (
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Surroundings are what a VM has in place of the process's own.
type Surroundings struct {
	// Environment has entries of the form "name=value".
	Environment []string
	// Stdout and Stderr, unless nil, get what Java writes to those descriptors.
	Stdout, Stderr io.Writer
	// OwnsStreams lets Java close the process's standard descriptors.
	OwnsStreams bool
	Mounts      []Mount
}

// LookupEnv finds a variable. As in os/exec, the last entry of a name counts.
func (s *Surroundings) LookupEnv(name string) (value string, isSet bool) {
	for _, entry := range s.Environment {
		if rest, ok := strings.CutPrefix(entry, name+"="); ok {
			value, isSet = rest, true
		}
	}
	return value, isSet
}

// Getenv is LookupEnv for a variable that may as well be empty as unset.
func (s *Surroundings) Getenv(name string) string {
	value, _ := s.LookupEnv(name)
	return value
}

// redirection is the state of the standard streams that are Go's readers and writers.
type redirection struct {
	writing sync.Mutex // the two writers may be one
	feed    *os.File
}

func (h *Host) writerOf(fd int) io.Writer {
	switch fd {
	case unix.Stdout:
		return h.Stdout
	case unix.Stderr:
		return h.Stderr
	}
	return nil
}

// IsRedirected reports whether a Go writer stands in for fd. Java must then find it
// to be like a pipe, and nothing may reach the file that the process has under that number.
func (h *Host) IsRedirected(fd int) bool { return h.writerOf(fd) != nil }

// IsTerminal reports whether a standard descriptor is a terminal that Java's stream leads to.
func (h *Host) IsTerminal(fd int) bool {
	_, err := unix.IoctlGetTermios(fd, unix.TCGETS)
	return err == nil && !h.IsRedirected(fd) && (fd != unix.Stdin || h.feed == nil)
}

func (h *Host) writeTo(t *rt.Thread, w io.Writer, buffers [][]byte) (written int, err error) {
	panicked := t.CallOut(func() {
		h.writing.Lock()
		defer h.writing.Unlock()
		for i := 0; i < len(buffers) && err == nil; i++ {
			var n int
			n, err = w.Write(buffers[i])
			written += n
		}
	})
	if err != nil || panicked != nil {
		return 0, unix.EIO
	}
	return written, nil
}

// Feed returns a descriptor that gives what r does. Unlike r, it can be waited for, and the wait can be ended.
func (h *Host) Feed(r io.Reader) (fd int, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return Closed, err
	}
	h.Adopt(ends[0])
	_ = unix.SetNonblock(ends[1], true) // for Close to end a write; fails only for a bad descriptor
	feed := os.NewFile(uintptr(ends[1]), "standard input")
	h.feed = feed
	go func() {
		_, _ = io.Copy(struct{ io.Writer }{feed}, r) // to Java, an error is the end
		_ = feed.Close()
	}()
	return ends[0], nil
}
