// Package zip holds the natives of java.util.zip.
//
// They work on Java's arrays in place and reach no safepoint while they do. Java checks
// the ranges, and lets one thread at a time use a stream.
package zip

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/zlib"
)

// NewLibrary returns the natives of this area for one VM.
func NewLibrary() rt.Library {
	shared := new(budget)
	inflaters := &inflaters{streams[*zlib.Inflater]{budget: shared, size: int64(unsafe.Sizeof(zlib.Inflater{}))}}
	deflaters := &deflaters{streams[*zlib.Deflater]{budget: shared, size: int64(unsafe.Sizeof(zlib.Deflater{}))}}
	return func(class string) rt.Natives {
		switch class {
		case "java/util/zip/Inflater":
			return inflaters.natives()
		case "java/util/zip/Deflater":
			return deflaters.natives()
		case "java/util/zip/CRC32":
			return checksum(updateCRC32).natives()
		case "java/util/zip/Adler32":
			return checksum(zlib.UpdateAdler32).natives()
		}
		return nil
	}
}

func inArray(array rt.Handle, offset, length int32) []byte {
	return rt.Elements[byte](array)[offset:][:length:length]
}

// inBuffer returns the bytes of a direct buffer. They may be those of a mapped file, so using them needs a Guard.
func inBuffer(address int64, length int32) []byte { return memory.Bytes(address, int(length)) }
