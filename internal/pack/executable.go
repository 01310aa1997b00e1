package pack

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mark is in this executable's data. A packed copy has the archive's offset in it, so the plain command need read no file to tell.
var mark = struct {
	text          [16]byte
	archiveOffset uint64
}{text: [...]byte{'f', 'a', 's', 't', 'j', 'v', 'm', ':', 'a', 'r', 'c', 'h', 'i', 'v', 'e', ':'}}

// atExecutableName is the entry of the auxiliary vector with the path that execve was given (getauxval(3)).
const atExecutableName = 31

// openOwnExecutable works without /proc too, as long as the working folder has not been changed.
func openOwnExecutable() (*os.File, error) {
	file, err := os.Open("/proc/self/exe")
	if err == nil {
		return file, nil
	}
	vector, _ := unix.Auxv() // without it, the first error stands
	for _, entry := range vector {
		if entry[0] == atExecutableName {
			return os.Open(unix.BytePtrToString(*(**byte)(unsafe.Pointer(&entry[1]))))
		}
	}
	return nil, err
}

// mapOwnExecutable maps it for the life of the process.
func mapOwnExecutable() ([]byte, error) {
	file, err := openOwnExecutable()
	if err != nil {
		return nil, fmt.Errorf("cannot read this executable: %w", err)
	}
	defer func() { _ = file.Close() }() // the mapping outlives the descriptor
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
}

// markIn returns the bytes of an executable's archiveOffset, or nil.
func markIn(executable []byte) []byte {
	file, err := elf.NewFile(bytes.NewReader(executable))
	if err != nil {
		return nil
	}
	for _, segment := range file.Progs {
		if segment.Type != elf.PT_LOAD || segment.Flags&elf.PF_W == 0 || segment.Off+segment.Filesz > uint64(len(executable)) {
			continue
		}
		if _, rest, found := bytes.Cut(executable[segment.Off:segment.Off+segment.Filesz], mark.text[:]); found && len(rest) >= 8 {
			return rest[:8]
		}
	}
	return nil
}

func isPacked(executable []byte) bool {
	offset := markIn(executable)
	return offset != nil && binary.LittleEndian.Uint64(offset) != 0
}

// markedCopy returns the part of this executable that the kernel loads, marked as having an archive right after it.
func markedCopy() ([]byte, error) {
	own, err := mapOwnExecutable()
	if err != nil {
		return nil, err
	}
	defer func() { _ = unix.Munmap(own) }() // that fails only for what is not mapped
	file, err := elf.NewFile(bytes.NewReader(own))
	if err != nil {
		return nil, err
	}
	var end uint64
	for _, segment := range file.Progs {
		end = max(end, segment.Off+segment.Filesz)
	}
	loaded := bytes.Clone(own[:end])
	header := (*elf.Header64)(unsafe.Pointer(&loaded[0]))
	header.Shoff, header.Shnum, header.Shstrndx = 0, 0, 0
	offset := markIn(loaded)
	if offset == nil {
		return nil, errors.New("this executable cannot be packed: another tool has rewritten it")
	}
	binary.LittleEndian.PutUint64(offset, end)
	return loaded, nil
}
