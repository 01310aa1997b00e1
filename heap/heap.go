// Package heap owns the memory of one VM and the layout of what is in it.
//
// One range is reserved, and everything is addressed from its base:
//
//	decks | cards | metadata | (base) unused page | objects ...
//
// A Ref is an object's distance from the base in 8-byte units, so 32 bits
// reach 32 GiB. Metadata never moves: it holds a Shape for each class and the
// root cells through which Go code names objects. The card table has a byte
// for each 512 bytes of objects, and the deck table one for each 256 cards.
//
// Null can be read like an object: its class is 0 and its length is 0, and the
// shape of class 0 has no supertypes. So a bounds check or a type check that
// passes has checked for null too.
//
// Invariants: every store of a reference into an object dirties the card of
// the field (SetRef and its kin do), and memory handed out for new objects is
// already zero. Go's collector does not see any of this memory.
package heap

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// Alignment is the unit of object addresses and sizes.
	Alignment = 8
	// FirstAddress is where objects begin. The page below keeps null distinct.
	FirstAddress Address = 64 << 10
	// MaxSize is the most bytes of objects that references can reach.
	MaxSize = 32<<30 - uint64(FirstAddress)

	// CardShift is the logarithm of the number of bytes that a card covers.
	CardShift = 9
	// DeckShift is the same for a deck, which is dirty if any of its 256 cards is.
	DeckShift = 17
	// CardDirty marks a card or deck whose fields may refer to young objects. Clean is zero.
	CardDirty = 1

	nullShapeSize = 256
	metadataSize  = 512 << 20
	cardTableSize = 32 << 30 >> CardShift
	deckTableSize = 32 << 30 >> DeckShift
	below         = deckTableSize + cardTableSize + metadataSize

	// Overhead is the addresses that a heap takes besides those of its objects.
	Overhead = below + uint64(FirstAddress)
	// metadataStep is how much of the metadata becomes writable at a time.
	metadataStep = 4 << 20

	// The tables' negative distances from the base, as addresses that wrap around.
	cardTable = 1<<64 - (cardTableSize + metadataSize)
	deckTable = 1<<64 - below
)

// An Address is a distance in bytes from the heap's base.
type Address uint64

// Ref returns the reference to the object that starts at a.
func (a Address) Ref() Ref { return Ref(a / Alignment) }

// A Ref refers to a Java object. It is valid only until the next safepoint.
type Ref uint32

// Null is Java's null.
const Null Ref = 0

// Address returns where the object starts.
func (r Ref) Address() Address { return Address(r) * Alignment }

// A Heap is a reserved range, and the allocator of its metadata.
type Heap struct {
	Memory
	mapping []byte
	size    uint64

	classBytes, collectableBytes atomic.Int64

	mu         sync.Mutex
	free       freeChunks
	arenas     []*Arena
	arenasMade uint64
	// writable is where the metadata that can be written ends.
	writable uint32
}

// New reserves room for size bytes of objects. Pages cost nothing until touched.
func New(size uint64) (*Heap, error) {
	if size > MaxSize {
		return nil, fmt.Errorf("a heap of %d MiB is beyond the limit of %d MiB", size>>20, MaxSize>>20)
	}
	mapping, err := unix.Mmap(-1, 0, int(Overhead+size), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve a heap of %d MiB: %w", size>>20, err)
	}
	// Only what can be used is made writable, since ulimit -d counts all of that.
	cards := (uint64(FirstAddress)+size)>>CardShift + 1<<(DeckShift-CardShift)
	if err := cmp.Or(allowWrites(mapping[:deckTableSize+min(cards, cardTableSize)]), allowWrites(mapping[below:])); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot commit a heap of %d MiB: %w", size>>20, err), unix.Munmap(mapping))
	}
	// Huge pages would round the few touched cards and shapes up to megabytes. Advice may be refused.
	_ = unix.Madvise(mapping[:below], unix.MADV_NOHUGEPAGE)
	h := &Heap{Memory: Memory{unsafe.Pointer(&mapping[below])}, mapping: mapping, size: size}
	h.free.add(chunk{nullShapeSize, metadataSize})
	return h, nil
}

func allowWrites(memory []byte) error { return unix.Mprotect(memory, unix.PROT_READ|unix.PROT_WRITE) }

// growMetadata makes the metadata writable up to end. The caller holds mu.
func (h *Heap) growMetadata(end uint32) error {
	if end <= h.writable {
		return nil
	}
	end = (end + metadataStep - 1) &^ (metadataStep - 1)
	if err := allowWrites(h.mapping[below-metadataSize : below][h.writable:end]); err != nil {
		return err
	}
	h.writable = end
	return nil
}

// Size returns the number of bytes reserved for objects, from FirstAddress on.
func (h *Heap) Size() uint64 { return h.size }

// Close gives the memory back. Nothing may use the heap afterwards.
func (h *Heap) Close() error { return unix.Munmap(h.mapping) }
