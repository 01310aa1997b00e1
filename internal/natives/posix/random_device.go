package posix

import (
	"crypto/rand"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// A VM with mounts may be alone in its root folder. Without /dev/urandom, SecureRandom would
// spend seconds on a weak seed from the timing of threads. So it gets the kernel's bytes through a pipe.

func (s *Surroundings) lacksRandomDevice(path string) bool {
	isDevice := path == "/dev/random" || path == "/dev/urandom"
	return isDevice && len(s.Mounts) > 0 && unix.Access(path, unix.F_OK) == unix.ENOENT
}

// openRandomPipe returns the end to read. The other is fed until that is closed.
func openRandomPipe(flags int) (fd int, err error) {
	if flags&unix.O_ACCMODE != unix.O_RDONLY {
		return -1, unix.EROFS
	}
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return -1, err
	}
	_ = unix.SetNonblock(ends[1], true) // or else the writer holds a system thread
	go func() {
		writer := os.NewFile(uintptr(ends[1]), "random")
		_, _ = io.Copy(writer, rand.Reader) // it ends with EPIPE
		_ = writer.Close()
	}()
	return ends[0], nil
}
