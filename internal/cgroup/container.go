package cgroup

import (
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
)

// IsContainer reports whether this process seems to be in a container, by HotSpot's signs:
// it cannot change its cgroups, or they limit its processors or its share of the machine's memory.
func IsContainer(machineMemory uint64) bool { return isContainer(os.DirFS("/"), machineMemory) }

func isContainer(root fs.FS, machineMemory uint64) bool {
	return isReadOnly(root) || lowestLimit(root, "memory", "memory.limit_in_bytes") < machineMemory ||
		lowestLimit(root, "cpu", "cpu.cfs_quota_us") < math.MaxUint64
}

// isReadOnly reports whether cgroups are mounted, and nowhere for writing.
// Each line of /proc/self/mounts is "device place type options ...".
func isReadOnly(root fs.FS) (mounted bool) {
	mounts, _ := fs.ReadFile(root, "proc/self/mounts")
	for line := range strings.Lines(string(mounts)) {
		if fields := strings.Fields(line); len(fields) > 3 && (fields[2] == "cgroup" || fields[2] == "cgroup2") {
			mounted = true
			if !slices.Contains(strings.Split(fields[3], ","), "ro") {
				return false
			}
		}
	}
	return mounted
}
