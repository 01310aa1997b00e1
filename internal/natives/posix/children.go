package posix

import "golang.org/x/sys/unix"

// AdoptChild makes a process the VM's, so that it leaves no zombie if it outlives the VM.
func (h *Host) AdoptChild(pid int) { h.children.Store(pid, nil) }

// ForgetChild says that a process has been reaped, and so its pid may become another's.
func (h *Host) ForgetChild(pid int) { h.children.Delete(pid) }

func (h *Host) reapChildren() {
	for pid := range h.children.Range {
		go func() {
			for err := error(unix.EINTR); err == unix.EINTR; {
				_, err = unix.Wait4(pid.(int), nil, 0, nil)
			}
		}()
	}
}
