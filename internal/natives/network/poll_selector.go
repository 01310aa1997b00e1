package network

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// pollAll is poll, for the selector that a system property can choose in place of epoll.
func (l *library) pollAll(t *rt.Thread, address int64, count, milliseconds int32) (int32, error) {
	return posix.Status[int32](l.host.Wait(t, millis(milliseconds), unsafe.Slice((*unix.PollFd)(memory.Pointer(address)), count)))
}
