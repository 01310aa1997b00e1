package heap

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"
)

// chunkUnit is the unit of the sizes and places of chunks.
const chunkUnit = cellBlockSize

// A chunk is a run of the metadata.
type chunk struct{ start, end uint32 }

func (c chunk) size() uint32 { return c.end - c.start }

// freeChunks is the metadata that no arena has, all of it zero. List n has the chunks of 1<<n bytes or more, up to twice that.
type freeChunks [32][]chunk

func (f *freeChunks) add(c chunk) {
	if c.size() > 0 {
		n := bits.Len32(c.size()) - 1
		f[n] = append(f[n], c)
	}
}

// take cuts size bytes from one of the smallest chunks that have them.
func (f *freeChunks) take(size uint32) (taken chunk, ok bool) {
	for n := bits.Len32(size) - 1; n < len(f); n++ {
		if last := len(f[n]) - 1; last >= 0 && f[n][last].size() >= size {
			c := f[n][last]
			f[n] = f[n][:last]
			f.add(chunk{c.start + size, c.end})
			return chunk{c.start, c.start + size}, true
		}
	}
	return chunk{}, false
}

// release zeroes used chunks, joins them to their free neighbours, and gives whole pages back to the system.
func (f *freeChunks) release(m Memory, used []chunk) {
	type run struct {
		chunk
		dirty bool
	}
	var runs []run
	for _, c := range used {
		runs = append(runs, run{c, true})
	}
	for _, c := range slices.Concat(f[:]...) {
		runs = append(runs, run{c, false})
	}
	*f = freeChunks{}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(b.start, a.start) }) // so that take starts low
	for i := 0; i < len(runs); {
		joined := runs[i]
		for i++; i < len(runs) && runs[i].end == joined.start; i++ {
			joined.start, joined.dirty = runs[i].start, joined.dirty || runs[i].dirty
		}
		if joined.dirty {
			Discard(unsafe.Slice(m.Word(Word(joined.start)), joined.size()/4))
		}
		f.add(joined.chunk)
	}
}
