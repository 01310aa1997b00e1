// Package jimage reads a JDK's run-time image, the file lib/modules that holds
// every class and resource of the class library.
//
// The file is a header, an index and then the resource data. The index is a
// perfect hash table from names to locations, so opening an image parses
// nothing and a look-up touches only a few pages.
//
// An Image is immutable and safe for concurrent use. Byte slices that it returns
// may point into a read-only mapping: they must not be written, and are valid
// until Close. Strings are always copies. Names are in modified UTF-8, as in
// class files. Every offset is checked, so a damaged image gives an error or a
// miss, never a panic.
package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	imageMagic   = 0xCAFEDADA
	imageVersion = 1 << 16 // major 1, minor 0
	headerSize   = 28
)

// The image describes its own directory tree with entries in two pseudo-modules.
const (
	packagesTree = "packages"
	modulesTree  = "modules"
)

// Image is an open run-time image.
type Image struct {
	path    string
	mapping []byte
	// isBorrowed says that the mapping is memory of the caller's.
	isBorrowed bool

	// The sections of the mapping, in file order.
	redirects []byte // an int32 for each hash bucket
	slots     []byte // a uint32 offset into locations for each entry
	locations []byte
	strings   []byte
	resources []byte
}

// Open maps the image at path into memory.
func Open(path string) (*Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the JDK image: %w", err)
	}
	defer func() { _ = file.Close() }() // the mapping outlives the descriptor

	info, err := file.Stat()
	if err != nil {
		return nil, fmt.Errorf("cannot open the JDK image: %w", err)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a JDK image: it is not a regular file", path)
	}
	if info.Size() < headerSize {
		return nil, fmt.Errorf("%s is truncated or not a JDK image: it has only %d bytes", path, info.Size())
	}
	mapping, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("cannot map the JDK image %s: %w", path, err)
	}
	img := &Image{path: path, mapping: mapping}
	if err := img.splitSections(); err != nil {
		return nil, errors.Join(err, img.Close())
	}
	return img, nil
}

// FromBytes reads an image that is in memory, and must not change. name is for errors.
func FromBytes(name string, content []byte) (*Image, error) {
	if len(content) < headerSize {
		return nil, fmt.Errorf("%s is truncated or not a JDK image: it has only %d bytes", name, len(content))
	}
	img := &Image{path: name, mapping: content, isBorrowed: true}
	if err := img.splitSections(); err != nil {
		return nil, err
	}
	return img, nil
}

// splitSections checks the header and divides the mapping as it says.
func (img *Image) splitSections() error {
	word := func(i int) uint32 { return binary.NativeEndian.Uint32(img.mapping[4*i:]) }
	switch magic, version := word(0), word(1); {
	case magic == bits.ReverseBytes32(imageMagic):
		return fmt.Errorf("%s is the JDK image of a machine with the other byte order", img.path)
	case magic != imageMagic:
		return fmt.Errorf("%s is not a JDK image: its magic number is %#08x", img.path, magic)
	case version != imageVersion:
		return fmt.Errorf("%s has image format %d.%d, and only 1.0 is supported", img.path, version>>16, version&0xFFFF)
	}

	tableSize, locationsSize, stringsSize := 4*int(word(4)), int(word(5)), int(word(6))
	if indexSize := headerSize + 2*tableSize + locationsSize + stringsSize; indexSize > len(img.mapping) {
		return fmt.Errorf("%s is truncated: its index needs %d bytes and the file has %d", img.path, indexSize, len(img.mapping))
	}
	rest := img.mapping[headerSize:]
	img.redirects, rest = rest[:tableSize], rest[tableSize:]
	img.slots, rest = rest[:tableSize], rest[tableSize:]
	img.locations, rest = rest[:locationsSize], rest[locationsSize:]
	img.strings, img.resources = rest[:stringsSize], rest[stringsSize:]

	// The header does not give the file's length, but jlink writes the directory
	// tree after the resources, so a file that was cut short loses it first.
	if tree, ok := img.lookUp("", "/"+packagesTree); ok {
		if _, err := img.storedBytes(&tree); err != nil {
			return fmt.Errorf("%s is truncated: its index describes more than the file's %d bytes", img.path, len(img.mapping))
		}
	}
	return nil
}

// Close unmaps the image. It must not run concurrently with any other method.
func (img *Image) Close() error {
	mapping, isBorrowed := img.mapping, img.isBorrowed
	*img = Image{path: img.path}
	if mapping == nil || isBorrowed {
		return nil
	}
	return unix.Munmap(mapping)
}

// Bytes returns the whole file, for the class library's own image reader.
func (img *Image) Bytes() []byte { return img.mapping }

// Find returns the content of a resource, such as "java/lang/Object.class" in
// "java.base", and whether it exists. A stored resource is neither copied nor
// allocated; a compressed one is inflated on every call.
func (img *Image) Find(module, path string) ([]byte, bool, error) {
	if !isRealModule(module) {
		return nil, false, nil
	}
	loc, ok := img.lookUp(module, path)
	if !ok {
		return nil, false, nil
	}
	content, err := img.content(&loc)
	if err != nil {
		return nil, false, fmt.Errorf("cannot read %s/%s from %s: %w", module, path, img.path, err)
	}
	return content, true, nil
}

// ModuleOf returns the module that holds the classes of a package, whose name is
// written with slashes, as in "java/lang".
func (img *Image) ModuleOf(pkg string) (string, bool) {
	if strings.Contains(pkg, ".") {
		return "", false
	}
	loc, ok := img.lookUp(packagesTree, strings.ReplaceAll(pkg, "/", "."))
	if !ok {
		return "", false
	}
	pairs, err := img.content(&loc)
	if err != nil {
		return "", false
	}
	// A module that has only subpackages of pkg is listed too, marked as empty.
	for ; len(pairs) >= 8; pairs = pairs[8:] {
		isEmpty, name := binary.NativeEndian.Uint32(pairs), binary.NativeEndian.Uint32(pairs[4:])
		if isEmpty == 0 {
			return string(img.stringAt(uint64(name))), true
		}
	}
	return "", false
}

// Entries yields the module and path of every resource, in no particular order.
func (img *Image) Entries() iter.Seq2[string, string] {
	return func(yield func(module, path string) bool) {
		for slot := range img.tableLength() {
			loc, ok := img.locationIn(slot)
			if !ok {
				continue
			}
			module := string(img.stringAt(loc[attrModule]))
			if isRealModule(module) && !yield(module, img.pathOf(&loc)) {
				return
			}
		}
	}
}

func isRealModule(name string) bool {
	return name != "" && name != packagesTree && name != modulesTree
}

// Release lets go of the pages that have been read so far. They stay in the system's cache, and come back when they are read again.
func (img *Image) Release() {
	if !img.isBorrowed {
		_ = unix.Madvise(img.mapping, unix.MADV_DONTNEED) // locked pages refuse it, and stay
	}
}
