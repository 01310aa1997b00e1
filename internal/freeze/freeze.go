// Package freeze saves a graph of Go values, so that a later process of the same build has it back for little more than the cost of a copy.
//
// The values of each type are saved side by side, as they are in memory, with a bit for each word that holds an address.
// [Thaw] copies them into one slice of that type, which Go's collector knows like any other, and corrects those words.
//
// Invariants:
//   - Pointers, slices, strings and empty interfaces are followed. One that points inside another value still does afterwards.
//   - An unsafe.Pointer or a uintptr is not followed. It must point into a value that is reached otherwise, or into a [Region].
//   - Maps, channels, functions and other interfaces must be nil. A field with the tag `freeze:"-"` is saved as zero.
package freeze

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cache"
)

// A Region is memory outside Go's heap that both processes have, though at different addresses.
type Region struct {
	Memory []byte
	// Saved is how many of its first bytes Freeze saves, and Thaw writes.
	Saved int
	// Addresses are the words among those bytes whose lower 48 bits are an address, or zero. Thaw needs none.
	Addresses []*uintptr
}

// A saved address is the number of its block, which is a region or the values of a type, above an offset in that.
const (
	wordSize    = 8
	offsetBits  = 40
	addressMask = 1<<48 - 1
)

// An extent is where a block is.
type extent struct{ start, size uintptr }

func extentOf(memory []byte) extent {
	return extent{uintptr(unsafe.Pointer(unsafe.SliceData(memory))), uintptr(len(memory))}
}

// anchor has the same place in the executable in every process.
var anchor byte

// extentsOf returns those of the regions, after one for the executable: its code, its types and its constants.
func extentsOf(regions []Region) []extent {
	const reach = 256 << 20 // Go's heap is much further away
	extents := []extent{{uintptr(unsafe.Pointer(&anchor)) - reach, 2 * reach}}
	for _, r := range regions {
		extents = append(extents, extentOf(r.Memory))
	}
	return extents
}

// A span is some values of one type, side by side.
type span struct {
	start  unsafe.Pointer
	size   uintptr
	layout *layout
	// order is its place among the spans as they were found, and offset that in its block.
	order  int
	offset uintptr
}

func (s *span) address() uintptr { return uintptr(s.start) }

type freezer struct {
	layouts *layouts
	extents []extent
	spans   []span
	// found has the size of the longest span for a start and a type.
	found map[spanKey]uintptr
	err   error
}

type spanKey struct {
	start  unsafe.Pointer
	layout *layout
}

// Freeze appends all that root reaches. Nothing may change that meanwhile.
// An empty interface may hold only a pointer to a type that T's declaration reaches too.
func Freeze[T any](e *cache.Encoder, root *T, regions []Region) error {
	const usualSpans = 1 << 16
	f := &freezer{layouts: layoutsFrom(reflect.TypeFor[T]()), extents: extentsOf(regions)}
	f.spans, f.found = make([]span, 0, usualSpans), make(map[spanKey]uintptr, usualSpans)
	f.reach(unsafe.Pointer(root), f.layouts.all[0], 1)
	for i := 0; i < len(f.spans); i++ {
		f.follow(f.spans[i])
	}
	f.merge()
	blocks, total := f.layOut(), 0
	for i, spans := range blocks {
		size := uintptr(0)
		for _, s := range spans {
			size += s.size
		}
		e.Int(int(size / f.layouts.all[i].size))
		total += int(size)
	}
	e.Uint(uint64(f.encode(uintptr(unsafe.Pointer(root)))))
	for _, r := range regions {
		total += r.Saved
	}
	*e = slices.Grow(*e, total+total/16)
	for _, r := range regions {
		f.saveRegion(r).appendTo(e)
	}
	for _, spans := range blocks {
		f.saveValues(spans).appendTo(e)
	}
	return f.err
}

func (f *freezer) fail(format string, args ...any) {
	f.err = cmp.Or(f.err, fmt.Errorf(format, args...))
}

func (f *freezer) regionOf(address uintptr) int {
	for i, e := range f.extents {
		if address-e.start < e.size {
			return i
		}
	}
	return -1
}

func (f *freezer) reach(start unsafe.Pointer, l *layout, count int) {
	size := l.size * uintptr(count)
	if start == nil || size == 0 || f.regionOf(uintptr(start)) >= 0 {
		return
	}
	if key := (spanKey{start, l}); f.found[key] < size {
		f.found[key] = size
		f.spans = append(f.spans, span{start: start, size: size, layout: l, order: len(f.spans)})
	}
}

// follow reaches what the values of a span point to.
func (f *freezer) follow(s span) {
	for offset := uintptr(0); offset < s.size && len(s.layout.slots) > 0; offset += s.layout.size {
		for _, slot := range s.layout.slots {
			place := unsafe.Add(s.start, offset+slot.offset)
			switch slot.kind {
			case pointer:
				f.reach(*(*unsafe.Pointer)(place), slot.target, 1)
			case slice, text:
				f.reach(*(*unsafe.Pointer)(place), slot.target, *(*int)(unsafe.Add(place, wordSize)))
			case boxed:
				f.reachBoxed(*(*any)(place))
			case unsavable:
				if *(*uintptr)(place) != 0 {
					f.fail("the word at %d of a %v cannot be saved", slot.offset, s.layout.of)
				}
			}
		}
	}
}

