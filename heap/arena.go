package heap

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ErrMetadataFull says that there is no room for another shape or cell.
var ErrMetadataFull = errors.New("class metadata is full")

const (
	metadataAlignment = 16
	cellsPerBlock     = 63
	// An arena's chunks grow with it up to maxChunk, so a small one wastes little.
	maxChunk = 32 << 10
)

// An Arena holds metadata with one lifetime: the shapes, cells and code of a class loader
// or of a hidden class, or the code and cells of one optimized method.
type Arena struct {
	// Reached is the mark of a full collection.
	Reached bool
	// OnUnload, if not nil, is called with the world stopped before the arena's memory is freed.
	OnUnload func()

	heap     *Heap `freeze:"-"`
	serial   uint64
	lifetime Lifetime
	unloaded bool
	retired  atomic.Bool
	pins     atomic.Int32

	mu     sync.Mutex
	chunks []chunk
	rest   chunk // what shapes and words have left of their last chunk
	blocks []*CellBlock
	next   Cell // the next free cell of the last block
	free   int

	needs     map[*Arena]struct{}
	watched   []watchedTable
	hasShapes bool
	// classBytes is the arena's part of MetadataUsed, and footprint all the memory that it keeps.
	classBytes, footprint int64
	wordBytes             uint64
}

// A Cell is a root while its arena lives: a fixed place in the metadata that holds one reference and
// that the collector updates. Go values and closures name objects through cells.
// The zero Cell is no cell.
type Cell uint32

// A CellBlock is a run of cells that a young collection visits or skips as one.
type CellBlock struct {
	// Dirty is non-zero if a cell may refer to a young object. Only the collector clears it.
	Dirty uint32
	Cells [cellsPerBlock]Ref
}

const cellBlockSize = uint32(unsafe.Sizeof(CellBlock{}))

// NewArena returns an empty arena that is Permanent.
func (h *Heap) NewArena() *Arena { return h.NewArenaFor(Permanent) }

// NewArenaFor returns an empty arena. Something must reach or pin it before the next full collection.
func (h *Heap) NewArenaFor(lifetime Lifetime) *Arena {
	a := &Arena{heap: h, lifetime: lifetime}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.arenasMade++
	a.serial = h.arenasMade
	h.arenas = append(h.arenas, a)
	return a
}

// Serial tells an arena that can be unloaded from those that have had its memory before.
func (a *Arena) Serial() uint64 { return a.serial }

// Arenas returns every arena. The world must be stopped.
func (h *Heap) Arenas() []*Arena { return h.arenas }

// Memory returns the memory of the arena's heap.
func (a *Arena) Memory() Memory { return a.heap.Memory }

// CellBlocks returns the arena's cells. The world must be stopped.
func (a *Arena) CellBlocks() []*CellBlock { return a.blocks }

// MaxMetadata is the room for shapes, cells and words. Every ClassID is below it.
const MaxMetadata = metadataSize

// MetadataUsed returns the bytes that classes take: their shapes and cells, and what is charged for them. Words do not count.
func (h *Heap) MetadataUsed() uint64 { return uint64(h.classBytes.Load()) }

// CollectableMetadata returns all the bytes that arenas keep, other than the permanent ones.
func (h *Heap) CollectableMetadata() uint64 { return uint64(h.collectableBytes.Load()) }

// Charge counts memory elsewhere that lasts as long as the arena.
func (a *Arena) Charge(size uint64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.account(int64(size), int64(size))
}

func (a *Arena) account(classBytes, footprint int64) {
	a.classBytes += classBytes
	a.footprint += footprint
	a.heap.classBytes.Add(classBytes)
	if !a.IsPermanent() {
		a.heap.collectableBytes.Add(footprint)
	}
}

// allocate returns zeroed memory. The arena is locked.
func (a *Arena) allocate(size uint64) (uint32, error) {
	size = (size + metadataAlignment - 1) &^ (metadataAlignment - 1)
	if size > uint64(a.rest.size()) {
		c, err := a.newChunk(max(size, min(uint64(a.footprint)/4, maxChunk)))
		if err != nil || c.size()-uint32(size) < a.rest.size() {
			return c.start, err
		}
		a.rest = c
	}
	at := a.rest.start
	a.rest.start += uint32(size)
	return at, nil
}

func (a *Arena) newChunk(size uint64) (chunk, error) {
	if size > metadataSize {
		return chunk{}, ErrMetadataFull
	}
	a.heap.mu.Lock()
	defer a.heap.mu.Unlock()
	c, ok := a.heap.free.take((uint32(size) + chunkUnit - 1) &^ (chunkUnit - 1))
	if !ok {
		return chunk{}, ErrMetadataFull
	}
	if a.heap.growMetadata(c.end) != nil {
		a.heap.free.add(c)
		return chunk{}, ErrMetadataFull
	}
	a.chunks = append(a.chunks, c)
	a.account(0, int64(c.size()))
	return c, nil
}

// NewCell returns a cell that holds r.
func (a *Arena) NewCell(r Ref) (Cell, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.free == 0 {
		block, err := a.newChunk(uint64(cellBlockSize))
		if err != nil {
			return 0, err
		}
		a.next, a.free = Cell(block.start+RefSize), cellsPerBlock
		a.blocks = append(a.blocks, a.heap.blockOf(a.next))
	}
	cell := a.next
	a.next += RefSize
	a.free--
	if a.lifetime != Dependent {
		a.account(RefSize, 0)
	}
	a.heap.SetCell(cell, r)
	return cell, nil
}

// Cell returns the place that a cell names. Write to it only through SetCell.
func (m Memory) Cell(c Cell) *Ref { return (*Ref)(unsafe.Add(m.base, int64(c)-metadataSize)) }

// SetCell changes what a cell holds.
func (m Memory) SetCell(c Cell, r Ref) {
	atomic.StoreUint32((*uint32)(m.Cell(c)), uint32(r))
	atomic.StoreUint32(&m.blockOf(c).Dirty, 1)
}

func (m Memory) blockOf(c Cell) *CellBlock {
	return (*CellBlock)(unsafe.Pointer(m.Cell(c &^ Cell(cellBlockSize-1))))
}

// A Word is the place of 32 bits of metadata that hold no reference.
type Word uint32

// NewWords returns the first of n zeroed words, aligned for any value. Engines keep counters and code in them.
func (a *Arena) NewWords(n int) (Word, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	at, err := a.allocate(uint64(n) * 4)
	if err == nil {
		a.wordBytes += uint64(n) * 4
	}
	return Word(at), err
}

// WordsUsed returns the bytes of all arenas' words. The world must be stopped.
func (h *Heap) WordsUsed() (bytes uint64) {
	for _, a := range h.arenas {
		bytes += a.wordBytes
	}
	return bytes
}

// Plus returns the word n places further on.
func (w Word) Plus(n int) Word { return w + Word(n)*4 }

// IsMetadata reports whether p points into the metadata.
func (m Memory) IsMetadata(p unsafe.Pointer) bool { return uintptr(m.base)-uintptr(p) <= metadataSize }

// Word returns the memory of a word.
func (m Memory) Word(w Word) *uint32 { return (*uint32)(unsafe.Add(m.base, int64(w)-metadataSize)) }
