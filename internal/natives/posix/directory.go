package posix

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// ReadNames returns some more of the names in an open directory, without "." and "..". It returns none at the end.
func ReadNames(t *rt.Thread, fd int) (names []string, err error) {
	entries := make([]byte, 8<<10)
	for len(names) == 0 {
		n, err := Get(t, func() (int, error) { return unix.Getdents(fd, entries) })
		if err == unix.ENOTDIR {
			return readListing(t, fd)
		} else if n == 0 || err == unix.ENOENT { // a directory that has been removed is empty
			break
		} else if err != nil {
			return nil, err
		}
		_, _, names = unix.ParseDirent(entries[:n], -1, nil)
	}
	return names, nil
}
