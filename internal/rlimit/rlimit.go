// Package rlimit tells how much more memory this process may map under ulimit -v and ulimit -d.
// Both count what is mapped, whether or not it is ever touched.
package rlimit

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// GoHeadroom is left to Go's runtime, which ends the process if it cannot grow its heap. It asks for two arenas of 64 MiB to align one.
const GoHeadroom = 128 << 20

// CStackSize is that of a system thread's stack under a limit, in a command that is linked to C. HotSpot gives C as much.
const CStackSize = 1 << 20

// A Limit is a bound in bytes and what is left of it. Without a bound both are math.MaxUint64.
type Limit struct{ Max, Left uint64 }

// Memory has the limits on all mappings (ulimit -v) and on those that are private and writable (ulimit -d).
type Memory struct{ Addresses, Data Limit }

// Unlimited returns the limits of a process that has none.
func Unlimited() Memory {
	none := Limit{math.MaxUint64, math.MaxUint64}
	return Memory{none, none}
}

// Current returns the limits of this process.
func Current() Memory {
	addresses, data := softLimit(unix.RLIMIT_AS), softLimit(unix.RLIMIT_DATA)
	if addresses == unix.RLIM_INFINITY && data == unix.RLIM_INFINITY {
		return Unlimited()
	}
	var mapped, writable, other uint64
	pages, _ := os.ReadFile("/proc/self/statm") // without it, nothing counts as used
	_, _ = fmt.Sscan(string(pages), &mapped, &other, &other, &other, &other, &writable)
	return Memory{remainder(addresses, mapped), remainder(data, writable)}
}

func softLimit(resource int) uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(resource, &limit) // a limit that cannot be read is none
	return limit.Cur
}

func remainder(limit, usedPages uint64) Limit {
	if limit == unix.RLIM_INFINITY {
		return Limit{limit, limit}
	}
	return Limit{limit, limit - min(usedPages*uint64(os.Getpagesize()), limit)}
}

// Affords reports whether size writable bytes can be mapped with room to spare for Go's runtime.
func (m Memory) Affords(size uint64) bool {
	return m.AffordsAddresses(size) && size+min(GoHeadroom, m.Data.Max/16) <= m.Data.Left
}

// AffordsAddresses is Affords for bytes that need not be writable.
func (m Memory) AffordsAddresses(size uint64) bool { return size+GoHeadroom <= m.Addresses.Left }
