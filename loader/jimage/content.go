package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/zlib"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Each compressor that jlink applied puts a header in front of its output.
const (
	compressedMagic      = 0xCAFEFAFA
	compressedHeaderSize = 29
	inflatedSizeField    = 12 // uint64
	compressorNameField  = 20 // uint32 offset into the strings
)

// maxExpansion is the best ratio that DEFLATE can reach. It keeps a damaged
// size from causing a huge allocation.
const maxExpansion = 1032

// storedBytes returns an entry's bytes as they are in the file.
func (img *Image) storedBytes(loc *location) ([]byte, error) {
	start, size := loc[attrOffset], loc[attrCompressedSize]
	if size == 0 {
		size = loc[attrSize]
	}
	if limit := uint64(len(img.resources)); start > limit || size > limit-start {
		return nil, errors.New("the image is truncated: the entry reaches past its end")
	}
	return img.resources[start : start+size : start+size], nil
}

// content returns an entry's bytes, decompressed if need be.
func (img *Image) content(loc *location) ([]byte, error) {
	data, err := img.storedBytes(loc)
	if err != nil || loc[attrCompressedSize] == 0 {
		return data, err
	}
	for len(data) >= compressedHeaderSize && binary.NativeEndian.Uint32(data) == compressedMagic {
		compressor := img.stringAt(uint64(binary.NativeEndian.Uint32(data[compressorNameField:])))
		body, size := data[compressedHeaderSize:], binary.NativeEndian.Uint64(data[inflatedSizeField:])
		switch string(compressor) {
		case "zip":
			data, err = inflate(body, size)
		case "compact-cp":
			data, err = img.unshare(body, min(size, classfile.MaxSize))
		default:
			return nil, fmt.Errorf("compression %q is not supported; run jlink without --compress", compressor)
		}
		if err != nil {
			return nil, fmt.Errorf("the entry is damaged: %w", err)
		}
	}
	if uint64(len(data)) != loc[attrSize] {
		return nil, fmt.Errorf("the entry is damaged: it has %d bytes instead of %d", len(data), loc[attrSize])
	}
	return data, nil
}

// inflate decodes a zlib stream that holds size bytes.
func inflate(stream []byte, size uint64) ([]byte, error) {
	if size > uint64(len(stream))*maxExpansion {
		return nil, fmt.Errorf("%d bytes cannot inflate to %d", len(stream), size)
	}
	data := make([]byte, size)
	result, err := zlib.NewInflater(zlib.Wrapped).Inflate(stream, data)
	if err != nil {
		return nil, err
	}
	if !result.Finished || result.Produced != len(data) {
		return nil, fmt.Errorf("it does not inflate to %d bytes", size)
	}
	return data, nil
}
