package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// paceGoCollection keeps Go's collector from running until Go's heap has reached 28 MiB, since most of what start-up allocates
// there stays alive. That holds for a while yet, so the next collection is paced by half the usual growth, and the rest as usual.
func paceGoCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const sevenTimesFourMiB = 700 // the first collection comes at 4 MiB times GOGC/100
	usual := debug.SetGCPercent(sevenTimesFourMiB)
	afterGoCollection(func() {
		debug.SetGCPercent(usual / 2)
		afterGoCollection(func() { debug.SetGCPercent(usual) })
	})
}

func afterGoCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) { do() }, struct{}{})
}

// startUpTime is about how long the VM takes to have run what it runs only once.
const startUpTime = 150 * time.Millisecond

// releaseExecutable lets go of the pages of fastjvm's own code and constants, which come back from the system's cache when they are
// used again. Initialising Go's packages touches nearly all of them, and a program needs few.
func releaseExecutable() {
	mappings, err := os.Open("/proc/self/smaps")
	if err != nil {
		return
	}
	defer func() { _ = mappings.Close() }() // it was only read
	var start, end uintptr
	for lines := bufio.NewScanner(mappings); lines.Scan(); {
		switch fields := strings.Fields(lines.Text()); {
		case len(fields) < 2:
		case !strings.HasSuffix(fields[0], ":"):
			// The executable comes first, and ends with its variables.
			if _, err := fmt.Sscanf(fields[0], "%x-%x", &start, &end); err != nil || strings.Contains(fields[1], "w") {
				return
			}
		case fields[0] == "Anonymous:" && fields[1] == "0": // no page differs from the file, as one with a breakpoint would
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED) // a refusal leaves the pages
		}
	}
}
