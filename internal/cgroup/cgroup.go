// Package cgroup reads the limits that a container puts on this process. No limit reads as math.MaxUint64.
package cgroup

import (
	"io/fs"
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

// lowestLimit returns the lowest limit of this process's cgroups and their ancestors.
// Each line of /proc/self/cgroup is "id:controllers:path", with no controllers for version 2.
func lowestLimit(root fs.FS, controller, version1File string) uint64 {
	lowest := uint64(math.MaxUint64)
	membership, err := fs.ReadFile(root, "proc/self/cgroup")
	if err != nil {
		return lowest
	}
	for line := range strings.Lines(string(membership)) {
		_, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		switch {
		case controllers == "":
			lowest = min(lowest, inheritedLimit(root, "sys/fs/cgroup", group, controller+".max"))
		case slices.Contains(strings.Split(controllers, ","), controller):
			lowest = min(lowest, inheritedLimit(root, "sys/fs/cgroup/"+controller, group, version1File))
		}
	}
	return lowest
}

// inheritedLimit skips files that are missing, as in a container that sees its
// own group at the mount point, and files that say "max".
func inheritedLimit(root fs.FS, mount, group, file string) uint64 {
	lowest := uint64(math.MaxUint64)
	for group = path.Clean("/" + group); ; group = path.Dir(group) {
		if text, err := fs.ReadFile(root, path.Join(mount, group, file)); err == nil {
			number, _, _ := strings.Cut(strings.TrimSpace(string(text)), " ") // a quota of time is followed by its period
			if limit, err := strconv.ParseUint(number, 10, 64); err == nil {
				lowest = min(lowest, limit)
			}
		}
		if group == "/" {
			return lowest
		}
	}
}
