package ssa

// The graph's parts come from slabs that the next compilation reuses, so that compiling makes little work for Go's collector.

const slabChunk = 256

type slab[T any] struct {
	chunks []*[slabChunk]T
	count  int
}

// next returns a zero element.
func (s *slab[T]) next() *T {
	if s.count == len(s.chunks)*slabChunk {
		s.chunks = append(s.chunks, new([slabChunk]T))
	}
	element := &s.chunks[s.count/slabChunk][s.count%slabChunk]
	s.count++
	return element
}

// reset also drops what the elements point to, which may be classes that are to be unloaded.
func (s *slab[T]) reset() {
	for i := 0; i*slabChunk < s.count; i++ {
		clear(s.chunks[i][:min(slabChunk, s.count-i*slabChunk)])
	}
	s.count = 0
}

const listChunk = 4096

// A listSlab hands out slices of values. Appending to one beyond its length copies it.
type listSlab struct {
	chunks [][]*Value
	used   int
	rest   []*Value
}

func (s *listSlab) take(length int) []*Value {
	if length > listChunk/4 {
		return make([]*Value, length)
	}
	if length > len(s.rest) {
		if s.used == len(s.chunks) {
			s.chunks = append(s.chunks, make([]*Value, listChunk))
		}
		s.rest = s.chunks[s.used]
		s.used++
	}
	list := s.rest[:length:length]
	s.rest = s.rest[length:]
	return list
}

func (s *listSlab) reset() {
	for i, chunk := range s.chunks[:s.used] {
		if i == s.used-1 {
			chunk = chunk[:listChunk-len(s.rest)]
		}
		clear(chunk)
	}
	s.used, s.rest = 0, nil
}
