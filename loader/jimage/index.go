package jimage

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// A location describes one entry, by attribute. An absent attribute is zero.
// The entry's full name is /module/parent/base.extension, without the empty parts.
type location [attrCount]uint64

const (
	attrEnd            = iota
	attrModule         // offset into the strings, like the next three
	attrParent         // the directory
	attrBase           // the file name without its extension
	attrExtension      // without the dot
	attrOffset         // into the resource data
	attrCompressedSize // zero for a stored entry
	attrSize
	attrCount
)

// hashMultiplier is the 32-bit FNV prime. It is also the first level's seed.
const hashMultiplier = 0x01000193

// hashName hashes an entry's full name without building it.
func hashName(seed uint32, module, path string) uint32 {
	if module != "" {
		seed = hashMore(hashMore(hashMore(seed, "/"), module), "/")
	}
	return hashMore(seed, path) & (1<<31 - 1)
}

func hashMore(hash uint32, s string) uint32 {
	for i := range len(s) {
		hash = hash*hashMultiplier ^ uint32(s[i])
	}
	return hash
}

func (img *Image) tableLength() uint32 { return uint32(len(img.slots) / 4) }

// lookUp finds the entry with the given module and path.
func (img *Image) lookUp(module, path string) (location, bool) {
	length := img.tableLength()
	if length == 0 {
		return location{}, false
	}
	bucket := hashName(hashMultiplier, module, path) % length
	var slot uint32
	switch redirect := int32(binary.NativeEndian.Uint32(img.redirects[4*int(bucket):])); {
	case redirect < 0: // the bucket's only name
		slot = uint32(-1 - redirect)
	case redirect > 0: // a seed that separates the bucket's names
		slot = hashName(uint32(redirect), module, path) % length
	default:
		return location{}, false
	}
	// The hash is perfect only for names that exist: others land on some entry too.
	loc, ok := img.locationIn(slot)
	return loc, ok && img.hasName(&loc, module, path)
}

// locationIn decodes the location that a slot of the table points to.
func (img *Image) locationIn(slot uint32) (loc location, ok bool) {
	if slot >= img.tableLength() {
		return loc, false
	}
	start := int(binary.NativeEndian.Uint32(img.slots[4*int(slot):]))
	if start >= len(img.locations) {
		return loc, false
	}
	for rest := img.locations[start:]; len(rest) > 0; {
		kind, width := rest[0]>>3, int(rest[0]&7)+1
		if kind == attrEnd {
			return loc, true
		}
		if kind >= attrCount || width >= len(rest) {
			break
		}
		for _, b := range rest[1 : 1+width] {
			loc[kind] = loc[kind]<<8 | uint64(b)
		}
		rest = rest[1+width:]
	}
	return loc, false
}

// stringAt returns the NUL-terminated string at offset, or nothing if there is none.
func (img *Image) stringAt(offset uint64) []byte {
	if offset >= uint64(len(img.strings)) {
		return nil
	}
	rest := img.strings[offset:]
	return rest[:max(bytes.IndexByte(rest, 0), 0)]
}

// hasName is pathOf and a comparison, without the allocation.
func (img *Image) hasName(loc *location, module, path string) bool {
	if string(img.stringAt(loc[attrModule])) != module {
		return false
	}
	if parent := img.stringAt(loc[attrParent]); len(parent) > 0 {
		n := len(parent)
		if len(path) <= n || path[:n] != string(parent) || path[n] != '/' {
			return false
		}
		path = path[n+1:]
	}
	if extension := img.stringAt(loc[attrExtension]); len(extension) > 0 {
		dot := len(path) - len(extension) - 1
		if dot < 0 || path[dot] != '.' || path[dot+1:] != string(extension) {
			return false
		}
		path = path[:dot]
	}
	return path == string(img.stringAt(loc[attrBase]))
}

// pathOf returns an entry's name within its module.
func (img *Image) pathOf(loc *location) string {
	var path strings.Builder
	if parent := img.stringAt(loc[attrParent]); len(parent) > 0 {
		path.Write(parent)
		path.WriteByte('/')
	}
	path.Write(img.stringAt(loc[attrBase]))
	if extension := img.stringAt(loc[attrExtension]); len(extension) > 0 {
		path.WriteByte('.')
		path.Write(extension)
	}
	return path.String()
}
