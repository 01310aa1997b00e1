package ccall

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"golang.org/x/sys/unix"
)

func (h *Host) catchCrashes() {
	if !h.ownsSignals {
		return
	}
	code := cabi.Generated{
		StackOffset:   uintptr(rt.CStackOffset),
		WayBackOffset: machine.WayBackOffset,
		FaultResult:   uintptr(machine.StubFault),
	}
	code.Start, code.End = h.VM.Engine.CodeBounds()
	h.catchesCrashes = cabi.CatchCrashes(code, h.reportCrash) == nil
}

func (h *Host) reportCrash(crash cabi.Crash) {
	var crashed *rt.Thread
	if t := h.threadWith(uintptr(crash.Thread)); t != nil {
		crashed = t.Thread
	}
	signal := unix.SignalName(syscall.Signal(crash.Signal))
	h.VM.FailInC(fmt.Sprintf("%s for the address %#x, in %s", signal, crash.Address, placeOf(crash.PC)), crashed)
}

// placeOf names the file that an instruction is from. It asks the kernel, since the thread may hold a lock that dladdr needs.
func placeOf(pc uint64) string {
	mappings, _ := os.ReadFile("/proc/self/maps") // without it, there is only the address
	for line := range strings.Lines(string(mappings)) {
		var start, end, offset uint64
		var permissions string
		_, err := fmt.Sscanf(line, "%x-%x %s %x", &start, &end, &permissions, &offset)
		if path := strings.IndexByte(line, '/'); err == nil && start <= pc && pc < end && path >= 0 {
			return fmt.Sprintf("%q at offset %#x", strings.TrimSuffix(line[path:], "\n"), pc-start+offset)
		}
	}
	return fmt.Sprintf("code at %#x", pc)
}
