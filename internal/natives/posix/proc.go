package posix

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"time"
)

// ClockTick is the unit of the times in /proc: USER_HZ is 100 on amd64 and arm64.
const ClockTick = 10 * time.Millisecond

// Processes returns the ids of all processes, in ascending order.
func Processes() ([]int, error) {
	ids, _, err := numberedEntries("/proc")
	return ids, err
}

// OpenDescriptors returns this process's descriptors, in ascending order.
func OpenDescriptors() ([]int, error) {
	open, own, err := numberedEntries("/proc/self/fd")
	return slices.DeleteFunc(open, func(fd int) bool { return fd == own }), err
}

// numberedEntries returns the names in a folder that are numbers, and the descriptor that it read them through.
func numberedEntries(path string) (numbers []int, fd int, err error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, Closed, err
	}
	fd = int(folder.Fd())
	names, err := folder.Readdirnames(0)
	for _, name := range names {
		if n, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, fd, errors.Join(err, folder.Close())
}