func (f *freezer) reachBoxed(boxed any) {
	switch v := reflect.ValueOf(boxed); {
	case boxed == nil:
	case v.Kind() == reflect.Pointer && f.layouts.byType[v.Type().Elem()] != nil:
		f.reach(v.UnsafePointer(), f.layouts.byType[v.Type().Elem()], 1)
	default:
		f.fail("an interface that holds a %T cannot be saved", boxed)
	}
}

// merge sorts the spans by address, and leaves none that overlap.
func (f *freezer) merge() {
	slices.SortFunc(f.spans, func(x, y span) int {
		return cmp.Or(cmp.Compare(x.address(), y.address()), cmp.Compare(y.size, x.size), x.order-y.order)
	})
	merged := f.spans[:1]
	for _, s := range f.spans[1:] {
		last := &merged[len(merged)-1]
		switch end := s.address() + s.size - last.address(); {
		case s.address() >= last.address()+last.size:
			merged = append(merged, s)
		case end <= last.size || s.layout == last.layout:
			last.size, last.order = max(last.size, end), min(last.order, s.order)
		default:
			f.fail("a %v overlaps a %v", s.layout.of, last.layout.of)
		}
	}
	f.spans = merged
}

// layOut returns the spans of each type. Their order does not depend on their addresses.
func (f *freezer) layOut() [][]*span {
	blocks := make([][]*span, len(f.layouts.all))
	for i := range f.spans {
		s := &f.spans[i]
		blocks[s.layout.index] = append(blocks[s.layout.index], s)
	}
	for _, spans := range blocks {
		slices.SortFunc(spans, func(x, y *span) int { return x.order - y.order })
		offset := uintptr(0)
		for _, s := range spans {
			s.offset, offset = offset, offset+s.size
		}
	}
	return blocks
}

// encode returns the saved form of an address.
func (f *freezer) encode(address uintptr) uintptr {
	if region := f.regionOf(address); region >= 0 {
		return uintptr(region)<<offsetBits | (address - f.extents[region].start)
	}
	at, isStart := slices.BinarySearchFunc(f.spans, address, func(s span, a uintptr) int { return cmp.Compare(s.address(), a) })
	if !isStart {
		at--
	}
	if at < 0 || address-f.spans[at].address() >= f.spans[at].size {
		f.fail("nothing that is saved has the address %#x", address)
		return 0
	}
	s := &f.spans[at]
	return uintptr(len(f.extents)+s.layout.index)<<offsetBits | (s.offset + address - s.address())
}

// A block is saved memory. It has a bit in addresses for each word.
type block struct{ content, addresses []byte }

func newBlock(content []byte) block { return block{content, make([]byte, bitmapSize(len(content)))} }

func bitmapSize(bytes int) int {
	const bytesForEachWord = wordSize * 8 * wordSize
	return (bytes + bytesForEachWord - 1) / bytesForEachWord * wordSize
}

func (b block) appendTo(e *cache.Encoder) {
	e.Bytes(b.content)
	e.Bytes(b.addresses)
}

func (b block) word(offset uintptr) uintptr {
	return uintptr(binary.NativeEndian.Uint64(b.content[offset:]))
}

func (b block) setWord(offset, value uintptr) {
	binary.NativeEndian.PutUint64(b.content[offset:], uint64(value))
}

// saveAddress puts a word in its saved form, once.
func (f *freezer) saveAddress(b block, offset uintptr) {
	bits, bit := &b.addresses[offset/wordSize/8], byte(1)<<(offset/wordSize%8)
	if word := b.word(offset); word&addressMask != 0 && *bits&bit == 0 {
		b.setWord(offset, word&^addressMask|f.encode(word&addressMask))
		*bits |= bit
	}
}

func (f *freezer) saveRegion(r Region) block {
	b := newBlock(slices.Clone(r.Memory[:r.Saved]))
	for _, place := range r.Addresses {
		f.saveAddress(b, uintptr(unsafe.Pointer(place))-extentOf(r.Memory).start)
	}
	return b
}

func (f *freezer) saveValues(spans []*span) block {
	if len(spans) == 0 {
		return block{}
	}
	l, last := spans[0].layout, spans[len(spans)-1]
	b := newBlock(make([]byte, last.offset+last.size))
	for _, s := range spans {
		copy(b.content[s.offset:], unsafe.Slice((*byte)(s.start), s.size))
	}
	for offset := uintptr(0); offset < uintptr(len(b.content)) && len(l.slots) > 0; offset += l.size {
		for _, slot := range l.slots {
			f.saveSlot(b, offset+slot.offset, slot)
		}
	}
	return b
}

func (f *freezer) saveSlot(b block, offset uintptr, s slot) {
	switch s.kind {
	case omitted:
		clear(b.content[offset:][:s.size])
		return
	case boxed:
		f.saveAddress(b, offset+wordSize)
	case slice: // appending must not reach the values that come to lie behind it
		b.setWord(offset+2*wordSize, b.word(offset+wordSize))
	}
	isEmpty := (s.kind == slice || s.kind == text) && b.word(offset+wordSize) == 0
	if isEmpty && b.word(offset) != 0 {
		b.setWord(offset, uintptr(unsafe.Pointer(&anchor)))
	}
	f.saveAddress(b, offset)
}
