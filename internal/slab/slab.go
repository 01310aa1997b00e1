// Package slab hands out memory that is all taken back at once and then reused, so that compiling makes little work for Go's collector.
//
// The zero value of each kind of slab is empty. A slab is for one goroutine at a time.
package slab

import "unsafe"

const valuesPerChunk = 256

// Values is a slab of single values.
type Values[T any] struct {
	chunks []*[valuesPerChunk]T
	count  int
}

// New returns a zero value.
func (s *Values[T]) New() *T {
	if s.count == len(s.chunks)*valuesPerChunk {
		s.chunks = append(s.chunks, new([valuesPerChunk]T))
	}
	value := &s.chunks[s.count/valuesPerChunk][s.count%valuesPerChunk]
	s.count++
	return value
}

// Count returns how many values have been handed out since Reset.
func (s *Values[T]) Count() int { return s.count }

// All yields the values in the order in which they were handed out.
func (s *Values[T]) All(yield func(*T) bool) {
	for i := range s.count {
		if !yield(&s.chunks[i/valuesPerChunk][i%valuesPerChunk]) {
			return
		}
	}
}

// Reset takes back the values. It also drops what they point to, which may be classes that are to be unloaded.
func (s *Values[T]) Reset() {
	for i := 0; i*valuesPerChunk < s.count; i++ {
		clear(s.chunks[i][:min(valuesPerChunk, s.count-i*valuesPerChunk)])
	}
	s.count = 0
}

const listChunkBytes = 32 << 10

// Lists is a slab of slices. Go's own append works on them too, and copies one that is full.
type Lists[T any] struct {
	chunks [][]T
	used   int
	rest   []T
}

// Make returns a list of zero values.
func (s *Lists[T]) Make(length int) []T {
	if length > len(s.rest) {
		chunkLength := listChunkBytes / int(unsafe.Sizeof(s.rest[0]))
		if length > chunkLength/4 {
			return make([]T, length)
		}
		if s.used == len(s.chunks) {
			s.chunks = append(s.chunks, make([]T, chunkLength))
		}
		s.rest = s.chunks[s.used]
		s.used++
	}
	list := s.rest[:length:length]
	s.rest = s.rest[length:]
	return list
}

// Clone returns a copy of any slice.
func (s *Lists[T]) Clone(list []T) []T {
	clone := s.Make(len(list))
	copy(clone, list)
	return clone
}

// Append is Go's append, with new room taken from the slab.
func (s *Lists[T]) Append(list []T, value T) []T {
	if len(list) == cap(list) {
		list = append(s.Make(max(2*len(list), 1))[:0], list...)
	}
	return append(list, value)
}

// Reset is Values.Reset for lists.
func (s *Lists[T]) Reset() {
	for i, chunk := range s.chunks[:s.used] {
		if i == s.used-1 {
			chunk = chunk[:len(chunk)-len(s.rest)]
		}
		clear(chunk)
	}
	s.used, s.rest = 0, nil
}
