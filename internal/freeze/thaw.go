package freeze

import (
	"encoding/binary"
	"math/bits"
	"os"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cache"
	"golang.org/x/sys/unix"
)

// Thaw reads what Freeze has written for the same type and the same number of regions. That must be the rest of the
// decoder's content, of which it keeps nothing.
// If it fails, the saved bytes of the regions are zero.
func Thaw[T any](d *cache.Decoder, regions []Region) (*T, error) {
	types := layoutsFrom(reflect.TypeFor[T]()).all
	extents := extentsOf(regions)
	var targets [][]byte
	for _, r := range regions {
		targets = append(targets, r.Memory[:r.Saved])
	}
	room := d.Left()
	for _, l := range types {
		values := allocate(l, d.Below(room/int(l.size)+1))
		room -= len(values)
		targets, extents = append(targets, values), append(extents, extentOf(values))
	}
	root := uintptr(d.Uint()) - uintptr(len(extents)-len(types))<<offsetBits
	rootValues := targets[len(regions)]
	isSound := root < uintptr(len(rootValues)) && root%types[0].size == 0
	var parts []part
	for _, target := range targets {
		b := block{d.Bytes(), d.Bytes()}
		if isSound = isSound && len(b.content) == len(target) && len(b.addresses) == bitmapSize(len(target)); isSound {
			parts = b.appendParts(parts, target)
		}
	}
	isSound = isSound && d.Err() == nil && restoreAll(parts, extents)
	// Go's collector may have looked at the values before they were written, when only this kept them alive.
	runtime.KeepAlive(targets)
	if !isSound {
		for _, target := range targets {
			clear(target)
		}
		return nil, cache.ErrDamaged
	}
	return (*T)(unsafe.Pointer(&rootValues[root])), nil
}

// allocate returns the memory of a new slice.
func allocate(l *layout, count int) []byte {
	if count == 0 || l.of.Size() == 0 {
		return nil
	}
	values := reflect.MakeSlice(reflect.SliceOf(l.of), count, count)
	return unsafe.Slice((*byte)(values.UnsafePointer()), uintptr(count)*l.size)
}

// A part is a piece of a block, and where it goes.
type part struct {
	block
	target []byte
}

func (b block) appendParts(parts []part, target []byte) []part {
	const partSize = 256 << 10
	for from := 0; from < len(target); from += partSize {
		to := min(from+partSize, len(target))
		parts = append(parts, part{block{b.content[from:to], b.addresses[bitmapSize(from):]}, target[from:to]})
	}
	return parts
}

// restoreAll shares the parts with another core, since most of the time is the kernel's, for fresh pages.
func restoreAll(parts []part, extents []extent) (isSound bool) {
	var next atomic.Int64
	var isDamaged atomic.Bool
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(parts)); i = next.Add(1) - 1 {
			if !parts[i].restore(extents) {
				isDamaged.Store(true)
			}
		}
	}
	var helper sync.WaitGroup
	helper.Go(work)
	work()
	helper.Wait()
	return !isDamaged.Load()
}

// restore reports whether all addresses are within the extents.
func (p part) restore(extents []extent) bool {
	b, target := p.block, p.target
	populate(target)
	// An address is corrected before it is stored, since Go's collector may read the target at any time.
	var piece [8 * wordSize]uintptr
	pieceBytes := unsafe.Slice((*byte)(unsafe.Pointer(&piece)), unsafe.Sizeof(piece))
	for rest, bitmap := b.content, b.addresses; len(rest) > 0; bitmap = bitmap[wordSize:] {
		size := copy(pieceBytes, rest)
		for set := binary.LittleEndian.Uint64(bitmap); set != 0; set &= set - 1 {
			word := &piece[bits.TrailingZeros64(set)%len(piece)]
			number, offset := *word&addressMask>>offsetBits, *word&(1<<offsetBits-1)
			if number >= uintptr(len(extents)) || offset >= extents[number].size {
				return false
			}
			*word = *word&^addressMask | (extents[number].start + offset)
		}
		copy(target, pieceBytes[:size])
		target, rest = target[size:], rest[size:]
	}
	return true
}

// populate has the kernel give memory its pages at once, which takes half the time of a fault for each.
func populate(memory []byte) {
	toNextPage := -extentOf(memory).start % uintptr(os.Getpagesize())
	if toNextPage+uintptr(os.Getpagesize()) < uintptr(len(memory)) {
		_ = unix.Madvise(memory[toNextPage:], unix.MADV_POPULATE_WRITE) // Linux before 5.14 refuses the advice, which costs only speed
	}
}
