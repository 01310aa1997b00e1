package cabi

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// A StandIn is a shared object without code. Once it is loaded, libraries that need one of its name get its functions.
type StandIn struct {
	// Name is the soname, and Version the one that all the symbols have.
	Name, Version string
	Functions     map[string]uintptr
}

// Load makes the symbols global, for as long as the process lasts. The goroutine must be locked to its thread.
func (s StandIn) Load() error {
	// The descriptor stays open: the dynamic linker would take the next file with that number for this one.
	fd, err := unix.MemfdCreate(s.Name, unix.MFD_CLOEXEC)
	if err != nil {
		return os.NewSyscallError("memfd_create", err)
	}
	if _, err = unix.Write(fd, s.image()); err == nil {
		_, err = purego.Dlopen(fmt.Sprintf("/proc/self/fd/%d", fd), purego.RTLD_NOW|purego.RTLD_GLOBAL)
	}
	if err != nil {
		_ = unix.Close(fd) // it is open
	}
	return err
}

// A versionDefinition is an Elf64_Verdef and its one Elf64_Verdaux.
type versionDefinition struct {
	Revision, Flags, Index, Names uint16
	Hash, NameOffset, Next        uint32
	Name, NextName                uint32
}

// image returns an ELF file of one segment, in which an offset is an address. The symbols are absolute.
func (s StandIn) image() []byte {
	const (
		headerSize, segmentSize, segments = 64, 56, 3
		baseVersion, ownVersion           = 1, 2
		definitionSize, nameOffset        = 28, 20
	)
	texts := []byte{0}
	text := func(name string) uint32 {
		texts = append(append(texts, name...), 0)
		return uint32(len(texts) - len(name) - 1)
	}
	names := slices.Sorted(maps.Keys(s.Functions))
	symbols, versions := []elf.Sym64{{}}, []uint16{0}
	for _, name := range names {
		symbols = append(symbols, elf.Sym64{Name: text(name), Info: elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC),
			Shndx: uint16(elf.SHN_ABS), Value: uint64(s.Functions[name])})
		versions = append(versions, ownVersion)
	}
	soname := text(s.Name)
	definitions := []versionDefinition{
		{Revision: 1, Flags: uint16(elf.VER_FLG_BASE), Index: baseVersion, Names: 1, Hash: elfHash(s.Name), NameOffset: nameOffset,
			Next: definitionSize, Name: soname},
		{Revision: 1, Index: ownVersion, Names: 1, Hash: elfHash(s.Version), NameOffset: nameOffset, Name: text(s.Version)},
	}

	image := make([]byte, headerSize+segments*segmentSize)
	place := func(table any) (address uint64) {
		image = append(image, make([]byte, -len(image)&7)...)
		address = uint64(len(image))
		image, _ = binary.Append(image, binary.LittleEndian, table) // each has a fixed size
		return address
	}
	entry := func(tag elf.DynTag, value uint64) elf.Dyn64 { return elf.Dyn64{Tag: int64(tag), Val: value} }
	dynamic := place([]elf.Dyn64{
		entry(elf.DT_SONAME, uint64(soname)), entry(elf.DT_HASH, place(hashTable(names))),
		entry(elf.DT_SYMTAB, place(symbols)), entry(elf.DT_SYMENT, elf.Sym64Size),
		entry(elf.DT_STRTAB, place(texts)), entry(elf.DT_STRSZ, uint64(len(texts))),
		entry(elf.DT_VERSYM, place(versions)),
		entry(elf.DT_VERDEF, place(definitions)), entry(elf.DT_VERDEFNUM, uint64(len(definitions))),
		entry(elf.DT_NULL, 0),
	})
	segment := func(kind elf.ProgType, start, end uint64, alignment int) elf.Prog64 {
		return elf.Prog64{Type: uint32(kind), Flags: uint32(elf.PF_R | elf.PF_W), Off: start, Vaddr: start,
			Filesz: end - start, Memsz: end - start, Align: uint64(alignment)}
	}
	header := elf.Header64{Type: uint16(elf.ET_DYN), Machine: uint16(elfMachine), Version: uint32(elf.EV_CURRENT),
		Phoff: headerSize, Ehsize: headerSize, Phentsize: segmentSize, Phnum: segments}
	copy(header.Ident[:], append([]byte(elf.ELFMAG), byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)))
	size := uint64(len(image))
	image = image[:0]
	place(header)
	place([segments]elf.Prog64{segment(elf.PT_LOAD, 0, size, os.Getpagesize()), segment(elf.PT_DYNAMIC, dynamic, size, 8),
		segment(elf.PT_GNU_STACK, 0, 0, 16)}) // without which every stack would become executable
	return image[:size]
}

// hashTable returns the System V table for the symbols that follow the null one.
func hashTable(names []string) []uint32 {
	count := uint32(len(names) + 1)
	buckets, chains := make([]uint32, count), make([]uint32, count)
	for i, name := range names {
		bucket := &buckets[elfHash(name)%count]
		chains[i+1], *bucket = *bucket, uint32(i+1)
	}
	return slices.Concat([]uint32{count, count}, buckets, chains)
}

func elfHash(name string) (hash uint32) {
	for _, b := range []byte(name) {
		hash = hash<<4 + uint32(b)
		hash = (hash ^ hash>>24&0xF0) & 0x0FFFFFFF
	}
	return hash
}
