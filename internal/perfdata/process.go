package perfdata

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// This file finds the counters of other processes.

// ErrNotFound says that a process does not exist, or has no counters that this user may read.
var ErrNotFound = errors.New("Process not found") //nolint:staticcheck // HotSpot's words

// Whereabouts returns the temporary folder of a process and its number there. Those are others than ours if it is in a container.
func Whereabouts(pid int) (temporary string, ownNumber string) {
	temporary, ownNumber = fmt.Sprintf("/proc/%d/root%s", pid, Temporary), strconv.Itoa(pid)
	if unix.Access(temporary, unix.X_OK) != nil {
		temporary = Temporary
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // without it, the number is taken to be the same
	for line := range strings.Lines(string(status)) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "NSpid:" {
			ownNumber = fields[len(fields)-1]
		}
	}
	return temporary, ownNumber
}

// Open opens the counters of a live process, HotSpot's or ours, for reading. The caller closes the descriptor.
func Open(pid int) (fd int, size int64, err error) {
	if pid <= 0 || unix.Kill(pid, 0) == unix.ESRCH {
		return -1, 0, ErrNotFound
	}
	temporary, name := Whereabouts(pid)
	folders, _ := filepath.Glob(filepath.Join(temporary, folderPrefix+"*")) // the pattern is sound
	fd = -1
	var newest int64 // another user may have left a file with the same number
	for _, path := range folders {
		in, err := openFolder(path)
		if err != nil {
			continue
		}
		candidate, status, err := in.open(name, unix.O_RDONLY)
		in.close()
		if err != nil {
			continue
		}
		if status.Size >= prologueSize && status.Ctim.Nano() > newest {
			fd, candidate = candidate, fd
			size, newest = status.Size, status.Ctim.Nano()
		}
		if candidate >= 0 {
			_ = unix.Close(candidate) // it was never used
		}
	}
	if fd < 0 {
		return fd, 0, ErrNotFound
	}
	return fd, size, nil
}

// HeldBy returns the content of the file of counters that a process has open, or nil. Unlike a name, that cannot be stale.
func HeldBy(pid int) []byte {
	_, name := Whereabouts(pid)
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid)) // the pattern is sound
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // it may have been closed
		if isOwn, _ := filepath.Match(folderPrefix+"*/"+name, lastTwo(target)); isOwn {
			content, _ := os.ReadFile(descriptor)
			return content
		}
	}
	return nil
}

func lastTwo(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
}
