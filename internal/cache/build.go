package cache

import (
	"bytes"
	"debug/elf"
	"errors"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The entries of the auxiliary vector that say where the kernel has mapped the program's headers (getauxval(3)).
const atProgramHeaders, atProgramHeaderCount = 3, 5

// BuildID returns what tells this executable from any other that Go has built. It reads the
// notes where they are mapped, since a container may have no /proc and a packed program has no sections.
var BuildID = sync.OnceValues(func() (string, error) {
	headers, first := programHeaders()
	own := slices.IndexFunc(headers, func(h elf.Prog64) bool { return elf.ProgType(h.Type) == elf.PT_PHDR })
	const shortestID = 32
	for _, h := range headers {
		if own >= 0 && elf.ProgType(h.Type) == elf.PT_NOTE && h.Filesz >= shortestID {
			notes := unsafe.Slice((*byte)(unsafe.Add(first, h.Vaddr-headers[own].Vaddr)), h.Filesz)
			if bytes.Contains(notes, []byte("Go\x00\x00")) {
				return string(notes), nil
			}
		}
	}
	return "", errors.New("the executable has no Go build ID")
})

func programHeaders() (headers []elf.Prog64, first unsafe.Pointer) {
	vector, _ := unix.Auxv() // without it there are no headers
	var count uintptr
	for _, entry := range vector {
		switch entry[0] {
		case atProgramHeaders:
			first = *(*unsafe.Pointer)(unsafe.Pointer(&entry[1]))
		case atProgramHeaderCount:
			count = entry[1]
		}
	}
	return unsafe.Slice((*elf.Prog64)(first), count), first
}
