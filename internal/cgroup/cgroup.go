// Package cgroup reads the limits that a container puts on this process. No limit reads as math.MaxUint64.
package cgroup

import (
	"io/fs"
	"iter"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// MaxMemory returns the limit on memory, in bytes.
func MaxMemory() uint64 { return lowestLimit(os.DirFS("/"), "memory", "memory.limit_in_bytes") }

// MaxTasks returns the limit on processes and threads together.
func MaxTasks() uint64 { return lowestLimit(os.DirFS("/"), "pids", "pids.max") }

// MaxProcessors returns the quota of time in processors, rounded up. No limit reads as math.MaxInt32.
func MaxProcessors() int { return maxProcessors(os.DirFS("/")) }

func maxProcessors(root fs.FS) int {
	lowest := uint64(math.MaxInt32)
	for group, isVersion1 := range groups(root, "cpu") {
		var share []uint64 // a quota and its period
		if isVersion1 {
			share = append(numbersIn(root, group, "cpu.cfs_quota_us"), numbersIn(root, group, "cpu.cfs_period_us")...)
		} else {
			share = numbersIn(root, group, "cpu.max")
		}
		if len(share) == 2 && share[0] > 0 && share[1] > 0 {
			lowest = min(lowest, (share[0]-1)/share[1]+1)
		}
	}
	return int(lowest)
}

// lowestLimit returns the lowest limit of this process's cgroups and their ancestors.
func lowestLimit(root fs.FS, controller, version1File string) uint64 {
	lowest := uint64(math.MaxUint64)
	for group, isVersion1 := range groups(root, controller) {
		file := controller + ".max"
		if isVersion1 {
			file = version1File
		}
		if numbers := numbersIn(root, group, file); len(numbers) > 0 {
			lowest = min(lowest, numbers[0])
		}
	}
	return lowest
}

// groups yields the folders of this process's cgroups and their ancestors, and whether each is of version 1.
// Each line of /proc/self/cgroup is "id:controllers:path", with no controllers for version 2.
func groups(root fs.FS, controller string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		membership, _ := fs.ReadFile(root, "proc/self/cgroup") // without it there are no limits
		for line := range strings.Lines(string(membership)) {
			_, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
			controllers, group, _ := strings.Cut(rest, ":")
			mount, isVersion1 := "sys/fs/cgroup", slices.Contains(strings.Split(controllers, ","), controller)
			if isVersion1 {
				mount = path.Join(mount, controller)
			} else if controllers != "" {
				continue
			}
			for folder := path.Join(mount, path.Clean("/"+group)); strings.HasPrefix(folder, mount); folder = path.Dir(folder) {
				if !yield(folder, isVersion1) {
					return
				}
			}
		}
	}
}

// numbersIn returns the numbers that a file starts with. It has none if it says "max" or -1,
// or is missing, as in a container that sees its own group at the mount point.
func numbersIn(root fs.FS, group, file string) (numbers []uint64) {
	text, _ := fs.ReadFile(root, path.Join(group, file))
	for field := range strings.FieldsSeq(string(text)) {
		number, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}
