package channels

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func mappedMemoryNatives() rt.Natives {
	return rt.Natives{
		"registerNatives": rt.Nothing(),
		"isLoaded0":       rt.Func3(isResident),
		"load0":           advice(unix.MADV_WILLNEED, "MADV_WILLNEED"),
		"unload0":         advice(unix.MADV_DONTNEED, "MADV_DONTNEED"),
		"force0":          rt.Proc3(writeBack),
	}
}

func mappingError(err error, call string) error {
	if err == nil {
		return nil
	}
	return rt.Errorf(rt.IOException, "%s (%s failed)", posix.Text(err), call)
}

func isResident(_ *rt.Thread, address, size, pageCount int64) (bool, error) {
	pages := make([]byte, pageCount)
	_, _, errno := unix.Syscall(unix.SYS_MINCORE, uintptr(address), uintptr(size), uintptr(unsafe.Pointer(unsafe.SliceData(pages))))
	if errno != 0 {
		return false, posix.IOException(errno)
	}
	return !slices.ContainsFunc(pages, func(state byte) bool { return state&1 == 0 }), nil
}

func advice(number int, name string) rt.Native {
	return rt.Proc2(func(t *rt.Thread, address, size int64) error {
		err := posix.Do(t, func() error { return unix.Madvise(memory.Bytes(address, int(size)), number) })
		return mappingError(err, "madvise with advise "+name)
	})
}

func writeBack(t *rt.Thread, _ rt.Handle, address, size int64) error {
	err := posix.Do(t, func() error { return unix.Msync(memory.Bytes(address, int(size)), unix.MS_SYNC) })
	return mappingError(err, "msync with parameter MS_SYNC")
}
